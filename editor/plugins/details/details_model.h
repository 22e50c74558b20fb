#pragma once

#include "editor/api/field_scrubber.h"
#include "editor/api/game_data.h"
#include "editor/plugins/details/details_lines.h"
#include "importers/project/file_references.h"

#include <QStandardItemModel>

namespace trichord {

/// The fields of the selected table rows or entities, as a tree of name, value and buttons for the items of lists.
class DetailsModel : public QStandardItemModel {
public:
    enum Column : std::uint8_t { Name, Content, Button, MoveButton };

    DetailsModel(Workspace& workspace, const GameData& game, const FormatRegistry& formats, QObject* parent)
        : QStandardItemModel(0, 4, parent), m_workspace(workspace), m_game(game), m_formats(formats) {}

    /// Catches up with the workspace. Rows are reused, so that what is expanded or current stays so.
    void refresh();
    void forgetDefinitions() { m_names.forget(); }
    /// Names what is shown; empty if nothing is.
    [[nodiscard]] const QString& heading() const { return m_heading; }
    [[nodiscard]] const DetailLine& lineAt(const QModelIndex& index) const;

    // Each goes to every selected row or entity, as one undo step.
    void pressButton(const QModelIndex& index);
    /// False if the line is no item of a list, or is at its end.
    bool moveItem(const QModelIndex& index, int by);
    void toggleFlag(const QModelIndex& index);
    void duplicateItem(const QModelIndex& index);
    void resetToDefault(const QModelIndex& index);
    [[nodiscard]] bool canScrub(const QModelIndex& index) const;
    [[nodiscard]] FieldScrubber::Drag dragOf(const QModelIndex& index) const;

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    Signal<const Result<>&> edited;

private:
    struct LineItem : QStandardItem {
        DetailLine line;
    };

    [[nodiscard]] std::vector<RowUse> usesOfRow(const std::string& table, const std::string& row);
    void place(QStandardItem& parent, const std::vector<DetailLine>& lines);
    [[nodiscard]] QVariant buttonData(const QModelIndex& index, int role) const;
    [[nodiscard]] QVariant contentData(const DetailLine& line, int role) const;
    /// Changes the line's value in a draft, wherever a selected row has it.
    [[nodiscard]] Result<> changeIn(Project& draft, const DetailLine& line, FunctionRef<void(Value&)> change) const;
    bool apply(const QModelIndex& index, FunctionRef<void(Value&)> change);
    bool editEntities(const std::string& label, FunctionRef<Result<>(Level&, EntityId)> change);
    /// With the list that the line is an item of, in each row whose list is that long.
    bool applyToList(const QModelIndex& item, int lastIndex, FunctionRef<void(ValueList&)> change);

    Workspace& m_workspace;
    const GameData& m_game;
    const FormatRegistry& m_formats;
    QString m_heading;
    std::vector<EntityId> m_entities;
    EntityNameList m_names;
    std::vector<TableProblem> m_problems;
    /// The tables that `m_allProblems` were found in.
    std::optional<Tables> m_validated;
    std::vector<TableProblem> m_allProblems;
    FileUses m_files;
    /// Files are searched again only for another row.
    std::pair<std::string, std::vector<RowUse>> m_usesInFiles;
    QIcon m_addIcon{":/icons/add.svg"};
    QIcon m_removeIcon{":/icons/remove.svg"};
    QIcon m_colourIcon{":/icons/colour.svg"};
    QIcon m_upIcon{":/icons/move_up.svg"};
};

} // namespace trichord

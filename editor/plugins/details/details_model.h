#pragma once

#include "editor/api/workspace.h"

#include <QStandardItemModel>

#include <map>

namespace trichord {

/// The fields of the selected table row or entity, as a tree of name, value and a button that adds or removes.
class DetailsModel : public QStandardItemModel {
public:
    enum Column : std::uint8_t { Name, Content, Button };

    DetailsModel(Workspace& workspace, QObject* parent) : QStandardItemModel(0, 3, parent), m_workspace(workspace) {}

    /// Catches up with the workspace. Rows are reused, so that what is expanded or current stays so.
    void refresh();
    void pressButton(const QModelIndex& index);

    /// Names what is shown; empty if nothing is.
    [[nodiscard]] const QString& heading() const { return m_heading; }
    /// Null for a row that is no field.
    [[nodiscard]] const Field* fieldOf(const QModelIndex& index) const;

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    Signal<const Result<>&> edited;

private:
    enum class ButtonKind : std::uint8_t { None, AddItem, RemoveItem, RemoveKey };

    struct Line {
        /// Null for the line where a new key is typed.
        const Field* field = nullptr;
        QString label;
        std::string path;
        Value value;
        ButtonKind button = ButtonKind::None;
        /// An entity key that is absent shows its default, dimmed.
        bool isDefault = false;
        bool readOnly = false;
    };

    struct LineItem : QStandardItem {
        Line line;
    };

    std::vector<Line> linesOf(const Table& table, std::size_t row);
    std::vector<Line> linesOf(const Entity& entity);
    static std::vector<Line> linesWithin(const Line& line);
    void place(QStandardItem& parent, const std::vector<Line>& lines);
    const Field& textField(const std::string& name);
    [[nodiscard]] const Line& lineAt(const QModelIndex& index) const;
    Result<> apply(const Line& line, const Value& value);

    Workspace& m_workspace;
    QString m_heading;
    EntityId m_entity;
    /// Descriptors for keys that no schema knows.
    std::map<std::string, Field> m_textFields;
    QIcon m_addIcon{":/icons/add.svg"};
    QIcon m_removeIcon{":/icons/remove.svg"};
};

} // namespace trichord

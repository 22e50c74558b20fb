#pragma once

#include "editor/api/editor_context.h"

#include <QWidget>

class QLineEdit;
class QListView;
class QToolButton;

namespace trichord {

class ModelFacts;
class ModelList;
class ModelPreview;

/// Lists, previews and imports models, and gives one to the selected rows or props.
class ContentBrowser : public QWidget {
public:
    explicit ContentBrowser(EditorContext& context);

    /// Lists the project's folder again, if it is on show.
    void rescan();

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] std::string chosenName() const;
    void choose(const std::string& name);
    /// The selected row as it is drawn, if it has a model.
    [[nodiscard]] std::optional<ModelInstance> selectedRowModel() const;
    [[nodiscard]] std::vector<EntityId> selectedProps() const;

    void followSelection();
    void refresh();
    /// Asks for a file, and copies it into the project off the main thread.
    void importFile();
    void assign();
    void place();
    void paintPart(const QString& part);
    void report(const Result<>& result);

    EditorContext& m_context;
    ModelList* m_models;
    QLineEdit* m_search;
    QListView* m_list;
    QToolButton* m_assign = nullptr;
    QToolButton* m_place = nullptr;
    ModelPreview* m_preview;
    ModelFacts* m_facts;
    std::weak_ptr<const LoadedModel> m_described;
    BackgroundJob m_importing;
    std::vector<Registration> m_connections;
};

} // namespace trichord

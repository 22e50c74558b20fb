#pragma once

#include "editor/plugins/entities/entity_list.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace trichord {

class FieldNote;
class TileView;

/// Turns the selected brushes into an entity of the class, and selects it.
[[nodiscard]] Result<> makeSelectionInto(EditorContext& context, const EntityDefinition& definition);

class EntityBrowser : public QWidget {
public:
    explicit EntityBrowser(EditorContext& context);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QLayout* makeBar();
    void connectList();
    void refresh();
    /// A point entity goes to the middle of the view; a brush class takes the selected brushes.
    void use(const EntityChoice& choice);
    void place(const Entity& entity, const Vec3& origin);
    void addFgd();
    void addGameFolder();
    void report(const Result<>& result);

    EditorContext& m_context;
    EntityList* m_entities;
    TileView* m_list;
    QLineEdit* m_search;
    QComboBox* m_group;
    FieldNote* m_note;
    /// What is being dragged, with the origin that it would get.
    std::optional<Entity> m_ghost;
    std::vector<Registration> m_connections;
};

} // namespace trichord

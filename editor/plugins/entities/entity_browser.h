#pragma once

#include "editor/plugins/entities/entity_list.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace trichord {

class FieldNote;
class TileView;

class EntityBrowser : public QWidget {
public:
    explicit EntityBrowser(EditorContext& context);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QLayout* makeBar();
    void connectList();
    void refresh();
    void addFgd();
    void addGameFolder();
    void report(const Result<>& result);

    EditorContext& m_context;
    EntityList* m_entities;
    TileView* m_list;
    QLineEdit* m_search;
    QComboBox* m_group;
    FieldNote* m_note;
    std::vector<Registration> m_connections;
};

} // namespace trichord

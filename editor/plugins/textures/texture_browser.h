#pragma once

#include "editor/plugins/textures/surface_commands.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

class QToolButton;

namespace trichord {

class FieldNote;
class TextureList;
class TileView;

class TextureBrowser : public QWidget {
public:
    explicit TextureBrowser(EditorContext& context);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QLayout* makeBar();
    [[nodiscard]] QWidget* makeMissingBar();
    void connectList();
    void rescan();
    void refresh();
    void showCurrent();
    void showMenu(const QPoint& at);
    void addSource(const QString& path);
    void locateMissingWad();
    void report(const Result<>& result);

    EditorContext& m_context;
    TextureList* m_textures;
    TileView* m_list;
    QLineEdit* m_search;
    QComboBox* m_source;
    QToolButton* m_inUse;
    QLabel* m_missing;
    FieldNote* m_note;
    /// The sources have changed while it was hidden.
    bool m_stale = true;
    QTimer m_refreshSoon;
    std::vector<Registration> m_connections;
};

} // namespace trichord

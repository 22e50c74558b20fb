#pragma once

#include "editor/api/editor_context.h"
#include "editor/plugins/files/centre_cover.h"

class QLayout;
class QListWidget;
class QToolButton;

namespace trichord {

/// Templates and recent projects, over the view until something is open.
class StartScreen : public CentreCover {
public:
    explicit StartScreen(EditorContext& context);

    void present();

private:
    [[nodiscard]] QLayout* makeCards();
    void remember() const;

    EditorContext& m_context;
    QListWidget* m_recent;
    QToolButton* m_close;
    std::vector<Registration> m_connections;
};

} // namespace trichord

#include "core/document/level_edits.h"
#include "core/document/table_edits.h"
#include "editor/api/editor_context.h"

#include <QTimer>

#include <cstdio>

using namespace trichord;

namespace {

/// Edits the level and a table without pause, in a drag that never ends, and prints the number of each step.
class RestlessEditor : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_timer.callOnTimeout([this] {
            ++m_step;
            const Result<> moved = m_drag->update([&](Project& draft) {
                const std::string ship = draft.tables.table("ships")->rows().front()->name;
                return setProperty(draft.level, draft.level.worldspawn(), "step", std::to_string(m_step)).and_then([&] {
                    return setCell(draft, "ships", ship, "mass", 1000.0 + m_step);
                });
            });
            std::printf("%d\n", moved ? m_step : -1);
            std::fflush(stdout);
        });
        keep(context.workspace.opened.connect([this, &context] {
            m_drag.emplace(context.workspace.document(), "Fidget");
            m_timer.start(50);
        }));
        return {};
    }

private:
    QTimer m_timer;
    std::optional<Transaction> m_drag;
    int m_step = 0;
};

} // namespace

TRICHORD_EDITOR_PLUGIN(RestlessEditor)

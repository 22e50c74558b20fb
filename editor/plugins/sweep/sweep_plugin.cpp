#include "editor/plugins/built_in.h"
#include "editor/plugins/sweep/sweep_panel.h"

namespace trichord {
namespace {

class SweepPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        Sweeper& sweeper = m_sweeper.emplace(context);
        keep(context.docks.add(
            {.id = "sweep", .title = "Sweep", .area = DockArea::Bottom, .behind = "tables", .create = [&] {
                 return makeSweepPanel(context, sweeper);
             }}));
        keep(context.actions.add({.id = "sweep.show",
                                  .text = "S&weep…",
                                  .menu = "S&cenario",
                                  .section = 57,
                                  .help = "Measure the scenario over many values, seeds and starting positions",
                                  .run = [&context] { context.showDock("sweep"); }}));
        keep(sweeper.resultChanged.connect([this, &context] {
            m_envelope = nullptr;
            if (const SweepResult* result = m_sweeper->result(); result && result->kind == SweepKind::Envelope) {
                DrawList tiles;
                drawEnvelope(tiles, result->sweep);
                m_envelope = std::make_unique<Scene>();
                m_envelope->append(tiles);
            }
            context.view.redraw();
        }));
        keep(context.overlays.add({.id = "envelope", .draw = [this](Scene& scene) {
                                       if (m_envelope) {
                                           scene.append(*m_envelope);
                                       }
                                   }}));
        return {};
    }

private:
    std::optional<Sweeper> m_sweeper;
    std::unique_ptr<Scene> m_envelope;
};

} // namespace

PluginSource sweepPlugin() {
    return linkedPlugin<SweepPlugin>({"sweep", TRICHORD_VERSION, kPluginApiVersion, {"scenario", "tables"}});
}

} // namespace trichord

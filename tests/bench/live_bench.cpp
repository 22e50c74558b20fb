// Times how long the whole editor takes to show a moved brush. Each line is one move: the seconds until the viewport
// has drawn its new faces, its draft light and its finished light.
#include "tests/bench/editor_bench.h"
#include "tests/support/brush_edits.h"

#include <QElapsedTimer>
#include <fmt/core.h>

namespace trichord {
namespace {

void showStage(EditorContext& context, BuildStage stage) {
    const auto reached = [&] {
        const std::shared_ptr<const Build>& build = context.builds.current();
        return build && build->isOf(context.workspace.level()) && build->stage >= stage;
    };
    while (!reached()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    context.view.widget->repaint();
}

Result<> timeMoves(const std::filesystem::path& map) {
    Editor editor;
    EditorContext& context = editor.context;
    editor.window.show();
    return context.open(map).map([&] {
        const Level saved = context.workspace.level();
        const auto change = [&](const Level& level) {
            std::ignore = context.workspace.document().edit("Move", [&](Project& draft) {
                draft.level = level;
                return Result<>();
            });
        };
        test::BrushEdits edits(saved, 1);
        for (int edit = 0; edit < 11; ++edit) {
            change(saved);
            showStage(context, BuildStage::Finished);
            QElapsedTimer timer;
            timer.start();
            change(edits.applyNext(saved));
            for (const BuildStage stage : {BuildStage::Faces, BuildStage::DraftLight, BuildStage::Finished}) {
                showStage(context, stage);
                fmt::print("{}{}", static_cast<double>(timer.elapsed()) / 1000,
                           stage == BuildStage::Finished ? '\n' : ' ');
            }
        }
    });
}

} // namespace
} // namespace trichord

int main(int argc, char** argv) {
    using namespace trichord;
    return runWithApplication(argc, argv, [&] {
        const Result<> done = argc == 2 ? timeMoves(argv[1]) : fail("usage: live_bench MAP");
        if (!done) {
            fmt::print(stderr, "{}\n", describe(done.error()));
        }
        return done ? 0 : 1;
    });
}

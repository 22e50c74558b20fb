// Times a click, a drag step and an undo in the whole editor, with every plugin reacting and nothing painted, and
// weighs the history. Prints one JSON object.
#include "core/document/level_edits.h"
#include "tests/bench/editor_bench.h"

#include <QMouseEvent>
#include <QOpenGLWidget>
#include <QThread>
#include <fmt/format.h>
#include <malloc.h>

#include <random>

namespace trichord {
namespace {

constexpr int kSamples = 200;
constexpr std::size_t kHistorySteps = 1000;

double heapMegabytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

void sendMouse(const Pane& pane, QEvent::Type type, QPointF at) {
    QMouseEvent event(type, at, pane.widget->mapToGlobal(at), type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
    QApplication::sendEvent(pane.widget, &event);
}

class AuthoringBench {
public:
    Result<> run(const std::filesystem::path& path) {
        m_context.clock.stop();
        // Neither changes what an edit costs the window, and on a large level they take minutes.
        m_context.builds.settings.vis.reset();
        m_context.builds.settings.light.reset();
        m_editor.window.show();
        action("view.panes2").trigger();
        settle();
        const double empty = heapMegabytes();
        return m_context.open(path).and_then([&] {
            settle();
            listObjects();
            if (m_brushes.empty() || m_entities.empty()) {
                return Result<>(fail("the level needs a brush and a point entity outside any group", {path.string()}));
            }
            fmt::print("{{\"brushes\": {}, \"editor_mb\": {:.1f}, \"level_mb\": {:.1f}, ", level().brushes.size(),
                       heapMegabytes(), heapMegabytes() - empty);
            countDrawCalls();
            m_editor.window.setUpdatesEnabled(false);
            timePicks();
            return timeDrag("drag", anyOf(m_brushes))
                .and_then([&] { return timeDrag("entity_drag", anyOf(m_entities)); })
                .map([&] {
                    timeUndo();
                    fmt::print("\"history_mb\": {:.2f}}}\n", weighHistory());
                });
        });
    }

private:
    [[nodiscard]] const Level& level() const { return m_context.workspace.level(); }
    [[nodiscard]] QAction& action(const QString& id) const { return *m_editor.window.findChild<QAction*>(id); }
    [[nodiscard]] Vec3 centreOf(const ObjectRef& object) const {
        return m_context.editing.index().boundsOfObject(object).centre();
    }
    ObjectRef anyOf(const std::vector<ObjectRef>& objects) { return objects[m_random() % objects.size()]; }

    /// Until the build and Map Check are in.
    void settle() {
        const QLabel* check = m_editor.window.findChild<QWidget*>("check")->findChild<QLabel*>("note");
        do {
            QThread::msleep(20);
            QApplication::processEvents();
        } while (m_context.builds.job.busy() || check->text().startsWith("Checking"));
    }

    /// Those that a click selects singly, since what is in a group moves with the group.
    void listObjects() {
        for (const ObjectRef& object : m_context.editing.index().search([](const Box&) { return true; })) {
            if (m_context.editing.scope().selectable(level(), object) == object) {
                (object.brush ? m_brushes : m_entities).push_back(object);
            }
        }
    }

    /// Prints the median and the 99th percentile, in milliseconds.
    static void report(std::string_view name, const std::vector<double>& times) {
        fmt::print("\"{}\": [{:.2f}, {:.2f}], ", name, times[times.size() / 2], times[(times.size() - 1) * 99 / 100]);
    }

    void countDrawCalls() {
        std::set<std::string> textures;
        level().brushes.forEach([&](BrushId, const Brush& brush) {
            for (const BrushFace& face : brush.faces) {
                textures.insert(face.texture);
            }
        });
        m_context.view.setOptions({.culling = false});
        std::ignore = static_cast<QOpenGLWidget&>(*m_context.view.widget).grabFramebuffer();
        fmt::print("\"textures\": {}, \"draw_calls\": {}, ", textures.size(), m_context.view.drawCalls);
    }

    void timePicks() {
        const Pane& pane = m_context.view.panes[0];
        const auto lookElsewhere = [&] {
            const Vec3 eye = centreOf(anyOf(m_entities)) + Vec3(0.5, 0.25, 40);
            m_context.view.setCamera(Camera::at(eye, static_cast<double>(m_random() % 360), -20));
        };
        const auto click = [&](int) {
            sendMouse(pane, QEvent::MouseButtonPress, pane.widget->rect().center());
            sendMouse(pane, QEvent::MouseButtonRelease, pane.widget->rect().center());
        };
        report("pick", timeRuns(kSamples, click, lookElsewhere));
    }

    Result<> timeDrag(std::string_view name, const ObjectRef& object) {
        Selection selection;
        addToSelection(selection, object);
        m_context.workspace.select(selection);
        Pane& top = m_context.view.panes[static_cast<std::size_t>(PaneKind::Top)];
        top.camera.position = centreOf(object);
        top.camera.orthoHeight = top.size().y;
        const QPointF grip = top.project(centreOf(object)).value();
        int moves = 0;
        const Registration counting = m_context.workspace.levelChanged.connect([&] { ++moves; });
        sendMouse(top, QEvent::MouseButtonPress, grip);
        report(name, timeRuns(kSamples, [&](int step) {
                   sendMouse(top, QEvent::MouseMove, grip + QPointF(32 + 16 * (step % 8), 0));
               }));
        sendMouse(top, QEvent::MouseButtonRelease, grip);
        return moves >= kSamples ? Result<>()
                                 : fail(fmt::format("only {} steps of \"{}\" moved anything", moves, name));
    }

    void fillHistory(Document& document, std::size_t steps) {
        while (document.historyPosition() < steps) {
            const Selection moved{.brushes = {anyOf(m_brushes).brush}};
            std::ignore = document.edit("Move", [&](Project& draft) {
                return moveSelection(draft.level, moved, {16, 0, 0});
            });
        }
    }

    void timeUndo() {
        fillHistory(m_context.workspace.document(), kHistorySteps);
        report("undo", timeRuns(kSamples, [&](int) { action("edit.undo").trigger(); }));
        // The build's stages and the findings arrive at different moments; this is their sum.
        report("results", timeRuns(1, [&](int) { settle(); }));
    }

    /// In a document of its own, since the compiler's caches grow and shrink with the editor's.
    double weighHistory() {
        Document document(m_context.workspace.savedProject());
        const double before = heapMegabytes();
        fillHistory(document, kHistorySteps);
        return heapMegabytes() - before;
    }

    Editor m_editor;
    EditorContext& m_context = m_editor.context;
    std::vector<ObjectRef> m_brushes;
    std::vector<ObjectRef> m_entities;
    std::mt19937 m_random{1};
};

} // namespace
} // namespace trichord

int main(int argc, char** argv) {
    using namespace trichord;
    return runWithApplication(argc, argv, [&] {
        const Result<> done = argc == 2 ? AuthoringBench().run(argv[1]) : fail("usage: authoring_bench MAP");
        if (!done) {
            fmt::print(stderr, "{}\n", describe(done.error()));
        }
        return done ? 0 : 1;
    });
}

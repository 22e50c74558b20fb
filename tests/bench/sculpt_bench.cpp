// Times one sculpt stroke on landscapes of several sizes, through the document as the editor makes it. Prints a JSON
// array with an object for each size.
#include "core/document/document.h"
#include "core/sim/collision/collision_level.h"
#include "core/sim/random.h"
#include "core/terrain/generate.h"
#include "core/terrain/sculpt.h"
#include "core/terrain/terrain.h"

#include <fmt/format.h>
#include <malloc.h>

#include <ctime>

namespace trichord {
namespace {

constexpr int kStrokes = 200;
/// Each is one mouse move, one grid step long.
constexpr int kMoves = 32;
constexpr double kSpacing = 50;
constexpr double kRadiusInSteps = 8;
constexpr const char* kFile = "bench.dmf";

double processorMilliseconds(FunctionRef<void()> work) {
    const std::clock_t start = std::clock();
    work();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void drag(Document& document, const Vec2& start) {
    SculptStroke stroke(*findLandscape(document.project().level, kFile), {.radius = kRadiusInSteps * kSpacing});
    Transaction transaction(document, "Raise");
    for (int move = 0; move < kMoves; ++move) {
        stroke.moveTo(start + Vec2(move, 0));
        std::ignore = transaction.update([&](Project& draft) -> Result<> {
            setLandscape(draft.level, kFile, stroke.result());
            return {};
        });
    }
    transaction.commit();
}

void timeStrokes(int points) {
    Project project;
    addLandscape(project.level, kFile, generateLandscape({points, points, kSpacing}, {Landform::Hills}));
    Document document(project);
    // What the editor does after each change.
    auto terrain = terrainOf(project);
    auto collision = std::make_shared<const CollisionLevel>();
    document.setListener([&](const ChangeSet&) {
        terrain = terrain->withHeightsOf(document.project().level);
        collision = onTerrain(collision, terrain);
        std::ignore = document.dirty();
    });

    Random random{1};
    std::vector<double> strokes;
    std::vector<double> undos;
    const std::size_t heap = mallinfo2().uordblks;
    for (int stroke = 0; stroke < kStrokes; ++stroke) {
        const Vec2 start{random.uniform(kRadiusInSteps, points - kMoves - kRadiusInSteps),
                         random.uniform(kRadiusInSteps, points - kRadiusInSteps)};
        strokes.push_back(processorMilliseconds([&] { drag(document, start); }));
    }
    const double kilobytes = static_cast<double>(mallinfo2().uordblks - heap) / 1024 / kStrokes;
    while (document.canUndo()) {
        undos.push_back(processorMilliseconds([&] { document.undo(); }));
    }
    fmt::print(R"({{"points": {}, "stroke_ms": {:.3f}, "undo_ms": {:.3f}, "history_kb": {:.1f}}})", points,
               medianOf(strokes), medianOf(undos), kilobytes);
}

} // namespace
} // namespace trichord

int main() {
    const char* before = "[";
    for (const int points : {65, 257, 1025, 4097}) {
        fmt::print("{}", std::exchange(before, ", "));
        trichord::timeStrokes(points);
    }
    fmt::print("]\n");
    return 0;
}

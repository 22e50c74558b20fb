// Times what the editor does for a click, a drag step and an undo, and weighs the history. Prints one JSON object.
#include "core/authoring/selecting.h"
#include "core/authoring/transform.h"
#include "core/compile/compile.h"
#include "core/document/document.h"
#include "core/document/level_edits.h"
#include "importers/map/map_reader.h"

#include <fmt/format.h>
#include <malloc.h>

#include <chrono>
#include <random>

namespace trichord {
namespace {

constexpr int kSamples = 1000;

double heapMegabytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

/// Prints the median and the 99th percentile, in milliseconds.
void timeSteps(std::string_view name, FunctionRef<void(int)> step) {
    std::vector<double> times;
    for (int sample = 0; sample < kSamples; ++sample) {
        const auto start = std::chrono::steady_clock::now();
        step(sample);
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    fmt::print("\"{}\": [{:.4f}, {:.4f}], ", name, times[kSamples / 2], times[kSamples * 99 / 100]);
}

void timeAuthoring(const Level& level) {
    Document document({.level = level});
    PickIndex index;
    index.update(level);
    document.setListener([&](const ChangeSet&) { index.update(document.project().level); });
    const double opened = heapMegabytes();
    // The editor holds these too, from the moment that a level opens.
    GeometryCache cache;
    const auto compiled = compileLevel(level, {.threads = 2, .clipHulls = false, .cache = &cache});
    const double built = heapMegabytes();

    // Brushes that a click selects singly, since those in groups move with their groups.
    std::vector<BrushId> brushes;
    level.brushes.forEach([&](BrushId id, const Brush&) {
        if (EditScope().selectable(level, {.brush = id}).brush && !index.boundsOfObject({.brush = id}).empty()) {
            brushes.push_back(id);
        }
    });
    std::mt19937 random(1);
    const auto anyBrush = [&] { return brushes.at(random() % std::max<std::size_t>(brushes.size(), 1)); };
    const auto anyPlace = [&] { return index.boundsOfObject({.brush = anyBrush()}).centre(); };

    fmt::print("{{\"brushes\": {}, ", level.brushes.size());
    timeSteps("pick", [&](int) {
        const Vec3 eye = anyPlace() + Vec3(0.5, 0.25, 40);
        std::ignore = pickNearest(index, {}, {eye, glm::normalize(anyPlace() - eye)});
    });
    {
        Transaction drag(document, "Move");
        const Selection dragged{.brushes = {anyBrush()}};
        timeSteps("drag", [&](int step) {
            std::ignore = drag.update([&](Project& draft) {
                return moveSelection(draft.level, dragged, {step, 8, 0});
            });
        });
    }
    const double before = heapMegabytes();
    while (document.historyPosition() < kSamples) {
        const Selection moved{.brushes = {anyBrush()}};
        std::ignore = document.edit("Move", [&](Project& draft) {
            return moveSelection(draft.level, moved, {16, 0, 0});
        });
    }
    const double history = heapMegabytes() - before;
    timeSteps("undo", [&](int) { document.undo(); });
    fmt::print("\"opened_mb\": {:.2f}, \"built_mb\": {:.2f}, \"history_mb\": {:.2f}}}\n", opened, built, history);
}

} // namespace
} // namespace trichord

int main(int argc, char** argv) {
    using namespace trichord;
    Diagnostics diagnostics;
    const Result<Level> level = argc == 2 ? readMap(argv[1], diagnostics) : fail("usage: authoring_bench MAP");
    if (!level) {
        fmt::print(stderr, "{}\n", describe(level.error()));
        return 1;
    }
    timeAuthoring(*level);
    return 0;
}

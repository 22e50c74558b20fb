// Flies a cockpit's view over a 1025 x 1025 terrain with 100,000 trees, in a 1280 x 720 picture. Each line is a
// figure's name and its value.
#include "core/sim/random.h"
#include "core/terrain/terrain.h"
#include "editor/app/editor.h"
#include "editor/render/environment.h"
#include "editor/render/renderer.h"
#include "editor/render/scene.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QOffscreenSurface>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <fmt/core.h>

#include <ctime>

namespace trichord {
namespace {

constexpr int kPoints = 1025;
constexpr int kWidth = 1280;
constexpr int kHeight = 720;
/// The benchmark fails past this.
constexpr std::size_t kMostTriangles = 150000;

Landscape hills() {
    Landscape landscape({kPoints, kPoints, 50, 8000});
    std::vector<float> heights;
    for (int row = 0; row < kPoints; ++row) {
        for (int column = 0; column < kPoints; ++column) {
            const double waves =
                std::sin(column / 47.0) * std::cos(row / 61.0) + 0.2 * std::sin((column + 2 * row) / 13.0);
            heights.push_back(static_cast<float>(1300 + 1000 * waves));
        }
    }
    landscape.setHeights(landscape.points(), heights);
    Random random;
    std::vector<LandscapeTree> trees(100000);
    for (LandscapeTree& tree : trees) {
        tree = {static_cast<float>(random.uniform(0, kPoints - 1)), static_cast<float>(random.uniform(0, kPoints - 1)),
                40};
    }
    landscape.addTrees(trees);
    return landscape;
}

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

int fly() {
    Level level;
    Landscape landscape = hills();
    addLandscape(level, "hills.dmf", landscape);
    TerrainCounts counts;
    auto environment = std::make_shared<Environment>(
        Environment{.terrain = terrainOf(level, 1), .report = [&](const TerrainCounts& last) { counts = last; }});
    Scene scene;
    scene.environment = environment;
    Frame frame{.size = {kWidth, kHeight}};
    Renderer renderer;
    QOpenGLFunctions& gl = *QOpenGLContext::currentContext()->functions();
    gl.glViewport(0, 0, kWidth, kHeight);
    const auto draw = [&] {
        renderer.draw(frame, scene);
        gl.glFinish();
    };
    draw();

    std::vector<double> triangles;
    std::vector<double> milliseconds;
    std::vector<double> processor;
    Random random{1};
    for (int place = 0; place < 40; ++place) {
        const Vec2 over{random.uniform(-25000, 25000), random.uniform(-25000, 25000)};
        const double height = std::array{10, 300, 2000, 8000}[place % 4];
        frame.camera = Camera::at({over, environment->terrain->heightAt(over) + height}, random.uniform(0, 360),
                                  random.uniform(-30, 5));
        frame.camera.roll(random.uniform(-60, 60));
        frame.camera.fieldOfView = place % 5 == 0 ? 100 : 62;
        // The second frame is timed, since a flight meets few new chunks in each.
        draw();
        QElapsedTimer timer;
        timer.start();
        const std::clock_t start = std::clock();
        draw();
        milliseconds.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        processor.push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
        triangles.push_back(static_cast<double>(counts.triangles));
    }
    const double most = std::ranges::max(triangles);
    fmt::print("Triangles, most\t{:.0f}\nTriangles, median\t{:.0f}\n", most, medianOf(triangles));
    fmt::print("Frame, median ms\t{:.0f}\nFrame, median processor ms\t{:.0f}\n", medianOf(milliseconds),
               medianOf(processor));

    frame.camera = Camera::at({-2000, 0, 3000}, 0, -40);
    draw();
    const GridRect stroke = GridRect{512, 512, 512, 512}.grown(5);
    landscape.setHeights(stroke, std::vector(stroke.size(), 1500.0F));
    setLandscape(level, "hills.dmf", landscape);
    environment->terrain = terrainOf(level, 1);
    draw();
    fmt::print("Chunks uploaded after a stroke of 11 × 11 points\t{}\n", counts.uploads);
    return most <= kMostTriangles ? 0 : 1;
}

} // namespace
} // namespace trichord

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    if (!trichord::chooseOpenGl()) {
        return 1;
    }
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface)) {
        return 1;
    }
    QOpenGLFramebufferObject picture(trichord::kWidth, trichord::kHeight,
                                     QOpenGLFramebufferObject::CombinedDepthStencil);
    picture.bind();
    return trichord::fly();
}

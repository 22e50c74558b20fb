#include "core/base/math.h"
#include "core/sim/draw_outdoors.h"
#include "core/sky/daylight.h"
#include "core/sky/life.h"
#include "core/sky/terrain_shadows.h"
#include "core/sky/weather.h"

#include <gtest/gtest.h>

namespace trichord {
namespace {

using Cells = std::initializer_list<std::pair<int, int>>;

LifeBoard boardOf(Cells cells, int shift = 0) {
    LifeBoard board;
    for (const auto& [column, row] : cells) {
        board.set(column + shift, row + shift, true);
    }
    return board;
}

LifeBoard after(LifeBoard board, int generations) {
    while (generations-- > 0) {
        board = board.next();
    }
    return board;
}

TEST(Life, KnownPatternsDoWhatConwaySaid) {
    const LifeBoard block = boardOf({{0, 0}, {1, 0}, {0, 1}, {1, 1}});
    EXPECT_EQ(block.next(), block);
    EXPECT_EQ(boardOf({{-1, 0}, {0, 0}, {1, 0}}).next(), boardOf({{0, -1}, {0, 0}, {0, 1}}));
    const Cells glider{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    EXPECT_EQ(after(boardOf(glider, 60), 20), boardOf(glider, 1));
    // "Diehard" vanishes in its 130th generation.
    const LifeBoard last = after(boardOf({{6, 0}, {0, 1}, {1, 1}, {1, 2}, {5, 2}, {6, 2}, {7, 2}}), 129);
    EXPECT_NE(last, LifeBoard());
    EXPECT_EQ(last.next(), LifeBoard());
}

TEST(Life, PlaysFourGenerationsASecond) {
    LifeGame game;
    const LifeBoard first = game.board();
    game.advance(0.625);
    game.advance(0.375);
    EXPECT_EQ(game.board(), after(first, 4));
}

TEST(Daylight, TheSunKeepsTheClockAndTheMoonFallsBehind) {
    EXPECT_EQ(daylightAt(6).sun, Vec3(1, 0, 0));
    EXPECT_EQ(daylightAt(18).sun, Vec3(-1, 0, 0));
    EXPECT_GT(daylightAt(12).sun.z, 0.8);
    for (const double hour : {-30.0, 3.0, 100.0}) {
        const Daylight now = daylightAt(hour);
        const Daylight later = daylightAt(hour + 1);
        EXPECT_NEAR(math::degrees(std::acos(glm::dot(now.sun, later.sun))), 15, 1e-6);
        EXPECT_NEAR(math::degrees(std::acos(glm::dot(now.moon, later.moon))), 13.5, 1e-6);
    }
    EXPECT_EQ(daylightAt(12).light, daylightAt(12).sun);
    EXPECT_EQ(daylightAt(24).light, daylightAt(24).moon);
    EXPECT_GT(daylightAt(24).lightColour.z, 0.2);
}

TEST(Daylight, NothingJumpsInTenDays) {
    Daylight last = daylightAt(0);
    for (int step = 1; step < 240 * 60; ++step) {
        const Daylight now = daylightAt(step / 60.0);
        ASSERT_LT(glm::distance(now.light * glm::length(now.lightColour), last.light * glm::length(last.lightColour)),
                  0.07);
        ASSERT_LT(glm::distance(now.horizon, last.horizon), 0.03);
        last = now;
    }
}

TEST(Weather, ComesFromTheWorldspawnAndSurvivesNonsense) {
    const auto read = [](std::vector<Property> keys) {
        Level level;
        keys.push_back({"classname", "worldspawn"});
        level.add(Entity{std::move(keys)});
        return weatherOf(level);
    };
    EXPECT_EQ(read({{"_time_of_day", "17.5"},
                    {"_day_runs", "1"},
                    {"_day_length", "60"},
                    {"_fog_mode", "linear"},
                    {"_fog_density", "7"}}),
              (Weather{17.5, true, 60, {FogMode::Linear, 7}}));
    EXPECT_EQ(read({{"_time_of_day", "nan"}, {"_day_length", "0"}, {"_fog_mode", "soup"}, {"_fog_density", "-1"}}),
              Weather());
    EXPECT_EQ(weatherOf(Level()), Weather());
}

TEST(TerrainShadows, ReachAsFarAsHeightOverTheTangentOfTheElevation) {
    Landscape block({11, 11, 400, 1000});
    block.setHeights(block.points(), std::vector(block.points().size(), 1000.0F));
    Level level;
    addLandscape(level, "a.dmf", block);
    TerrainShadows shadows;
    shadows.follow(*terrainOf(level, 1), std::nullopt);
    for (const Vec2& toward : {Vec2(1, 0), Vec2(0, -1), Vec2(-1, 0.4), Vec2(0.3, 1)}) {
        const std::vector<std::uint8_t> lit = shadows.litBy(glm::normalize(Vec3(toward, 0.5)));
        // The block's side is 2,000 out, and a ray drops 1,000 in the next 2,000.
        const auto litAt = [&](double behind) {
            const glm::ivec2 cell((-toward * behind - shadows.corner()) / shadows.width() *
                                  double{TerrainShadows::kSide});
            return lit[cell.y * TerrainShadows::kSide + cell.x];
        };
        EXPECT_EQ(litAt(-2300), 255);
        EXPECT_EQ(litAt(0), 255);
        EXPECT_EQ(litAt(2200), 0);
        EXPECT_EQ(litAt(3850), 0);
        EXPECT_EQ(litAt(4100), 255);
    }
}

TEST(Fireball, SwellsAsItFadesAndIsGoneWhenTheWorldForgetsIt) {
    const auto fireAt = [](double age) {
        DrawList list;
        drawFireball(list, {.radius = 50}, age);
        const auto fire = std::ranges::find(list.sprites, SpriteKind::Fire, &Sprite::kind);
        return fire != list.sprites.end() ? *fire : Sprite{.opacity = 0};
    };
    EXPECT_GT(fireAt(0.9).radius, 2 * fireAt(0.05).radius);
    EXPECT_LT(fireAt(0.9).opacity, fireAt(0.05).opacity);
    DrawList list;
    drawFireball(list, {.radius = 50}, toSeconds(Explosion::kKept));
    EXPECT_TRUE(list.sprites.empty());
}

} // namespace
} // namespace trichord

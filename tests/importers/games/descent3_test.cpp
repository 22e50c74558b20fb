#include "core/model/robot_row.h"
#include "core/model/ship_row.h"
#include "importers/descent3/descent3_formats.h"
#include "tests/importers/games/descent3_samples.h"
#include "tests/importers/games/game_support.h"

namespace trichord::test {
namespace {

Imported importTableFile(const std::string& bytes) {
    Imported imported;
    imported.take(must(descent3::importGameTables(bytes, imported.tables, "in", imported.diagnostics)));
    return imported;
}

std::string tableFileError(const std::string& bytes) {
    Diagnostics ignored;
    return errorOf(descent3::importGameTables(bytes, defaultTables(), "in", ignored));
}

/// Into `existing` itself, or with it as the base of a new file.
Result<std::string> exportAddOn(Imported& from, const std::string& existing, bool inPlace) {
    from.diagnostics.clear();
    return descent3TableFormat().exportRows(
        {from.tables, from.rows, false, existing, inPlace ? "add-on.gam" : "Table.gam"}, "add-on.gam",
        from.diagnostics);
}

/// "FIELD=VALUE FIELD=VALUE", with the row's values for the fields of `expected`.
void expectCells(const Imported& from, const char* table, const char* row, const std::string& expected) {
    const Table& rows = *from.tables.table(table);
    std::istringstream cells(expected);
    for (std::string cell; cells >> cell;) {
        const std::string path = cell.substr(0, cell.find('='));
        EXPECT_EQ(path + '=' + formatValue(must(rows.get(rows.indexOf(row).value(), path))), cell) << row;
    }
}

TEST(Descent3Import, TheGamesValuesReplaceOursAndTheRestOfARowStays) {
    const Imported game = importTableFile(sampleTableFile());
    EXPECT_EQ(game.rows.size(), 4U);
    expectCells(game, "ships", "Pyro-GL",
                "mass=31 drag=91 full_thrust=5401.5 rotdrag=226 full_rotthrust=7100000 size=6.7 turnroll_ratio=0.13 "
                "max_turnroll_rate=8001 wiggle_amplitude=0.17 wiggles_per_sec=0.9 restitution=0.75 num_bounces=-1 "
                "wall_response=slide gravity=false");
    const auto& ship = game.row<ShipRow>("Pyro-GL");
    EXPECT_EQ(ship.color, defaultTables().find<ShipRow>("Pyro-GL")->color);
    EXPECT_EQ(ship.launchers,
              (std::vector<Ref<LauncherRow>>{{"Missile Rack"}, {"Pyro-GL Fusion"}, {"Pyro-GL Homing"}}));
    expectCells(game, "launchers", "Pyro-GL Homing", "modes.0.projectile=Homing modes.0.reload_time=500");
    expectCells(game, "launchers", "Pyro-GL Fusion", "modes.0.reload_time=660");

    expectCells(game, "projectiles", "Homing",
                "guidance=descent3 homing_fov=0.4 speed=133 full_thrust=600 mass=2 drag=3 rotdrag=226 size=1.25 "
                "thrust_time=6 lifetime=7 inherits_velocity=true guided=false trajectory=thrust bounce=0");
    expectCells(game, "damages", game.row("Homing").impactDamage.name.c_str(), "value=35");
    expectCells(game, "damages", game.row("Homing").splashDamage.name.c_str(), "value=12 radius=25");
    expectCells(game, "damages", game.row("Spark").impactDamage.name.c_str(), "value=20");
    expectCells(game, "damages", "MISL", "value=45");
    EXPECT_TRUE(validate(game.tables).empty());
    for (const char* note :
         {"armour scalar (Pyro-GL)", "two damages (Homing, Spark)", "1 generic page; 1 sound page"}) {
        EXPECT_CONTAINS(game.notes(), note);
    }
}

TEST(Descent3Import, EveryVersionOfAPageIsReadToItsLastByte) {
    for (int version = 14; version <= 27; ++version) {
        SCOPED_TRACE(version);
        const Imported game =
            importTableFile(SampleGeneric{"Gyro", version}.page() + SampleGeneric{"Shield", version, 7}.page() +
                            SampleShip{"Tub", 5 + version % 2}.page() + SampleWeapon{"Spark", 6 + version % 3}.page());
        expectCells(
            game, "robots", "Gyro",
            "hit_points=55 size=4.5 mass=31 drag=91 team=2 persistent=true tactic=stalker fov=0.25 "
            "max_velocity=41 max_delta_velocity=42 max_turn_rate=16000 circle_distance=43 attack_vel_percent=1.1 "
            "dodge_percent=0.6 dodge_vel_percent=1.2 flee_vel_percent=1.3 lead_accuracy=0.7 fire_spread=0.15 "
            "hearing=1.4 life_preservation=0.35 batteries.0.random_order=true batteries.0.range=300 "
            "batteries.0.aim_cosine=0.93 batteries.0.masks.0.wait=0.25 batteries.0.masks.1.guns=3");
        EXPECT_EQ(game.row<RobotRow>("Gyro").avoidFriendsDistance, version >= 16 ? 9 : 4);
        EXPECT_EQ(game.row<RobotRow>("Gyro").batteries.at(0).gunPoints.size(), 2U);
        expectCells(game, "launchers", "Tub Fusion", "modes.0.reload_time=9000");
        expectCells(game, "projectiles", "Spark", "lifetime=7");
        EXPECT_FALSE(containsText(game.notes(), "after its last field"));
    }
}

TEST(Descent3Import, FollowsFlagsQuirksAndTheOrderOfLoading) {
    const SampleWeapon blob{.name = "EMDBlob", .physics = {.flags = 0x84}, .blastSize = 0, .flags = 1U << 31U};
    const Imported game = importTableFile(
        sampleHog({{"extra.gam", SampleShip{"PHOENIX", 6, {40}}.page()},
                   {"level.d3l", "not a table"},
                   {"TABLE.GAM", SampleShip{"Phoenix"}.page() + blob.page() + SampleShip{"Caf\xe9"}.page()}}));
    EXPECT_EQ(game.row<ShipRow>("Phoenix").mass, 40);
    EXPECT_EQ(game.row<ShipRow>("Phoenix").name, "Phoenix");
    EXPECT_EQ(game.row<ShipRow>("Café").mass, 31);
    expectCells(game, "projectiles", "EMDBlob",
                "lifetime=1.7 size=2.5 guidance=none trajectory=ballistic bounce=0.75 splash_damage=");
}

TEST(Descent3Import, ListsFlightFlagsThatARowCannotHold) {
    const std::string notes = importTableFile(SampleWeapon{.physics = {.flags = 0x280C0}}.page()).notes();
    for (const char* loss : {"gravity on a weapon with thrust", "reversed gravity", "pass through things"}) {
        EXPECT_CONTAINS(notes, loss);
    }
}

TEST(Descent3Import, OddValuesAndUnknownVersionsAreWarnings) {
    const Imported game =
        importTableFile(SampleShip{"Phoenix", 6, {std::nanf(""), -5}}.page() + SampleShip{"Next", 7}.page());
    expectCells(game, "ships", "Phoenix", "mass=24 drag=0");
    EXPECT_FALSE(game.tables.find<ShipRow>("Next"));
    for (const char* note : {"mass: the file's value is not a number", "drag: -5 is out of range", "has version 7"}) {
        EXPECT_CONTAINS(game.notes(), note);
    }
}

TEST(Descent3Import, EveryTruncationIsRefusedByPageAndField) {
    for (const std::string& page : {SampleShip().page(), SampleWeapon().page(), SampleGeneric().page()}) {
        for (std::size_t size = 1; size < page.size(); ++size) {
            ByteWriter cut{page.substr(0, size)};
            ASSERT_TRUE(containsText(tableFileError(cut.bytes), "cut short")) << size;
            if (size >= 5) {
                cut.overwrite32(1, size - 1);
                ASSERT_TRUE(containsText(tableFileError(cut.bytes), "at byte 0, ends within its ")) << size;
            }
        }
    }
    const std::string hog = sampleHog({{"a.ogf", "image"}, {"table.gam", SampleWeapon().page()}});
    for (std::size_t size = 4; size < hog.size(); ++size) {
        ASSERT_TRUE(containsText(tableFileError(hog.substr(0, size)), "cut short")) << size;
    }
}

TEST(Descent3Import, AbsurdCountsAreRefused) {
    const auto with = [](const std::string& bytes, std::size_t offset, std::uint32_t word) {
        ByteWriter changed{bytes};
        changed.overwrite32(offset, word);
        return tableFileError(changed.bytes);
    };
    for (const std::uint32_t length : {0U, 3U, 0x7fffffffU, 0xffffffffU}) {
        EXPECT_CONTAINS(with(sampleTableFile(), 1, length), "page 1, at byte 0, gives its length as");
    }
    for (const int count : {32767, -1}) {
        EXPECT_CONTAINS(tableFileError(sampleSoundPage() + SampleGeneric{.deathCount = count}.page()),
                        "page 2 (generic \"Gyro\"), at byte 28, ends within its deaths");
    }
    EXPECT_CONTAINS(tableFileError(PageWriter().page(3)), "has type 3");
    std::string many;
    for (int page = 0; page <= 100'000; ++page) {
        many.append("\7\4\0\0\0", 5);
    }
    EXPECT_CONTAINS(tableFileError(many), "100000 pages");
    const std::string hog = sampleHog({{"table.gam", sampleTableFile()}});
    EXPECT_CONTAINS(with(hog, 4, 0xffffffff), "claims 4294967295 entries");
    EXPECT_CONTAINS(with(hog, 4, 5000), "no room for its 5000 entries");
    EXPECT_CONTAINS(with(hog, 8, 0xffffffff), "table.gam runs past the end");
    EXPECT_CONTAINS(with(hog, 68 + 40, 0xffffffff), "table.gam runs past the end");
    EXPECT_CONTAINS(tableFileError(sampleHog({{"a.ogf", ""}})), "none of its 1 entries");
}

TEST(Descent3Export, UneditedRowsChangeNothingEvenWhereTheyWereBroughtIntoRange) {
    const std::string file = sampleTableFile() + SampleShip{"Odd", 5, {std::nanf(""), -5}}.page();
    Imported game = importTableFile(file);
    EXPECT_TRUE(must(exportAddOn(game, file, true)) == file);
    EXPECT_FALSE(containsText(game.notes(), "not written")) << game.notes();
    EXPECT_CONTAINS(errorOf(exportAddOn(game, file, false)), "no row differs");
}

TEST(Descent3Export, EditedPagesAreThoseThatTheDescriptionGivesForTheNewValues) {
    Imported game = importTableFile(sampleTableFile());
    for (const char* edit :
         {"ships.Pyro-GL.mass=12.3", "ships.Pyro-GL.wall_response=bounce",
          "launchers.Pyro-GL Homing.modes.0.reload_time=750", "projectiles.Homing.homing_fov=0.9",
          "projectiles.Homing.guidance=none", "damages.Homing Hit.value=50", "damages.Homing Blast.value=13",
          "damages.Homing Blast.radius=30", "robots.Gyro.hit_points=99", "robots.Gyro.team=0",
          "robots.Gyro.dodge_percent=0", "robots.Gyro.batteries.0.masks.0.wait=2", "robots.Gyro.batteries.0.range=0"}) {
        game.assign(edit);
    }
    const std::string ship = SampleShip{.physics = {.mass = 12.3F, .flags = 0x4d}, .missileWait = 0.75F}.page();
    const std::string homing =
        SampleWeapon{
            .physics = {2, 3, 600, 0x440}, .homingFov = 0.9F, .genericDamage = 50, .blastSize = 30, .blastDamage = 13}
            .page();
    const std::string robot = SampleGeneric{.hitPoints = 99, .aiFlags = 0x10140, .battery = {"Spark", 2, 8}}.page();
    EXPECT_TRUE(must(exportAddOn(game, sampleHog({{"table.gam", sampleTableFile()}}), false)) == ship + homing + robot);
    EXPECT_FALSE(containsText(game.notes(), "not written")) << game.notes();

    game.assign("damages.Spark Player Hit.value=8");
    const std::string spark = SampleWeapon{.name = "Spark", .playerDamage = 8}.page();
    const std::string powerup = SampleGeneric{"Shield", 27, 7}.page();
    EXPECT_TRUE(must(exportAddOn(game, sampleTableFile(), true)) ==
                sampleSoundPage() + ship + homing + spark + robot + powerup);
}

TEST(Descent3Export, ListsWhatAPageCannotHoldAndLeavesDefaultRowsOut) {
    const std::string file = sampleTableFile();
    Imported game = importTableFile(file);
    for (const char* edit : {"ships.Pyro-GL.shields=5", "launchers.Pyro-GL Fusion.modes.0.reload_time=1",
                             "robots.Gyro.team=7", "robots.Scout.size=9"}) {
        game.assign(edit);
    }
    game.rows.insert(game.rows.end(), {{"robots", "Scout"}, {"ships", "Phoenix"}});
    const std::string withPhoenix = file + SampleShip{"Phoenix"}.page();
    EXPECT_TRUE(must(exportAddOn(game, withPhoenix, true)) == withPhoenix);
    for (const char* note : {"Pyro-GL: not written: shields, modes of Pyro-GL Fusion", "Gyro: not written: team",
                             "no page has the name: Scout"}) {
        EXPECT_CONTAINS(game.notes(), note);
    }
}

} // namespace
} // namespace trichord::test

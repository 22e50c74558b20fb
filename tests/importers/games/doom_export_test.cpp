#include "importers/doom/decohack_writer.h"
#include "importers/text/encoding.h"
#include "tests/importers/games/game_support.h"

#include <random>

namespace trichord::test {
namespace {

TEST(DehackedExport, ChangesOnlyTheEntriesThatDifferInAnyEncoding) {
    const std::string before =
        "Patch File for DeHackEd v3.0\r\n# Café\r\n\r\nThing 7 (Rev)\r\nspeed  =  0xA0000  # ten\r\n"
        "Mass = 5\r\n\r\nFrame 316\r\nArgs2 = 1\r\n\r\nFrame 316\r\nArgs2 = 2\r\n# end\r\n\r\n"
        "[CODEPTR]\r\nFrame 316 = SeekTracer\r\n\r\n[STRINGS]\r\nA = b";
    std::string after = withReplaced(before, "0xA0000", "819200");
    after = withReplaced(after, "Args2 = 2", "Args2 = 552960\r\nDuration = 3");
    after += "\r\n\r\nFrame 317\r\nDuration = 1\r\n\r\n[CODEPTR]\r\nFRAME 317 = NULL\r\n";
    for (const TextEncoding encoding :
         {TextEncoding::Utf8, TextEncoding::Utf8WithMark, TextEncoding::Windows1252, TextEncoding::Utf16LittleEndian}) {
        const std::string bytes = encodeText(before, encoding);
        Imported patch = importPatch(bytes, kDeh);
        EXPECT_EQ(patch.exported(kDeh, bytes), bytes);
        for (const char* edit : {"speed=12.5", "frames.0.max_turn=8.4375deg", "frames.0.duration=3",
                                 "frames.1.duration=1", "frames.1.action=none"}) {
            patch.assign(std::string("projectiles.Rev.doom.") + edit);
        }
        EXPECT_EQ(patch.exported(kDeh, bytes), encodeText(after, encoding));
    }
}

TEST(DehackedExport, ClearsArgumentsThatANewActionWouldMakeTheEngineRefuse) {
    const std::string before = "Frame 316\nArgs1 = 8\nArgs4 = 9\n\n[CODEPTR]\nFRAME 316 = SpawnObject\n";
    Imported patch = importPatch(before, kDeh);
    patch.assign("projectiles.Revenant Missile.doom.frames.0.action=clear_tracer");
    EXPECT_EQ(patch.exported(kDeh, before), "Frame 316\nArgs1 = 0\nArgs4 = 0\n\n[CODEPTR]\nFRAME 316 = ClearTracer\n");
}

TEST(PatchExport, AFrameThatAnotherMissileSharesIsCopiedBeforeItChanges) {
    for (const auto& [syntax, before] :
         {std::pair(kDeh, "Thing 151 (Twin)\nBits = 66048\nSpeed = 65536\nInitial frame = 316\n\nThing 7\n"),
          {kDh, "auto thing Twin : thing 7 {}\nthing 7 {}\n"}}) {
        Imported patch = importPatch(before, syntax);
        patch.assign("projectiles.Twin.doom.frames.1.duration=5");
        const std::string text = patch.exported(syntax, before);
        EXPECT_TRUE(text.starts_with(std::string(before).substr(0, 30)));
        const Imported again = importPatch(text, syntax);
        EXPECT_EQ(flightOf(again.row("Twin")), "2 tracer; 5 tracer") << text;
        EXPECT_EQ(flightOf(again.row("Revenant Missile")), "2 tracer; 2 tracer") << text;
    }
}

TEST(DecohackExport, ReplacesNumbersWhereTheyStandOrElseAppendsAnOverride) {
    const std::string before =
        "#include <mbf21>\r\n#define TICS 2\r\nauto thing Dart : thing 7 {\r\n speed 15 // quick\r\n"
        " states { spawn: FATB AB TICS A_SeekTracer(4,12.50)\r\n"
        " FATB A 0 A_SpawnObject(MT_SMOKE, -1.0) loop } }";
    Imported patch = importPatch(before, kDh);
    EXPECT_EQ(patch.exported(kDh, before), before);
    for (const char* edit : {"speed=20", "frames.0.max_turn=552960", "frames.1.max_turn=552960"}) {
        patch.assign(std::string("projectiles.Dart.doom.") + edit);
    }
    const std::string replaced = patch.exported(kDh, before);
    EXPECT_EQ(replaced, withReplaced(withReplaced(before, "15", "20"), "12.50", "8.4375"));

    patch.assign("projectiles.Dart.doom.frames.1.threshold=0");
    const std::string appended = patch.exported(kDh, replaced);
    EXPECT_EQ(appended, replaced + "\r\n\r\nthing Dart\r\n{\r\n\tstates\r\n\t{\r\n\t\tspawn:\r\n"
                                   "\t\t\tFATB A 2 A_SeekTracer(4.0, 8.4375)\r\n"
                                   "\t\t\tFATB B 2 A_SeekTracer(0.0, 8.4375)\r\n"
                                   "\t\t\tFATB A 0 A_SpawnObject(MT_SMOKE, -1.0)\r\n\t\t\tgoto spawn\r\n\t}\r\n}\r\n");
}

TEST(DecohackExport, EveryAngleIsWrittenSoThatItTruncatesBackToItself) {
    EXPECT_EQ(doom::formatFixed(552960), "8.4375");
    EXPECT_EQ(doom::formatFixed(23586406), "359.9");
    EXPECT_EQ(doom::formatFixed(-65536), "-1.0");
    for (int fixed = -23592959; fixed < 23592960; fixed += 997) {
        ASSERT_EQ(static_cast<int>(std::stod(doom::formatFixed(fixed)) * 65536), fixed);
    }
}

TEST(PatchExport, AnEditOfTheWrongSpeedIsListed) {
    const std::string source = "Thing 34\nSpeed = 1638400\n";
    Imported patch = importPatch(source, kDeh);
    patch.assign("projectiles.Doom Rocket.doom.speed=26");
    patch.exported(kDeh, source);
    EXPECT_FALSE(containsText(patch.notes(), "not written"));
    patch.assign("projectiles.Doom Rocket.speed=1400");
    patch.assign("projectiles.Doom Rocket.bounce=0.5");
    patch.exported(kDeh, source);
    EXPECT_CONTAINS(patch.notes(), "not written: bounce; speed, since a patch takes doom.speed");
}

TEST(PatchExport, ListsOrRefusesWhatAPatchCannotHold) {
    Imported patch = importPatch("state 316 { FATB A 2 A_Scream }", kDh);
    patch.assign("projectiles.Revenant Missile.pellets=3");
    patch.assign("damages.Revenant Missile Hit.value=50");
    patch.rows.push_back({"projectiles", "Homing"});
    EXPECT_CONTAINS(patch.exported(kDeh), "Missile damage = 11");
    for (const char* note : {"not written: A_Scream; pellets", "averages 49.5", "leaves out Homing"}) {
        EXPECT_CONTAINS(patch.notes(), note);
    }
    const auto error = [&] {
        return errorOf(doom::formatPatch({patch.tables, patch.rows}, kDeh, "out", patch.diagnostics));
    };
    patch.rows.push_back({"projectiles", "Revenant Seeker"});
    patch.assign("projectiles.Revenant Seeker.doom.thing=7");
    EXPECT_CONTAINS(error(), "Revenant Missile and Revenant Seeker are the same thing");
    patch.assign("projectiles.Revenant Missile.doom.frames.0.next=9");
    EXPECT_CONTAINS(error(), "frame 0 goes to frame 9");
}

/// Each frame leads to the following one, and the last wherever it likes, so that an import keeps their order.
ValueList randomFrames(std::mt19937& random) {
    const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
    constexpr std::array kActions = {"none",        "seek_tracer",  "tracer",
                                     "find_tracer", "clear_tracer", "jump_if_tracer_in_sight"};
    const int count = 1 + below(6);
    ValueList frames;
    for (int index = 0; index < count; ++index) {
        const bool last = index == count - 1;
        const bool stops = last && below(3) == 0;
        const int next = last && !stops ? below(count) : 0;
        frames.emplace_back(ValueRecord{{"duration", below(4)},
                                        {"action", kActions.at(below(kActions.size()))},
                                        {"threshold", below(23592960)},
                                        {"max_turn", below(23592960) - 100000},
                                        {"fov", below(2) * below(23592960)},
                                        {"blocks", below(20)},
                                        {"jump", below(count)},
                                        {"next", next > 0 ? next : -1},
                                        {"stop", stops},
                                        {"sprite", stops || below(4) == 0 ? "DART" : ""}});
    }
    return frames;
}

TEST(PatchExport, SeededRowsComeBackTheSameThroughRepeatedEditsOfOneFile) {
    std::mt19937 random(8);
    for (int trial = 0; trial < 60; ++trial) {
        const doom::PatchSyntax syntax = trial % 2 == 0 ? kDeh : kDh;
        std::optional<std::string> text;
        Imported rows;
        rows.rows = {{"projectiles", "A"}, {"projectiles", "B b"}};
        for (int edit = 0; edit < 4; ++edit) {
            for (const RowName& name : rows.rows) {
                const int thing = name.row == "A" ? std::array{0, 7, 200}.at(trial % 3) : 0;
                const double speed = static_cast<double>(1000 + random() % 2000000) / 65536;
                must(rows.tables.table("damages")->merge(
                    {{"Name", name.row}, {"value", 9 * (edit + 1)}, {"radius", 64 + edit}}));
                must(
                    rows.tables.table("projectiles")
                        ->merge({{"Name", name.row},
                                 {"guidance", "doom"},
                                 {"size", 1 + edit},
                                 {"impact_damage", name.row},
                                 {"splash_damage", name.row},
                                 {"doom",
                                  ValueRecord{{"speed", speed}, {"thing", thing}, {"frames", randomFrames(random)}}}}));
            }
            text = rows.exported(syntax, text);
            const Imported again = importPatch(*text, syntax);
            ASSERT_EQ(again.rows.size(), 2U) << *text;
            for (const RowName& name : rows.rows) {
                const ProjectileRow& row = again.row(name.row);
                ASSERT_EQ(flightOf(row), flightOf(rows.row(name.row))) << *text;
                ASSERT_EQ(row.doom.speed, rows.row(name.row).doom.speed);
                ASSERT_EQ(row.size, 1 + edit);
                ASSERT_EQ(again.row<DamageRow>(row.impactDamage.name).value, 9 * (edit + 1));
                ASSERT_EQ(again.row<DamageRow>(row.splashDamage.name).radius, 64 + edit) << *text;
            }
        }
    }
}

} // namespace
} // namespace trichord::test

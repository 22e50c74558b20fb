#include "importers/doom/stock.h"
#include "importers/text/encoding.h"
#include "tests/importers/games/game_support.h"

namespace trichord::test {
namespace {

constexpr const char* kSeekingRevenant = "2 seek(0,552960); 2 seek(0,552960)";

TEST(DehackedImport, APartOfAStockThingOrFrameChangesAndTheRestStays) {
    const Imported patch = importPatch("Thing 34\nSpeed = 0x190000\n\nFrame 317\nDuration = 010\n", kDeh);
    ASSERT_EQ(patch.rows.size(), 2U);
    EXPECT_EQ(flightOf(patch.row("Revenant Missile")), "2 tracer; 8 tracer");
    EXPECT_EQ(patch.row("Revenant Missile").doom.speed, 10);
    const ProjectileRow& rocket = patch.row("Doom Rocket");
    EXPECT_EQ(rocket.doom.speed, 25);
    EXPECT_EQ(rocket.size, 11);
    EXPECT_EQ(patch.row<DamageRow>(rocket.impactDamage.name).value, 90);
    EXPECT_EQ(patch.row<DamageRow>(rocket.splashDamage.name).radius, 128);
    EXPECT_TRUE(validate(patch.tables).empty());
}

TEST(DehackedImport, APatchWithNoMissilesLeavesTunedRowsAlone) {
    Imported project = importPatch("Thing 34\nSpeed = 1638400\nMissile damage = 2\n", kDeh);
    const doom::Patch monsters = must(doom::parsePatch("Thing 12\nHit points = 1\n", kDeh, "in", project.diagnostics));
    project.take(must(doom::missileRowsOf(monsters, project.tables, "in", project.diagnostics)));
    EXPECT_EQ(project.row("Doom Rocket").doom.speed, 25);
    EXPECT_EQ(project.row<DamageRow>("Doom Rocket Hit").value, 9);
    EXPECT_EQ(project.row("Imp Fireball").doom.speed, 10);
}

TEST(DehackedImport, SlipsOfThePenAreNamedWithTheirLines) {
    const std::string notes = importPatch("Thing 34\nSped = 5\nMass = 9\n\nThing 35\nSpeed = 15\n", kDeh).notes();
    EXPECT_CONTAINS(notes, "in:2: warning: \"Sped\" is ignored");
    EXPECT_CONTAINS(notes, "15 units a tic is written 983040");
    EXPECT_FALSE(containsText(notes, "Mass"));
    const std::string source = importPatch("thing 34 {\nsped 5\nmass 9 }", kDh).notes();
    EXPECT_CONTAINS(source, "in:2:1: warning: \"sped\" is ignored");
    EXPECT_FALSE(containsText(source, "mass"));
}

TEST(DehackedImport, AMisspeltFlagIsNamedWithItsLine) {
    const std::string notes =
        importPatch("Thing 34\nBits = MISSILE + NoGravty | Dropoff+16\nMBF21 Bits = LOGRAV\n", kDeh).notes();
    EXPECT_CONTAINS(notes, "in:2: warning: \"NoGravty\" is ignored");
    EXPECT_EQ(notes.find("is ignored"), notes.rfind("is ignored"));
    const std::string source = importPatch("thing 34 {\n+LOGRAV\n-DROPOFF\n+BOUNCE }", kDh).notes();
    EXPECT_CONTAINS(source, "in:4:2: warning: \"bounce\" is ignored");
    EXPECT_EQ(source.find("is ignored"), source.rfind("is ignored"));
}

TEST(DehackedImport, FollowsBranchesZeroDurationsAndDefaultArguments) {
    const Imported patch = importPatch(R"(Thing 5000 (Dart (fast) = good)
Bits = NOGRAVITY+missile
Speed = 983040
Initial frame = 70000
Frame 70000
Duration = 0
# A comment does not end the block.
Next frame = 70001
Args1 = 5898240

Frame 70001
Duration = 3
Next frame = 70000
Args1 = 70002

Frame 70002
Duration = 1
Next frame = 0

[CODEPTR]
FRAME 70000 = Look
frame 70000 = findtracer
FRAME 70001 = JumpIfTracerInSight
FRAME 70002 = JumpIfTracerInSight
)",
                                       kDeh);
    EXPECT_EQ(flightOf(patch.row("Dart (fast) = good")),
              "0 find(5898240,10); 3 jump(0)>2 next 0; 1 jump(0)>3 stop; 0 stop");
    EXPECT_CONTAINS(patch.notes(), "in:5: warning: read as a new block");
}

TEST(DehackedImport, TextBlocksAndStringsHideWhatLooksLikeAnEntry) {
    const std::string text =
        "Text 9 14\r\ncafé\r\nabcdFrame 316\r\nDura\r\n\r\n[STRINGS]\r\nA = one \\\r\nThing 34\r\n\r\n"
        "Pointer 9 (Frame 97)\r\nCodep Frame = 316\r\n\r\nFrame 316\r\n\r\nDuration = 9\r\n";
    for (const TextEncoding encoding : {TextEncoding::Windows1252, TextEncoding::Utf16LittleEndian}) {
        const Imported patch = importPatch(encodeText(text, encoding), kDeh);
        EXPECT_EQ(patch.rows.size(), 2U);
        EXPECT_EQ(flightOf(patch.row("Imp Fireball")), "4 tracer; 4");
        EXPECT_FALSE(patch.row("Imp Fireball").doom.startsLocked);
        EXPECT_EQ(flightOf(patch.row("Revenant Missile")), "2 tracer; 2 tracer");
        EXPECT_CONTAINS(patch.notes(), "in:15: warning: \"Duration\" is ignored");
        EXPECT_CONTAINS(patch.notes(), "not read: Text, [STRINGS]");
        EXPECT_CONTAINS(patch.notes(), "Imp Fireball: its stock attack gives it no target");
    }
}

TEST(DehackedImport, ListsWhatItCannotCarryAndKeepsOtherProjectiles) {
    const Imported patch = importPatch("Thing 7 (Homing)\nBits = MISSILE\n\nThing 12\nHit points = 1\n\n"
                                       "Frame 317\nArgs3 = 1\n\nFrame 2000\nArgs2 = 77\n\n[CODEPTR]\n"
                                       "FRAME 316 = RandomJump\nFRAME 317 = SeekTracer\nFRAME 2000 = SeekTracer\n",
                                       kDeh);
    EXPECT_EQ(patch.row("Homing").guidance, "descent3");
    EXPECT_EQ(patch.row("Homing 7").doom.frames[0].otherAction, "A_RandomJump");
    for (const char* note : {"A_RandomJump never jumps", "falls in the engine", "has no Args3", "no missiles (1)",
                             "frame 2000 calls A_SeekTracer with Args1 = 0 and Args2 = 77"}) {
        EXPECT_CONTAINS(patch.notes(), note);
    }
}

TEST(DehackedImport, RefusesBadInputByLine) {
    EXPECT_CONTAINS(patchError("Frame 316\nDuration = 2,5\n", kDeh), "in:2: error: Duration needs a whole number");
    EXPECT_CONTAINS(patchError("Frame 316\nNext frame = -4\n", kDeh), "in:2: error: there is no frame -4");
    EXPECT_CONTAINS(patchError("Thing 0\n", kDeh), "there is no thing 0");
    EXPECT_CONTAINS(patchError("Frame 99999999999\n", kDeh), "of 32 bits");
    EXPECT_CONTAINS(patchError("\nText 2000000000 2000000000\nab", kDeh), "in:2: error: the file ends");
    EXPECT_CONTAINS(patchError("Dear reader,\n", kDeh), "no DeHackEd patch");
    EXPECT_CONTAINS(patchError("Thing 1 (" + std::string(1000, 'a') + ")", kDeh), "at most 1000 characters");
    std::string many;
    for (std::size_t thing = 1; thing <= doom::kMostPatchThings + 1; ++thing) {
        many += fmt::format("Thing {}\n", thing);
    }
    EXPECT_CONTAINS(patchError(many, kDeh), "at most 20000 things");
}

TEST(DecohackImport, ReadsStatesByNumberNameAndProperty) {
    const Imported patch = importPatch(R"(#include <mbf21>
state S_TRACER { FATB A 2 A_SeekTracer(0, 8.4375) }
state thing RevenantTracer death { duration 3 }
STATE 317 { pointer A_SeekTracer(0.0, 0x87000) })",
                                       kDh);
    const ProjectileRow& row = patch.row("Revenant Missile");
    EXPECT_EQ(flightOf(row), kSeekingRevenant);
    EXPECT_EQ(row.doom.frames[0].subnumber, 0) << "leaving out bright clears it";
    EXPECT_EQ(row.doom.frames[1].subnumber, 32769);
}

TEST(DecohackImport, ReadsThingsCopiesLabelsAndActionBlocks) {
    const Imported patch = importPatch(R"(using dsdhacked
set next auto thing index 300  set state free safety on  state free 100 to 120  thing free 151
custom thing pointer mbf A_Odd(int, fixed)  weapon 3 free states  strings { A "}" }  pars { e1m1 2:30 }
template thing Base { flags MISSILE | NOGRAVITY speed 7.5 radius 4 damage 2 health -1 }
auto state Fade { "DA-T" C 5 stop }
auto thing Dart : thing Base {
    states {
    spawn: DART AB 3 bright { A_FindTracer(90.0) A_JumpIfTracerInSight(Chase) }
           loop
    chase: DART C 1 A_SeekTracer(359.9, -2)
           goto Fade
    death: DART D 4 A_RadiusDamage(40, 64) stop
    }
}
auto thing Twin <- thing Dart "Slow twin" { speed 2 }
each thing in (MTF_IMP_FIREBALL, MT_HEADSHOT) { speed 12 state spawn thing Dart chase })",
                                       kDh);
    ASSERT_EQ(patch.rows.size(), 4U);
    const std::string chase = "1 seek(23586406,-131072); 5 stop";
    for (const char* name : {"Dart", "Slow twin"}) {
        EXPECT_EQ(flightOf(patch.row(name)),
                  "0 find(5898240,10); 3 jump(0)>4; 0 find(5898240,10); 3 jump(0)>4 next 0; " + chase);
    }
    EXPECT_EQ(patch.row("Dart").doom.speed, 7.5);
    EXPECT_EQ(patch.row("Slow twin").doom.speed, 2);
    EXPECT_EQ(patch.row<DamageRow>("Dart Blast").value, 40);
    EXPECT_EQ(flightOf(patch.row("Cacodemon Fireball")), chase);
    EXPECT_EQ(patch.row("Imp Fireball").doom.speed, 12);
    EXPECT_CONTAINS(patch.notes(), "not read: pars, strings, weapon");
}

TEST(DecohackImport, PreprocessesIncludesMacrosAndConditions) {
    TempDir dir;
    dir.write("Parts/turn.dh", encodeText("#ifndef TURN\n#define TURN 8.4375\n#endif\n", TextEncoding::Utf16BigEndian));
    const Imported patch = importPatch(R"(#include "parts\\TURN.dh"
#define SEEK A_SeekTracer(0, \
   TURN) // comment
#ifdef seek
  don't read this
  #include "missing.dh"
  #ifdef SEEK
  #else
    nor this
  #endif
#else
state 316 { FATB A 2 /* two */ SEEK }
#endif
#undefine TURN
#define TURN 1
state 317 { FATB B 2 SEEK })",
                                       kDh, (dir.path() / "main.dh").string());
    EXPECT_EQ(flightOf(patch.row("Revenant Missile")), "2 seek(0,552960); 2 seek(0,65536)");
}

TEST(DecohackImport, RefusesBadInputByLineAndColumn) {
    for (const auto& [source, error] : std::vector<std::pair<std::string, std::string>>{
             {"state 316 {\n FATB A 2 A_SeekTracer(360.0, 1) }", "in:2:24: error: argument 1 of A_SeekTracer must be"},
             {"state 316 { FATB A 2 A_SeekTracer(1, 2, 3) }", "takes 2 arguments"},
             {"thing 7 { states { spawn: FATB A 2 goto Nowhere } }", "in:1:41: error: there is no label"},
             {"thing 7 { speed 8,5 }", "in:1:18: error: expected a property"},
             {"thing 7 : thing Unheard {}", "a name that has been declared"},
             {"thing 7 { speed 3", "found the end of the file"},
             {"\r\n", "in: error: the file is empty"},
             {"thing\u00a07\u00a0{ speed\u00a0x }", "expected a number for speed"},
             {"/* open", "comment is never closed"},
             {"#ifdef A\n", "in:1:1: error: this condition has no #endif"},
             {"#endif\n", "belongs to no #ifdef"},
             {"#include \"none.dh\"", "in:1:10: error: cannot include none.dh"}}) {
        EXPECT_CONTAINS(patchError(source, kDh), error);
    }
}

TEST(DecohackImport, RefusesRunawayIncludesMacrosAndRepetition) {
    TempDir dir;
    const std::string loop = "#include \"loop.dh\"\n";
    EXPECT_CONTAINS(patchError(loop, kDh, dir.write("loop.dh", loop).string()), "limit of 32 files");
    EXPECT_CONTAINS(patchError("#define A B\n#define B A\nA", kDh), "the macro A expands itself");
    std::string doubling = "#define M0\n";
    for (int level = 1; level <= 50; ++level) {
        doubling += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
        dir.write(fmt::format("{}.dh", level),
                  level < 25 ? fmt::format("#include \"{0}.dh\"\n#include \"{0}.dh\"\n", level + 1) : "");
    }
    EXPECT_CONTAINS(patchError(doubling + "M50", kDh), "limit of 2000000 tokens");
    EXPECT_CONTAINS(patchError("#include \"1.dh\"", kDh, (dir.path() / "0.dh").string()), "limit of 2000 files");
    EXPECT_CONTAINS(patchError("state 97 { BAL1 A 1 A_" + std::string(1000, 'a') + " }", kDh),
                    "at most 1000 characters");
    EXPECT_CONTAINS(patchError("each thing from 1 to 999999999 { speed 1 }", kDh), "at most 20000 things");
}

} // namespace
} // namespace trichord::test

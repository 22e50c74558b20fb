#include "core/base/files.h"
#include "core/base/text.h"
#include "core/entities/links.h"
#include "core/model/project.h"
#include "core/model/project_settings.h"
#include "importers/fgd/fgd_reader.h"
#include "importers/text/encoding.h"
#include "tests/support/files.h"
#include "tests/support/levels.h"
#include "tests/support/results.h"

#include <sstream>

namespace trichord::test {
namespace {

constexpr std::string_view kBestiary = R"fgd(// Créatures
@BaseClass size(-4 -4 0, 4 4 20) color(255 0 51) = Beast [
    spawnflags(flags) = [ 4 : "Asleep" : 1   1 : "Tame" : 0 ]
    prey(target_destination) : "Hunts"
]
@PointClass base(Beast) model({{ spawnflags & 2 -> { "path": ":big.mdl", "skin": coat, frame: 3 },
                                 mood == "calm" && !(age >= 2) -> "cub.mdl", "wolf.mdl" }})
= wolf : "A \"grey\" " + "wolf" [
    spawnflags(Flags) = [ 2 : "Big" : 1 ]
    pace(float) : "Pace" : "1.5" : "In strides."
    mood(choices) readonly : : "calm" = [ "calm" : "Calm" -1 : "Wild" ]
    input Howl(void) : "Howls"
]
@SolidClass base(Beast) = den [ nickname(target_source) ]
@PointClass size(10 20 30) model("a.mdl" 1, "b.mdl" 0 2 spawnflags = 8) = relic []
)fgd";

class Fgd : public testing::Test {
protected:
    EntityDefinitions load(std::string_view bytes) {
        auto settings = std::make_shared<ProjectSettings>();
        settings->fgdPaths = {dir.write("game.fgd", bytes).string()};
        warnings.clear();
        return loadEntityDefinitions({settings}, warnings);
    }

    TempDir dir;
    Diagnostics warnings;
};

TEST_F(Fgd, ClassesInheritSizeColourKeysAndFlagsInEveryEncoding) {
    for (const TextEncoding encoding :
         {TextEncoding::Utf8, TextEncoding::Utf8WithMark, TextEncoding::Utf16LittleEndian, TextEncoding::Windows1252}) {
        const EntityDefinitions definitions = load(encodeText(std::string(kBestiary), encoding));
        ASSERT_TRUE(warnings.empty()) << describe(warnings.front());
        const EntityDefinition& wolf = *definitions.find("WOLF");
        EXPECT_EQ(wolf.help, "A \"grey\" wolf");
        EXPECT_EQ(wolf.bounds.max, Vec3(4, 4, 20));
        EXPECT_EQ(wolf.color, Vec3(1, 0, 0.2));
        EXPECT_EQ(wolf.find("spawnflags")->options,
                  (std::vector<KeyOption>{{"1", "Tame"}, {"2", "Big", true}, {"4", "Asleep", true}}));
        EXPECT_EQ(newEntity(wolf).get("spawnflags"), "6");
        EXPECT_EQ(wolf.find("pace")->field.defaultValue, Value(1.5));
        EXPECT_EQ(wolf.find("pace")->field.help, "Pace\nIn strides.");
        EXPECT_TRUE(wolf.find("mood")->readOnly);
        EXPECT_EQ(wolf.find("mood")->options.back(), (KeyOption{"-1", "Wild"}));
        EXPECT_EQ(wolf.keys.size(), 4U);
        EXPECT_TRUE(definitions.find("den")->holdsBrushes());
        EXPECT_EQ(definitions.find("relic")->bounds.min, Vec3(-5, -10, -15));
        EXPECT_EQ(definitions.find("Beast"), nullptr);
    }
}

TEST_F(Fgd, KeysChooseTheModel) {
    const EntityDefinitions definitions = load(kBestiary);
    const auto model = [&](const char* name, const std::vector<Property>& keys) {
        return chooseModel(definitions.find(name)->model, {keys});
    };
    EXPECT_EQ(model("wolf", {}).path, "wolf.mdl");
    EXPECT_EQ(model("wolf", {{"spawnflags", "6"}, {"coat", "2"}}), (EntityModel{"big.mdl", 2, 3}));
    EXPECT_EQ(model("wolf", {{"mood", "calm"}}).path, "cub.mdl");
    EXPECT_EQ(model("wolf", {{"mood", "calm"}, {"age", "10"}}).path, "wolf.mdl");
    EXPECT_EQ(model("relic", {}), (EntityModel{"a.mdl", 1}));
    EXPECT_EQ(model("relic", {{"spawnflags", "9"}}), (EntityModel{"b.mdl", 0, 2}));
    EXPECT_EQ(model("den", {}).path, "");
}

TEST_F(Fgd, AFaultCostsOneClassAndNamesItsPlace) {
    dir.write("Sub/More.fgd",
              "@include \"../game.fgd\"\r@BaseClass base(B) = A [] @BaseClass base(A) = B [ x(string) ]");
    const EntityDefinitions definitions =
        load("@include \"sub\\more.fgd\"\n@PointClass = broken [ hue string) ]\n@PointClass base(A, Lost) = whole []");
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_CONTAINS(describe(warnings[0]), "game.fgd:2:28: warning: expected \"(\", but found \"string\"");
    EXPECT_CONTAINS(describe(warnings[1]), "whole: there is no base class Lost");
    EXPECT_EQ(definitions.find("broken"), nullptr);
    EXPECT_NE(definitions.find("whole")->find("x"), nullptr);
}

TEST_F(Fgd, AFileCutAnywhereLosesItsLastClassAndSaysSo) {
    const std::size_t start = kBestiary.find("@PointClass");
    for (std::size_t size = start + 2; size < kBestiary.find("\n@SolidClass"); size += 3) {
        EXPECT_EQ(load(kBestiary.substr(0, size)).find("wolf"), nullptr) << size;
        EXPECT_EQ(warnings.empty(), size < start + std::string_view("@PointClass").size()) << size;
    }
}

TEST_F(Fgd, OurOwnKeysSurviveAGamesDefinitionOfTheClass) {
    const EntityDefinitions definitions = load("@PointClass = light : \"Torch\" [ light(string) flicker(boolean) ]");
    const EntityDefinition& light = *definitions.find("light");
    EXPECT_EQ(light.help, "Torch");
    EXPECT_EQ(light.find("light")->field.type, FieldType::Number);
    EXPECT_NE(light.find("_color"), nullptr);
    EXPECT_NE(light.find("flicker"), nullptr);
}

TEST_F(Fgd, LinksFollowDefinedAndHabitualKeys) {
    LevelMaker maker;
    const EntityId wolf = maker.entity("wolf", {{"prey", "home"}, {"killtarget2", "gone"}});
    const EntityId den = maker.entity("den", {{"nickname", "home"}});
    const EntityId other = maker.entity("unknown", {{"targetname", "home"}});
    EXPECT_EQ(entityLinks(maker.level, load(kBestiary)),
              (std::vector<EntityLink>{
                  {wolf, den, "prey", "home"}, {wolf, other, "prey", "home"}, {wolf, {}, "killtarget2", "gone"}}));
}

TEST_F(Fgd, RealFilesLoadWhole) {
    REQUIRE_SHARED_FILES();
    for (const char* name : {"Quake.fgd", "Quoth2.fgd"}) {
        const std::filesystem::path file = sharedDir() / "data/maps/trenchbroom" / name;
        std::size_t declared = 0;
        std::istringstream lines(lowercase(must(readFile(file))));
        for (std::string line; std::getline(lines, line);) {
            declared += trimmed(line).starts_with("@pointclass") || trimmed(line).starts_with("@solidclass") ? 1 : 0;
        }
        const std::vector<EntityDefinition> classes = must(readFgd(file, warnings));
        EXPECT_EQ(classes.size(), declared);
        for (const Diagnostic& warning : warnings) {
            ADD_FAILURE() << describe(warning);
        }
        const auto health = std::ranges::find(classes, "item_health", &EntityDefinition::name);
        EXPECT_EQ(chooseModel(health->model, {{{"spawnflags", "2"}}}).path, "maps/b_bh100.bsp");
    }
}

} // namespace
} // namespace trichord::test

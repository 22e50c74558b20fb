#include "core/model/entity_classes.h"
#include "core/model/project.h"
#include "core/model/robot_row.h"
#include "core/model/ship_row.h"
#include "core/schema/describe.h"

#include <gtest/gtest.h>

namespace trichord {
namespace {

enum class Shape : std::uint8_t { Round, Square };

struct Part {
    static const Schema& schema() {
        static const Schema kSchema =
            describeStruct<Part>("part", "", {field<&Part::label>("label", {}), field<&Part::damage>("damage", {})});
        return kSchema;
    }
    std::string label = "new";
    Ref<DamageRow> damage;
    ValueRecord unknown;
};

struct Thing {
    static const Schema& schema() {
        static const Schema kSchema = describeStruct<Thing>(
            "thing", "",
            {field<&Thing::flag>("flag", {}), field<&Thing::count>("count", {.range = {0, 9}}),
             field<&Thing::fov>("fov", {.range = {-1, 1}, .hint = FieldHint::Cosine}), field<&Thing::at>("at", {}),
             field<&Thing::shape>("shape", {.choices = {"round", "square"}}), field<&Thing::main>("main", {}),
             field<&Thing::parts>("parts", {})});
        return kSchema;
    }
    bool flag = false;
    std::int64_t count = 3;
    double fov = 0.8;
    Vec3 at{1, 2, 3};
    Shape shape = Shape::Round;
    Part main;
    std::vector<Part> parts;
    ValueRecord unknown;
};

std::string errorOf(const Result<>& result) {
    return result ? "no error" : result.error().message;
}

TEST(Schema, TextReachesEveryTypeOfMember) {
    Thing thing;
    for (const auto& [path, text] : {std::pair{"flag", "Yes"},
                                     {"COUNT", " 7.0e0 "},
                                     {"fov", "60°"},
                                     {"at", "(4, 5, -6)"},
                                     {"shape", "Square"},
                                     {"main.label", "a, b"},
                                     {"parts", "((label=x), (damage=D))"},
                                     {"parts.0.damage", "E"}}) {
        ASSERT_EQ(errorOf(setField(Thing::schema(), &thing, path, text)), "no error");
    }
    EXPECT_TRUE(thing.flag);
    EXPECT_EQ(thing.count, 7);
    EXPECT_EQ(thing.fov, 0.5);
    EXPECT_EQ(thing.at, Vec3(4, 5, -6));
    EXPECT_EQ(thing.shape, Shape::Square);
    EXPECT_EQ(thing.main.label, "a, b");
    ASSERT_EQ(thing.parts.size(), 2U);
    EXPECT_EQ(thing.parts[0].damage.name, "E");
    EXPECT_EQ(thing.parts[1].label, "new");
    EXPECT_EQ(getField(Thing::schema(), &thing, "parts.1.damage"), Value("D"));
}

TEST(Schema, WhatIsShownReadsBackUnchanged) {
    Thing thing;
    thing.fov = 0.123456789012345;
    for (const char* label : {"", " padded ", "a,b", "(", "say \"hi\"", "x=y", "\"", "é"}) {
        thing.parts.push_back({label});
    }
    for (const Field& described : Thing::schema().fields) {
        const Value value = described.get(described, &thing);
        EXPECT_EQ(parseField(described, formatValue(value)), value) << formatValue(value);
        EXPECT_EQ(parseField(described, displayField(described, value)), value) << described.name;
    }
    EXPECT_EQ(displayField(*Thing::schema().find("fov"), 0.8), "0.8 (36.9°)");
    EXPECT_EQ(displayField(*Thing::schema().find("fov"), 0.996194698), "5° (0.9962)");
    EXPECT_EQ(parseField(*Thing::schema().find("fov"), "5° (0.9962)"), Value(0.996194698));
}

TEST(Schema, BadValuesAreNamedAndChangeNothing) {
    Thing thing;
    const ValueRecord before = toRecord(Thing::schema(), &thing);
    const auto set = [&](const char* path, const Value& value) {
        return errorOf(setField(Thing::schema(), &thing, path, value));
    };
    EXPECT_EQ(set("count", 12), "count: 12 is above the maximum of 9");
    EXPECT_EQ(set("count", "1,5"), "count: expected a number, found \"1,5\"");
    EXPECT_EQ(set("fov", 25), "fov: 25 is above the maximum of 1; for an angle, write 25deg");
    EXPECT_EQ(set("shape", "oval"), "shape: expected one of round, square, found \"oval\"");
    EXPECT_EQ(set("parts.2.label", "x"), "parts has no item 2: it has 0, counted from 0");
    EXPECT_EQ(set("main.size", 1), "no field \"size\" in part; there are label, damage");
    for (const auto& [path, text] : {std::pair{"count", "1.5"},
                                     {"fov", "nan"},
                                     {"fov", "200deg"},
                                     {"at", "1 2"},
                                     {"parts", "((label=x)"},
                                     {"flag", "maybe"},
                                     {"", "1"},
                                     {"flag.0", "1"}}) {
        EXPECT_NE(set(path, text), "no error") << text;
    }
    EXPECT_FALSE(applyRecord(Thing::schema(), &thing, {{"flag", true}, {"count", -1}}));
    EXPECT_EQ(toRecord(Thing::schema(), &thing), before);
}

TEST(Schema, UnknownFieldsSurviveEditsAtAnyDepth) {
    Thing thing;
    ASSERT_TRUE(
        applyRecord(Thing::schema(), &thing, {{"note", 1}, {"parts", ValueList{ValueRecord{{"tint", "red"}}}}}));
    ASSERT_TRUE(setField(Thing::schema(), &thing, "parts.0.label", "x"));
    EXPECT_EQ(toRecord(Thing::schema(), &thing).back(), (NamedValue{"note", 1}));
    EXPECT_EQ(thing.parts.at(0).unknown, (ValueRecord{{"tint", "red"}}));
}

TEST(Tables, AnEditCopiesOnlyItsRow) {
    const Tables& before = defaultTables();
    Tables after = before;
    ASSERT_TRUE(after.assign("ships.Phoenix.mass=24"));
    EXPECT_TRUE(after.sharesAllWith(before));
    ASSERT_TRUE(after.assign("ships.phoenix.mass = 50"));
    EXPECT_EQ(after.find<ShipRow>("Phoenix")->mass, 50);
    EXPECT_EQ(before.find<ShipRow>("Phoenix")->mass, 24);
    EXPECT_EQ(after.find<ShipRow>("Pyro-GL"), before.find<ShipRow>("Pyro-GL"));
    EXPECT_TRUE(after.table("robots")->sharesAllWith(*before.table("robots")));
}

TEST(Tables, AssignmentsTakeDottedNamesAndPaths) {
    Tables tables = defaultTables();
    ASSERT_TRUE(tables.table("launchers")->add({{"Name", "Mk 1.5"}, {"modes", "((projectile=Homing))"}}));
    ASSERT_TRUE(tables.assign("launchers.Mk 1.5.modes.0.reload_time=40"));
    EXPECT_EQ(tables.find<LauncherRow>("Mk 1.5")->modes.at(0).reloadTime, 40);
    EXPECT_EQ(errorOf(tables.assign("robots.Ogre.size=1")),
              "no row \"Ogre\" in robots; it has Drone, Hulk, Scout, Guard, Turret, Sniper, Brawler, Bomber");
    EXPECT_EQ(errorOf(tables.assign("robots.Hulk.Name=drone")), "robots already has a row named \"drone\"");
    EXPECT_TRUE(tables.find<RobotRow>(" drone "));
    EXPECT_FALSE(tables.assign("robots.size=1"));
    EXPECT_FALSE(tables.assign("boats.A.size=1"));
}

TEST(Tables, RenamingFollowsReferencesAndDeletingLeavesThemDangling) {
    Tables tables = defaultTables();
    EXPECT_TRUE(validate(tables).empty());
    ASSERT_TRUE(tables.set("projectiles", "Homing", "Name", "Seeker"));
    EXPECT_EQ(tables.find<LauncherRow>("Missile Rack")->modes[0].projectile.name, "Seeker");
    EXPECT_TRUE(validate(tables).empty());
    tables.table("projectiles")->erase(0);
    const auto problems = validate(tables);
    ASSERT_EQ(problems.size(), 1U);
    EXPECT_EQ(problems[0].row, "Missile Rack");
    EXPECT_EQ(problems[0].path, "modes.0.projectile");
}

TEST(EntityClasses, KeysAreTypedAndValidated) {
    const Field& order = *findEntityClass("csg_brush")->find("order");
    Entity entity;
    EXPECT_EQ(entityValue(entity, order), Value(0));
    ASSERT_TRUE(setEntityValue(entity, order, "3.0"));
    EXPECT_EQ(entity.get("order"), "3");
    EXPECT_FALSE(setEntityValue(entity, order, "late"));

    Project project;
    project.level.add(Entity{{{"classname", "robot"}, {"robot", "Ogre"}}, {.line = 12}});
    const Diagnostics diagnostics = validate(project);
    ASSERT_EQ(diagnostics.size(), 1U);
    EXPECT_EQ(diagnostics[0].place.line, 12);
    EXPECT_EQ(diagnostics[0].message,
              "robot: no row \"Ogre\" in robots; it has Drone, Hulk, Scout, Guard, Turret, Sniper, Brawler, Bomber");
}

} // namespace
} // namespace trichord

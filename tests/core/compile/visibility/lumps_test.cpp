#include "core/compile/zones/zone_sight.h"
#include "importers/bsp/bsp_writer.h"
#include "tests/core/compile/visibility/tunnels.h"

#include <gtest/gtest.h>

#include <cstring>

namespace trichord::test {
namespace {

struct Reader {
    std::string bytes(std::size_t count) { return file.substr(std::exchange(at, at + count), count); }

    template <typename T = std::int32_t>
    T next() {
        T value{};
        bytes(sizeof value).copy(static_cast<char*>(static_cast<void*>(&value)), sizeof value);
        return value;
    }
    Vec3 vector() { return {next<float>(), next<float>(), next<float>()}; }

    /// Where the lump starts and ends.
    std::pair<std::size_t, std::size_t> lump(std::size_t number) {
        at = 4 + 8 * number;
        const std::size_t start = next();
        return {start, start + next()};
    }

    std::string file;
    std::size_t at = 0;
};

bool hasByteBit(const std::string& row, std::size_t bit) {
    return (row.at(bit / 8) >> bit % 8 & 1) != 0;
}

TEST(VisibilityLump, UnpacksToTheSetsWithRunsOfMoreThan255Zeros) {
    LevelMaker maker = roomsWithWindows({32, 160, 32, 160, 32});
    const EntityId detail = maker.entity("func_detail");
    for (int speck = 0; speck < 900; ++speck) {
        const Vec3 corner(8 + speck % 10 * 24, 8 + speck / 10 % 10 * 24, 20 + (speck - speck % 100) / 4);
        maker.box({corner, corner + 4.0 + speck % 7 * 1.0}, "wall", detail);
    }
    maker.box({{288, 0, 0}, {544, 256, 16}}, "*water");
    const CompiledLevel level = maker.compile();
    const Visibility visibility = computeVisibility(level).value();
    const std::size_t count = level.models[0].leafs.count;
    ASSERT_GT(count, 8U * 300);

    Reader in{formatBsp(level, {}, BspFormat::Bsp29, {.visibility = &visibility})};
    const std::size_t rows = in.lump(4).first;
    const std::size_t leafs = in.lump(10).first;
    std::map<std::int32_t, std::int32_t> offsets;
    for (std::size_t leaf = 1; leaf <= count; ++leaf) {
        const std::int32_t cluster = level.leafs[leaf].cluster;
        in.at = leafs + 28 * leaf + 24;
        ASSERT_EQ(in.next<AmbientLevels>(), visibility.ambience[cluster]);
        in.at = leafs + 28 * leaf + 4;
        const std::int32_t offset = in.next();
        if (const auto [earlier, first] = offsets.emplace(cluster, offset); !first) {
            ASSERT_EQ(earlier->second, offset);
            continue;
        }
        std::string row;
        for (in.at = rows + offset; row.size() * 8 < count;) {
            const char byte = in.next<char>();
            row.append(byte == 0 ? in.next<std::uint8_t>() : 1, byte);
        }
        ASSERT_EQ(row.size(), (count + 7) / 8);
        for (std::size_t other = 1; other <= count; ++other) {
            ASSERT_EQ(hasByteBit(row, other - 1), visibility.sees(cluster, level.leafs[other].cluster));
        }
    }
}

TEST(ZoneLump, ReadsBackByItsDocumentedLayout) {
    LevelMaker maker = uBend();
    EXPECT_EQ(formatBsp(maker.compile(), {}, BspFormat::Bsp29).find("BSPX"), std::string::npos);
    maker.box({{1056, 192, 0}, {1064, 256, 128}}, "zoneportal");
    maker.box({{1056, 320, 0}, {1064, 384, 128}}, "zoneportal");
    maker.point("zone_info", kBend, {{"name", "Bend\xC3\xA9"}, {"outdoor", "1"}, {"wind", "0.5 -2 3"}});
    const CompiledLevel level = maker.compile();
    const Zones zones = findZones(level);

    Reader in{formatBsp(level, {}, BspFormat::Bsp29)};
    std::size_t end = 0;
    for (std::size_t lump = 0; lump < 15; ++lump) {
        end = std::max(end, in.lump(lump).second);
    }
    in.at = (end + 3) / 4 * 4;
    ASSERT_EQ(in.bytes(4), "BSPX");
    ASSERT_EQ(in.next(), 1);
    ASSERT_STREQ(in.bytes(24).c_str(), "TRICHORD_ZONES");
    const std::size_t start = in.next();
    const std::size_t size = in.next();

    in.at = start;
    ASSERT_EQ(in.next(), 1);
    ASSERT_EQ(in.next(), 3);
    ASSERT_EQ(in.next<std::uint32_t>(), zones.portals.size());
    ASSERT_EQ(in.next<std::uint32_t>(), level.models[0].leafs.count);
    for (const Zone& zone : zones.all) {
        EXPECT_EQ(in.next(), zone.outdoor ? 1 : 0);
        EXPECT_EQ(in.vector(), zone.wind);
        EXPECT_EQ(in.bytes(in.next()), zone.name);
        in.at = (in.at + 3) / 4 * 4;
    }
    for (const ZonePortal& portal : zones.portals) {
        ZonePortal read{{in.next(), in.next()}};
        std::generate_n(std::back_inserter(read.corners), in.next(), [&] { return in.vector(); });
        EXPECT_TRUE(read == portal);
    }
    for (const CompiledLeaf& leaf : level.models[0].leafs.of(level.leafs)) {
        EXPECT_EQ(in.next(), zones.of(leaf));
    }
    const std::int32_t bend = zones.at(level, kBend);
    for (std::int32_t zone = 0; zone < 3; ++zone) {
        EXPECT_EQ(in.next<std::uint8_t>(), zone == bend ? 7 : 1 << zone | 1 << bend);
    }
    EXPECT_EQ(in.at, start + size);
}

} // namespace
} // namespace trichord::test

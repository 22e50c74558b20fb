#include "core/base/id.h"
#include "core/base/persistent_map.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace trichord {
namespace {

using Key = Id<struct TestTag>;
using Map = PersistentMap<Key, int>;
using Plain = std::map<std::uint32_t, int>;

Plain contents(const Map& map) {
    Plain plain;
    map.forEach([&](Key key, const int& value) { plain[key.value] = value; });
    return plain;
}

TEST(PersistentMap, EverySnapshotKeepsItsContentsAndDiffsTurnOneIntoAnother) {
    std::mt19937 random(1);
    std::vector<std::pair<Map, Plain>> history(1);
    for (int step = 0; step < 400; ++step) {
        auto [map, plain] = history.back();
        const Key key{static_cast<std::uint32_t>(random() >> (step < 300 ? 26 : random() % 32))};
        if (random() % 3 == 0) {
            map.erase(key);
            plain.erase(key.value);
        } else {
            map.set(key, step);
            plain[key.value] = step;
        }
        history.emplace_back(map, plain);
    }
    for (const auto& [map, plain] : history) {
        EXPECT_EQ(contents(map), plain);
        EXPECT_EQ(map.size(), plain.size());
        auto other = history[random() % history.size()];
        Map::diff(other.first, map, [&](Key key, const int* before, const int* after) {
            EXPECT_EQ(before, other.first.find(key));
            EXPECT_NE(before, after);
            other.second.erase(key.value);
            if (after != nullptr) {
                other.second[key.value] = *after;
            }
        });
        EXPECT_EQ(other.second, plain);
    }
}

} // namespace
} // namespace trichord

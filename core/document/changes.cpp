#include "core/document/changes.h"

#include "core/model/project_settings.h"
#include "core/terrain/landscapes.h"

namespace trichord {
namespace {

bool same(const Entity& a, const Entity& b) {
    return a.properties == b.properties;
}

bool same(const Brush& a, const Brush& b) {
    return a.owner == b.owner && a.faces == b.faces;
}

bool same(const Table& a, const Table& b) {
    if (a.sharesAllWith(b)) {
        return true;
    }
    bool equal = a.size() == b.size();
    for (std::size_t row = 0; equal && row < a.size(); ++row) {
        equal = a.rows()[row] == b.rows()[row] || a.record(row) == b.record(row);
    }
    return equal;
}

bool same(const ProjectSettings& a, const ProjectSettings& b) {
    return &a == &b || toRecord(ProjectSettings::schema(), &a) == toRecord(ProjectSettings::schema(), &b);
}

template <typename Key, typename Object>
std::vector<Key> changedKeys(const PersistentMap<Key, Object>& before, const PersistentMap<Key, Object>& after) {
    std::vector<Key> keys;
    PersistentMap<Key, Object>::diff(before, after, [&](Key key, const Object* old, const Object* current) {
        if (old == nullptr || current == nullptr || !same(*old, *current)) {
            keys.push_back(key);
        }
    });
    return keys;
}

} // namespace

ChangeSet changesBetween(const Project& before, const Project& after) {
    ChangeSet changes{.entities = changedKeys(before.level.entities, after.level.entities),
                      .brushes = changedKeys(before.level.brushes, after.level.brushes),
                      .settings = !same(*before.settings, *after.settings),
                      .landscapes = changedLandscapes(before.level, after.level)};
    for (const Table& table : after.tables.all()) {
        const Table* old = before.tables.table(table.name());
        if (old == nullptr || !same(*old, table)) {
            changes.tables.push_back(table.name());
        }
    }
    for (const Table& table : before.tables.all()) {
        if (after.tables.table(table.name()) == nullptr) {
            changes.tables.push_back(table.name());
        }
    }
    return changes;
}

} // namespace trichord

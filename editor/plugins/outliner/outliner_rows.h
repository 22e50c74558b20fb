#pragma once

#include "core/authoring/edit_scope.h"

#include <QString>

// What the Outliner's rows stand for, where they go and how they read.
namespace trichord {

enum class OutlinerView : std::uint8_t { Layers, CsgOrder };

/// Names a row in a way that survives edits.
struct RowKey {
    /// A folder holds a layer's or a group's own brushes. With no id, it stands for all the brushes that have no order.
    enum class Kind : std::uint8_t { Root, Entity, Brush, Folder };

    Kind kind = Kind::Root;
    std::uint32_t id = 0;

    [[nodiscard]] static RowKey of(const ObjectRef& object) {
        return object.brush ? RowKey{Kind::Brush, object.brush.value} : RowKey{Kind::Entity, object.entity.value};
    }
    /// Empty for a folder.
    [[nodiscard]] ObjectRef object() const {
        return {EntityId{kind == Kind::Entity ? id : 0}, BrushId{kind == Kind::Brush ? id : 0}};
    }
    auto operator<=>(const RowKey&) const = default;
};

struct RowPlace {
    RowKey parent;
    /// Siblings ascend by this, and then by key.
    double rank = 0;

    bool operator==(const RowPlace&) const = default;
};

/// Nothing for a row that the view or the level lacks.
[[nodiscard]] std::optional<RowPlace> placeOfRow(const Level& level, OutlinerView view, RowKey key);
/// In lower case.
[[nodiscard]] std::string searchTextOfRow(const Level& level, RowKey key);

[[nodiscard]] QString nameOfRow(const Level& level, OutlinerView view, RowKey key);
[[nodiscard]] QString detailOfRow(const Level& level, OutlinerView view, RowKey key);
[[nodiscard]] QString iconOfRow(const Level& level, RowKey key);

/// A layer, or the worldspawn.
[[nodiscard]] bool isLayerRow(const Level& level, RowKey key);

} // namespace trichord

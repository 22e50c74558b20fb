#pragma once

#include "core/base/function_ref.h"
#include "core/base/result.h"
#include "core/schema/value.h"

#include <limits>
#include <memory>

namespace trichord {

/// A conforming `Value` holds, in this order: bool, int64, double, string, Vec3, the choice's name, the row's name
/// (empty for none), a ValueList and a ValueRecord.
enum class FieldType : std::uint8_t { Bool, Integer, Number, Text, Vector, Enum, Reference, List, Struct };

enum class FieldHint : std::uint8_t {
    None,
    /// The cosine of an angle. `parseField` also takes "25°" and "25 deg", and `displayField` shows the angle.
    Cosine,
    /// Red, green and blue.
    Color,
    Path,
    /// The path of a model file.
    Model,
    /// 65536 to a turn, or a rate of those. Shown with its degrees, and "90°" or "90 deg" is taken.
    BinaryAngle,
    /// Degrees in 16.16 fixed point, as Doom's code pointers take them. Shown and taken like a binary angle.
    FixedDegrees,
    /// These three are in the field's `units`, and cells show level units as well.
    Distance,
    /// For each second.
    Speed,
    /// For each of Doom's tics or Forsaken's ticks.
    SpeedPerStep,
};

/// Whose lengths a field is in. The rules `descent_scale`, `quake3_scale`, `doom_scale` and `forsaken_scale` convert.
enum class UnitSystem : std::uint8_t { Descent, Quake3, Doom, Forsaken, Level, PerRow };

/// For a vector, the range of each component.
struct Range {
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
};

/// What a person needs to know about a field. On a list, it describes the elements too.
struct FieldInfo {
    std::string unit;
    Range range;
    std::string help;
    /// Where the default comes from.
    std::string source = "Our choice";
    FieldHint hint = FieldHint::None;
    /// An enum's names, in the order of its enumerators. For text, mere suggestions.
    std::vector<std::string> choices;
    /// Its category in Details and its group of columns. Empty means that of the field before it.
    std::string group;
    UnitSystem units = UnitSystem::Descent;
};

struct Schema;

struct Field : FieldInfo {
    std::string name;
    FieldType type = FieldType::Text;
    Value defaultValue;
    /// The table that a reference points into.
    std::string table;
    std::shared_ptr<const Field> element;
    const Schema* nested = nullptr;

    /// Access to the struct's member; null for list elements and entity keys. `set` needs a conforming value.
    Value (*get)(const Field& field, const void* object) = nullptr;
    void (*set)(const Field& field, void* object, const Value& value) = nullptr;
};

struct Schema {
    std::string name;
    std::string help;
    std::vector<Field> fields;
    /// The struct's store of fields that we do not know; null for entity classes.
    const ValueRecord& (*getUnknown)(const void* object) = nullptr;
    void (*setUnknown)(void* object, const ValueRecord& unknown) = nullptr;

    /// Ignores case. Null when absent.
    [[nodiscard]] const Field* find(std::string_view fieldName) const;
};

/// Names a row in the table of `RowType`; empty for none.
template <typename RowType>
struct Ref {
    std::string name;

    bool operator==(const Ref&) const = default;
};

// Values. Errors begin with the field's path ("modes.0.reload_time: ...") and have no place.

/// Converts to what the field holds, or refuses a wrong type or a number out of range. It takes what files hold: 3 for
/// 3.0, a list of three numbers for a vector, text for anything, null for the default. A struct gets its defaults
/// for omitted fields and keeps unknown ones.
[[nodiscard]] Result<Value> conform(const Field& field, const Value& value);

/// Reads what `formatValue` and `displayField` write, and conforms it.
[[nodiscard]] Result<Value> parseField(const Field& field, std::string_view text);

/// `formatValue`, except that cosines and other games' angles show their degrees too: "0.8 (36.9°)".
[[nodiscard]] std::string displayField(const Field& field, const Value& value);

[[nodiscard]] double cosineToDegrees(double cosine);

// Objects, which must be of the schema's struct. A path is a field's name, or names and list indices joined by dots.

/// Every field in the schema's order, then the unknown ones.
[[nodiscard]] ValueRecord toRecord(const Schema& schema, const void* object);

/// Sets the fields that the record has and keeps the ones that the schema lacks. On failure nothing changes.
[[nodiscard]] Result<> applyRecord(const Schema& schema, void* object, const ValueRecord& record);

[[nodiscard]] Result<const Field*> fieldAt(const Schema& schema, std::string_view path);
[[nodiscard]] Result<Value> getField(const Schema& schema, const void* object, std::string_view path);
/// Conforms the value first, so text is parsed. On failure nothing changes.
[[nodiscard]] Result<> setField(const Schema& schema, void* object, std::string_view path, const Value& value);

/// Visits each reference that names a row, however deeply nested; the visitor may change the name.
using ReferenceVisitor = FunctionRef<void(const std::string& path, const std::string& table, std::string& row)>;
void visitReferences(const Schema& schema, ValueRecord& record, ReferenceVisitor visit);
void visitReferences(const Field& field, Value& value, ReferenceVisitor visit);
[[nodiscard]] bool holdsReferences(const Field& field);

} // namespace trichord

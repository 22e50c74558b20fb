#include "core/document/model_edits.h"

#include "core/base/text.h"
#include "core/model/prop.h"

namespace trichord {

Result<EntityId> addProp(Level& level, std::string_view model, const Vec3& origin) {
    return addEntity(level, Prop::kClassname, origin).and_then([&](EntityId id) {
        return setProperty(level, id, "model", model).map([id] { return id; });
    });
}

Result<> paintModelPart(Project& project, std::string_view table, std::string_view row, const std::string& part,
                        const Vec3& color) {
    const Table::RowPointer found = project.tables.findRow(table, row);
    if (!found) {
        return fail(describeMissingRow(project.tables, table, row));
    }
    return getField(project.tables.table(table)->schema(), found.get(), "model.parts").and_then([&](const Value& old) {
        ValueList parts = old.as<ValueList>();
        std::erase_if(parts, [&](const Value& each) {
            return equalsIgnoringCase(findMember(each.as<ValueRecord>(), "part")->as<std::string>(), part);
        });
        parts.emplace_back(ValueRecord{{"part", part}, {"color", color}});
        return project.tables.set(table, row, "model.parts", parts);
    });
}

} // namespace trichord

#include "importers/project/project_json.h"

#include "core/base/text.h"
#include "core/model/project_settings.h"
#include "importers/paths/file_finder.h"
#include "importers/tables/table_json.h"
#include "importers/text/encoding.h"

#include <algorithm>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr int kVersion = 1;
constexpr const char* kRemovedRows = "removed_rows";

bool isListOfNames(const NamedValue& member) {
    const auto* list = member.value.getIf<ValueList>();
    return list != nullptr &&
           std::ranges::all_of(*list, [](const Value& name) { return name.getIf<std::string>() != nullptr; });
}

/// `updatedRecord` at every depth, since a struct's omitted fields take their defaults.
ValueRecord updatedTree(const Value* written, ValueRecord current, ValueRecord defaults) {
    const ValueRecord none;
    const ValueRecord& old =
        written != nullptr && written->getIf<ValueRecord>() != nullptr ? written->as<ValueRecord>() : none;
    for (NamedValue& member : current) {
        const auto omitted = std::ranges::find(defaults, member.name, &NamedValue::name);
        if (omitted != defaults.end() && omitted->value.getIf<ValueRecord>() != nullptr) {
            member.value = updatedTree(findMember(old, member.name), member.value.as<ValueRecord>(),
                                       omitted->value.as<ValueRecord>());
            omitted->value = none;
        }
    }
    return updatedRecord(old, current, defaults);
}

} // namespace

std::optional<fs::path> findProjectFile(const fs::path& file) {
    for (const fs::path& folder : foldersAbove(file, std::numeric_limits<std::size_t>::max())) {
        if (isFile(folder / kProjectFileName)) {
            return folder / kProjectFileName;
        }
    }
    return std::nullopt;
}

Result<ProjectFile> readProjectFile(const fs::path& path, Diagnostics& diagnostics) {
    const Result<JsonDocument> document = readJson(path);
    const Result<> readable =
        document.and_then([](const JsonDocument& read) { return checkVersion(read, "project", kVersion); });
    if (!readable) {
        return fail(readable.error());
    }
    ProjectFile file;
    file.settings.folder = foldersAbove(path, 1).at(0).string();
    ValueRecord record = document->root.as<ValueRecord>();
    if (const Value* removed = findMember(record, kRemovedRows)) {
        const auto* lists = removed->getIf<ValueRecord>();
        if (lists == nullptr || !std::ranges::all_of(*lists, isListOfNames)) {
            return fail(R"(removed_rows: expected a list of names for each table, as in {"ships": ["Phoenix"]})",
                        document->placeOf(kRemovedRows));
        }
        file.removedRows = *lists;
    }
    std::erase_if(record, [](const NamedValue& member) {
        return equalsIgnoringCase(member.name, "version") || equalsIgnoringCase(member.name, kRemovedRows);
    });
    if (const Result<> applied = applyRecord(ProjectSettings::schema(), &file.settings, record); !applied) {
        return fail(document->locate(applied.error()));
    }
    warnOfUnknownFields(ProjectSettings::schema(), record, *document, "", "", diagnostics);
    return file;
}

std::string formatProjectFile(const ProjectFile& file, const fs::path& path) {
    const JsonDocument old = readJson(path).value_or(JsonDocument());
    ValueRecord record = toRecord(ProjectSettings::schema(), &file.settings);
    record.insert(record.begin(), {"version", kVersion});
    if (!file.removedRows.empty()) {
        record.push_back({kRemovedRows, file.removedRows});
    }
    const ProjectSettings defaults;
    record = updatedTree(&old.root, std::move(record), toRecord(ProjectSettings::schema(), &defaults));
    return encodeText(formatJson(record, old.lineEnd), old.encoding);
}

} // namespace trichord

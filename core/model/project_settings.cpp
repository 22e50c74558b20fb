#include "core/model/project_settings.h"

#include "core/schema/describe.h"

namespace trichord {
namespace {

FieldInfo pathInfo(std::string help) {
    return {.help = std::move(help), .hint = FieldHint::Path};
}

} // namespace

const Schema& ProjectSettings::schema() {
    using S = ProjectSettings;
    static const Schema kSchema = describeStruct<S>(
        "project", "A project's files and rules. Paths are relative to the project's folder.",
        {
            field<&S::level>("level", pathInfo("The level that opens with the project.")),
            field<&S::tableFiles>("tables", pathInfo("Table files. A file's name says which table it holds.")),
            field<&S::texturePaths>("texture_paths", pathInfo("WAD files, and folders to search for them.")),
            field<&S::fgdPaths>("fgd_paths", pathInfo("Entity definition files.")),
            field<&S::palette>("palette", pathInfo("A game's palette, to use in place of ours.")),
            field<&S::rules>("rules", {.help = "How levels and tables are played."}),
        });
    return kSchema;
}

} // namespace trichord

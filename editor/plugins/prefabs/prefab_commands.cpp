#include "editor/plugins/prefabs/prefab_commands.h"

#include "importers/paths/file_finder.h"
#include "importers/project/project_levels.h"

#include <QInputDialog>
#include <QMessageBox>

namespace trichord {

std::filesystem::path prefabFolderOf(const EditorContext& context) {
    const std::filesystem::path home = homeFolderOf(context.workspace.project());
    return home.empty() ? home : home / kPrefabsFolder;
}

std::filesystem::path saveSelectionAsPrefab(EditorContext& context) {
    const Workspace& workspace = context.workspace;
    const std::set<EntityId>& chosen = workspace.selection().entities;
    const QString suggestion =
        chosen.size() == 1 ? toQString(workspace.level().entities.find(*chosen.begin())->get("_tb_name")) : QString();
    bool accepted = false;
    const QString name =
        QInputDialog::getText(context.window, "Save as Prefab", "Name:", QLineEdit::Normal, suggestion, &accepted);
    if (!accepted) {
        return {};
    }
    const Result<std::filesystem::path> file = mapFileNamed(prefabFolderOf(context), name.toStdString());
    if (file && isFile(*file) &&
        QMessageBox::question(context.window, "Save as Prefab", "There is a prefab of that name. Replace it?") !=
            QMessageBox::Yes) {
        return {};
    }
    const Result<> saved =
        file.and_then([&](const auto& path) { return savePrefab(workspace.level(), workspace.selection(), path); });
    if (!saved) {
        context.log.add("Prefabs", {saved.error()});
        return {};
    }
    context.log.add("Prefabs", Severity::Info, "Saved " + file->string());
    return *file;
}

PrefabPlace prefabPlaceAt(const EditorContext& context, const PanePointer& pointer) {
    const DropPlace place = context.editing.placeAt(pointer);
    return PrefabPlace{place.point, place.normal, std::max(context.editing.grid(), 1.0),
                       context.editing.scope().container(context.workspace.level())};
}

void addPrefab(EditorContext& context, const std::filesystem::path& file, const PrefabPlace& place) {
    Workspace& workspace = context.workspace;
    Diagnostics diagnostics;
    Selection placed;
    const Result<> done = workspace.document().edit("Place " + file.stem().string(), [&](Project& draft) {
        return placePrefab(draft.level, file, place, diagnostics).map([&](Selection made) {
            placed = std::move(made);
        });
    });
    if (done) {
        workspace.select(std::move(placed));
    } else {
        diagnostics.push_back(done.error());
    }
    context.log.add("Prefabs", diagnostics);
}

} // namespace trichord

#include "editor/plugins/prefabs/prefab_commands.h"

#include "core/authoring/selecting.h"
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

std::optional<PrefabPlace> prefabPlaceAt(const EditorContext& context, std::optional<QPoint> global) {
    const Workspace& workspace = context.workspace;
    const QWidget* view = context.view.widget;
    const QPoint at = view == nullptr ? QPoint() : (global ? view->mapFromGlobal(*global) : view->rect().center());
    if (view == nullptr || !view->rect().contains(at)) {
        return std::nullopt;
    }
    const Camera& camera = context.view.camera();
    const PointerRay ray{camera.position, camera.directionAt({at.x(), at.y()}, context.view.size())};
    PickIndex index;
    index.update(workspace.level());
    const std::optional<ObjectHit> hit = pickNearest(index, {}, ray);
    return PrefabPlace{hit ? hit->point : ray.at(256), hit ? hit->normal : Vec3(0), 16};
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

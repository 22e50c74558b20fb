#include "editor/api/workspace.h"

#include "core/document/level_edits.h"
#include "core/document/table_edits.h"
#include "core/model/brush_geometry.h"
#include "core/model/project_settings.h"
#include "importers/project/project_io.h"
#include "importers/wad/texture_loader.h"
#include "importers/wad/wad_paths.h"

namespace trichord {

Box brushBounds(const Brush& brush) {
    Box bounds;
    for (const std::vector<Vec3>& polygon : brushPolygons(brush)) {
        bounds.add(boundsOf(polygon));
    }
    return bounds;
}

Workspace::Workspace(CoreContext& core) : m_core(core) {
    m_document.setListener([this](const ChangeSet& changes) { follow(changes); });
}

std::string Workspace::title() const {
    const std::filesystem::path file = level().file.empty() ? project().settings->folder : level().file;
    return file.empty() ? "Untitled" : file.filename().string();
}

Result<> Workspace::open(const std::filesystem::path& path, Diagnostics& diagnostics) {
    return openProject(path, m_core.formats(), diagnostics).map([&](Project project) {
        select({});
        m_opening = true;
        m_document.reset(std::move(project));
        m_opening = false;
        m_markers = markersOf(level());
        loadLevelTextures(diagnostics);
        opened();
        changed();
    });
}

Result<Workspace::Files> Workspace::save(const std::filesystem::path& levelFile) {
    if (!levelFile.empty() && levelFile.parent_path() != std::filesystem::path(level().file).parent_path()) {
        const Result<> moved = m_document.edit("Move WAD paths", [&](Project& draft) -> Result<> {
            draft.level = withWadPathsFor(draft.level, levelFile);
            return {};
        });
        if (!moved) {
            return fail(moved.error());
        }
    }
    Project renamed = project();
    if (!levelFile.empty()) {
        renamed.level.file = levelFile.string();
    }
    return saveProject(renamed, m_document.saved(), m_core.formats()).map([&](Files files) {
        if (renamed.level.file != level().file) {
            m_document.setLevelFile(renamed.level.file);
        }
        m_document.markSaved();
        return files;
    });
}

Result<> Workspace::setCell(const RowAddress& row, const std::string& path, const Value& value) {
    const std::string name = tables().table(row.table)->rows()[row.index]->name;
    return m_document.edit("Set " + name + "." + path,
                           [&](Project& draft) { return trichord::setCell(draft, row.table, name, path, value); });
}

Result<> Workspace::editEntity(EntityId id, std::string label, FunctionRef<Result<>(Entity&)> change) {
    return m_document.edit(std::move(label), [&](Project& draft) -> Result<> {
        const Entity* before = draft.level.entities.find(id);
        if (before == nullptr) {
            return fail("the entity no longer exists");
        }
        Entity after = *before;
        Result<> result = change(after);
        for (const Property& property : after.properties) {
            if (result && std::ranges::find(before->properties, property) == before->properties.end()) {
                result = checkProperty(property.key, property.value);
            }
        }
        draft.level.entities.set(id, std::move(after));
        return result;
    });
}

void Workspace::select(Selection selection) {
    selection.prune(level());
    if (selection != m_selection || m_selectedRow) {
        m_selection = std::move(selection);
        m_selectedRow.reset();
        selectionChanged();
    }
}

void Workspace::selectRow(RowAddress row) {
    if (row != m_selectedRow) {
        m_selectedRow = std::move(row);
        selectionChanged();
    }
}

Box Workspace::selectionBounds() const {
    const Selection everything = withContents(level(), m_selection);
    Box bounds;
    for (const BrushId id : everything.brushes) {
        bounds.add(brushBounds(*level().brushes.find(id)));
    }
    for (const Marker& marker : m_markers) {
        if (everything.entities.contains(marker.entity)) {
            bounds.add(marker.bounds());
        }
    }
    return bounds;
}

void Workspace::follow(const ChangeSet& changes) {
    if (m_opening) {
        return;
    }
    // All derived state is brought up to date before anyone hears of any of it.
    const auto wasSelected = std::pair(m_selection, m_selectedRow);
    m_selection.prune(level());
    if (m_selectedRow && m_selectedRow->index >= tables().table(m_selectedRow->table)->size()) {
        m_selectedRow.reset();
    }
    if (changes.touchesLevel()) {
        m_markers = markersOf(level());
        if (textureSources() != m_textureSources) {
            Diagnostics diagnostics;
            loadLevelTextures(diagnostics);
            texturesReloaded(diagnostics);
        }
        levelChanged();
    }
    if (!changes.tables.empty() || changes.settings) {
        tablesChanged();
    }
    if (wasSelected != std::pair(m_selection, m_selectedRow)) {
        selectionChanged();
    }
    changed();
}

std::string Workspace::textureSources() const {
    const Entity* world = level().entities.find(level().worldspawn());
    return world != nullptr ? std::string(world->get("wad")).append(world->get("_wad")) : std::string();
}

void Workspace::loadLevelTextures(Diagnostics& diagnostics) {
    m_textureSources = textureSources();
    m_textures = std::make_shared<TextureSet>(loadTextures(level(), textureSearchOf(*project().settings), diagnostics));
}

} // namespace trichord

#include "editor/api/workspace.h"

#include "core/document/level_edits.h"
#include "core/document/table_edits.h"
#include "core/model/brush_geometry.h"
#include "core/model/project_settings.h"
#include "core/terrain/terrain.h"
#include "importers/landscape/level_landscapes.h"
#include "importers/project/project_io.h"
#include "importers/project/project_json.h"
#include "importers/wad/texture_loader.h"
#include "importers/wad/wad_paths.h"

#include <algorithm>

namespace trichord {
namespace {

std::vector<std::size_t> ascendingWith(std::vector<std::size_t> rows, std::size_t one, std::size_t end) {
    rows.push_back(one);
    std::erase_if(rows, [&](std::size_t row) { return row >= end; });
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

} // namespace

Box brushBounds(const Brush& brush) {
    Box bounds;
    for (const std::vector<Vec3>& polygon : brushPolygons(brush)) {
        bounds.add(boundsOf(polygon));
    }
    return bounds;
}

Workspace::Workspace(CoreContext& core) : m_core(core) {
    m_document.setListener([this](const ChangeSet& changes) { follow(changes); });
    m_document.setCompletion(
        [](const Project& before, Project& draft) { followLandscapeNames(before.level, draft.level); });
}

std::string Workspace::title() const {
    const std::filesystem::path file = level().file.empty() ? project().settings->folder : level().file;
    return file.empty() ? "Untitled" : file.filename().string();
}

Result<> Workspace::open(const std::filesystem::path& path, Diagnostics& diagnostics) {
    return openProject(path, m_core.formats(), diagnostics).map([&](Project project) {
        select({});
        const std::filesystem::path folder = project.settings->folder;
        m_projectFile = folder.empty() ? folder : folder / kProjectFileName;
        m_opening = true;
        m_document.reset(std::move(project));
        m_opening = false;
        m_markers = markersOf(level());
        m_markedBrushes = level().brushes;
        m_terrain = terrainOf(m_document.project());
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
    if (std::error_code absent; !levelFile.empty() && !std::filesystem::equivalent(levelFile, level().file, absent)) {
        const Result<> copied = m_document.edit("Copy landscapes", [&](Project& draft) -> Result<> {
            draft.level = withOwnLandscapes(draft.level, levelFile);
            return {};
        });
        if (!copied) {
            return fail(copied.error());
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
        for (const std::filesystem::path& file : files) {
            m_projectFile = file.filename() == kProjectFileName ? file : m_projectFile;
        }
        m_document.markSaved();
        return files;
    });
}

Result<> Workspace::setCell(const RowAddress& row, const std::string& path, const Value& value, std::string mergeKey) {
    const Table* table = tables().table(row.table);
    if (table == nullptr || row.index >= table->size()) {
        return fail("the row no longer exists");
    }
    const std::string name = table->rows()[row.index]->name;
    return m_document.edit(
        "Set " + name + "." + path,
        [&](Project& draft) { return trichord::setCell(draft, row.table, name, path, value); }, std::move(mergeKey));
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
        m_selectedRows.clear();
        selectionChanged();
    }
}

void Workspace::selectRow(RowAddress row, std::vector<std::size_t> others) {
    const Table* table = tables().table(row.table);
    if (table == nullptr || row.index >= table->size()) {
        return;
    }
    const std::vector<std::size_t> rows = ascendingWith(std::move(others), row.index, table->size());
    if (row != m_selectedRow || rows != m_selectedRows) {
        m_selectedTable = *table;
        m_selectedRow = std::move(row);
        m_selectedRows = rows;
        selectionChanged();
    }
}

/// Rows are followed by name when others come or go, and stay where they are when they are renamed.
void Workspace::followSelectedRows() {
    const Table* table = m_selectedRow ? tables().table(m_selectedRow->table) : nullptr;
    if (table == nullptr || table->size() == 0 || !m_selectedTable) {
        m_selectedRow.reset();
        m_selectedRows.clear();
        return;
    }
    const auto nowAt = [&](std::size_t row, std::size_t ifGone) {
        return table->indexOf(m_selectedTable->rows()[row]->name)
            .value_or(table->size() == m_selectedTable->size() ? row : ifGone);
    };
    m_selectedRow->index = nowAt(m_selectedRow->index, std::min(m_selectedRow->index, table->size() - 1));
    for (std::size_t& row : m_selectedRows) {
        row = nowAt(row, m_selectedRow->index);
    }
    m_selectedRows = ascendingWith(std::move(m_selectedRows), m_selectedRow->index, table->size());
    m_selectedTable = *table;
}

Box Workspace::selectionBounds() const {
    const Selection everything = withContents(level(), m_selection);
    Box bounds;
    for (const BrushId id : everything.brushes) {
        bounds.add(brushBounds(*level().brushes.find(id)));
    }
    for (const EntityId id : everything.entities) {
        if (const auto at = std::ranges::lower_bound(m_markers, id, {}, &Marker::entity);
            at != m_markers.end() && at->entity == id) {
            bounds.add(at->bounds());
        }
    }
    return bounds;
}

void Workspace::followMarkers(const ChangeSet& changes) {
    std::set<EntityId> touched(changes.entities.begin(), changes.entities.end());
    // An entity loses its marker with its first brush, and gets it back when its last one leaves.
    for (const BrushId id : changes.brushes) {
        for (const Brush* brush : {m_markedBrushes.find(id), level().brushes.find(id)}) {
            if (brush != nullptr) {
                touched.insert(brush->owner);
            }
        }
    }
    for (const EntityId id : touched) {
        updateMarker(m_markers, level(), id);
    }
    m_markedBrushes = level().brushes;
}

void Workspace::follow(const ChangeSet& changes) {
    if (m_opening) {
        return;
    }
    // All derived state is brought up to date before anyone hears of any of it.
    const auto wasSelected = std::tuple(m_selection, m_selectedRow, m_selectedRows);
    m_selection.prune(level());
    followSelectedRows();
    const bool otherTerrain = followTerrain(changes);
    if (followTextures(changes) || changes.touchesLevel()) {
        followMarkers(changes);
        levelChanged();
    }
    if (otherTerrain) {
        terrainChanged();
    }
    if (!changes.tables.empty() || changes.settings) {
        tablesChanged();
    }
    if (wasSelected != std::tuple(m_selection, m_selectedRow, m_selectedRows)) {
        selectionChanged();
    }
    changed();
}

bool Workspace::followTerrain(const ChangeSet& changes) {
    std::shared_ptr<const Terrain> terrain = m_terrain;
    if (!changes.entities.empty() || changes.settings) {
        terrain = terrainOf(project());
    } else if (terrain && !changes.landscapes.empty()) {
        terrain = terrain->withHeightsOf(level());
    }
    if (terrain == m_terrain || (terrain && m_terrain && *terrain == *m_terrain)) {
        return false;
    }
    m_terrain = std::move(terrain);
    return true;
}

std::string Workspace::textureSources() const {
    std::string sources = project().settings->palette;
    for (const std::string& path : project().settings->texturePaths) {
        sources += ';' + path;
    }
    const Entity* world = level().entities.find(level().worldspawn());
    return world != nullptr ? sources.append(world->get("wad")).append(world->get("_wad")) : sources;
}

void Workspace::loadLevelTextures(Diagnostics& diagnostics) {
    m_textureSources = textureSources();
    m_textureNames.clear();
    level().brushes.forEach([&](BrushId, const Brush& brush) {
        for (const BrushFace& face : brush.faces) {
            m_textureNames.insert(face.texture);
        }
    });
    m_textures = std::make_shared<TextureSet>(loadTextures(level(), textureSearchOf(*project().settings), diagnostics));
}

bool Workspace::followTextures(const ChangeSet& changes) {
    Diagnostics diagnostics;
    if (textureSources() != m_textureSources) {
        loadLevelTextures(diagnostics);
        texturesReloaded(diagnostics);
        return true;
    }
    // Only the textures that faces have just begun to use are read.
    Level newcomers = level();
    newcomers.brushes = {};
    for (const BrushId id : changes.brushes) {
        const Brush* brush = level().brushes.find(id);
        for (const BrushFace& face : brush != nullptr ? std::span(brush->faces) : std::span<const BrushFace>()) {
            if (m_textureNames.insert(face.texture).second) {
                newcomers.add(Brush{brush->owner, {face}});
            }
        }
    }
    if (!newcomers.brushes.empty()) {
        TextureSet more = loadTextures(newcomers, textureSearchOf(*project().settings), diagnostics);
        more.palette = m_textures->byName.empty() ? more.palette : m_textures->palette;
        if (!more.byName.empty()) {
            more.byName.insert(m_textures->byName.begin(), m_textures->byName.end());
            m_textures = std::make_shared<TextureSet>(std::move(more));
        }
    }
    return false;
}

} // namespace trichord

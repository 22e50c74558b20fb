#pragma once

#include "core/document/document.h"
#include "core/geometry/box.h"
#include "core/model/texture.h"
#include "editor/api/headless/core_context.h"
#include "editor/api/hierarchy.h"
#include "editor/render/markers.h"

namespace trichord {

class Terrain;

struct RowAddress {
    std::string table;
    /// An index, so that the address survives renaming.
    std::size_t index = 0;

    bool operator==(const RowAddress&) const = default;
};

/// The open project, its files, and what is selected in it.
class Workspace {
public:
    explicit Workspace(CoreContext& core);

    /// For edits, undo and redo. The signals below follow it.
    [[nodiscard]] Document& document() { return m_document; }
    [[nodiscard]] const Project& project() const { return m_document.project(); }
    [[nodiscard]] const Project& savedProject() const { return m_document.saved(); }
    [[nodiscard]] const Level& level() const { return project().level; }
    [[nodiscard]] const Tables& tables() const { return project().tables; }
    [[nodiscard]] const std::shared_ptr<const TextureSet>& textures() const { return m_textures; }
    [[nodiscard]] const std::vector<Marker>& markers() const { return m_markers; }
    /// Null for a level without terrain. Equal pointers mean equal terrain.
    [[nodiscard]] const std::shared_ptr<const Terrain>& terrain() const { return m_terrain; }

    /// Empty for a level that was opened alone, until saving its tables makes a project.
    [[nodiscard]] const std::filesystem::path& projectFile() const { return m_projectFile; }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] bool modified() const { return m_document.dirty(); }

    /// After an error nothing has changed.
    [[nodiscard]] Result<> open(const std::filesystem::path& path, Diagnostics& diagnostics);
    using Files = std::vector<std::filesystem::path>;
    /// Writes what has changed, and returns the files. With a `levelFile`, the level is saved there from now on.
    [[nodiscard]] Result<Files> save(const std::filesystem::path& levelFile = {});

    /// Each is one undo step. Text is parsed. Edits with the same `mergeKey` are one step until
    /// `document().endMerge()`.
    [[nodiscard]] Result<> setCell(const RowAddress& row, const std::string& path, const Value& value,
                                   std::string mergeKey = {});
    [[nodiscard]] Result<> editEntity(EntityId id, std::string label, FunctionRef<Result<>(Entity&)> change);

    /// Holds only objects that the level has.
    [[nodiscard]] const Selection& selection() const { return m_selection; }
    /// A table row, if one was chosen more recently than anything in the level.
    [[nodiscard]] const std::optional<RowAddress>& selectedRow() const { return m_selectedRow; }
    /// Indices into the table of `selectedRow`, ascending. It is among them.
    [[nodiscard]] const std::vector<std::size_t>& selectedRows() const { return m_selectedRows; }
    void select(Selection selection);
    void selectRow(RowAddress row, std::vector<std::size_t> others = {});
    [[nodiscard]] Box selectionBounds() const;

    /// Another project has replaced the last. `changed` follows, but `levelChanged` and `tablesChanged` do not.
    Signal<> opened;
    Signal<> levelChanged;
    /// `terrain` is another, though not by opening. Sculpting sends this and not `levelChanged`.
    Signal<> terrainChanged;
    /// The tables or the rules.
    Signal<> tablesChanged;
    /// The project, its history or its saved state.
    Signal<> changed;
    Signal<> selectionChanged;
    /// Textures were loaded again, after an edit, with these warnings.
    Signal<const Diagnostics&> texturesReloaded;

private:
    void follow(const ChangeSet& changes);
    void followSelectedRows();
    /// True if it is another.
    bool followTerrain(const ChangeSet& changes);
    void followMarkers(const ChangeSet& changes);
    [[nodiscard]] std::string textureSources() const;
    void loadLevelTextures(Diagnostics& diagnostics);
    /// True if it loaded them all again.
    bool followTextures(const ChangeSet& changes);

    CoreContext& m_core;
    Document m_document;
    std::filesystem::path m_projectFile;
    Selection m_selection;
    std::optional<RowAddress> m_selectedRow;
    std::vector<std::size_t> m_selectedRows;
    /// What the selected rows' indices refer to.
    std::optional<Table> m_selectedTable;
    std::vector<Marker> m_markers;
    /// The brushes as they were when the markers were last brought up to date.
    PersistentMap<BrushId, Brush> m_markedBrushes;
    std::shared_ptr<const Terrain> m_terrain;
    std::shared_ptr<const TextureSet> m_textures = std::make_shared<TextureSet>();
    std::string m_textureSources;
    /// Those that have been looked for, as faces spell them.
    std::set<std::string> m_textureNames;
    bool m_opening = false;
};

/// Empty for a brush that encloses nothing.
[[nodiscard]] Box brushBounds(const Brush& brush);

} // namespace trichord

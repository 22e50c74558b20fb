#pragma once

#include "core/terrain/sculpt.h"
#include "core/terrain/terrain.h"
#include "editor/api/editor_context.h"

namespace trichord {

struct SculptFunction {
    SculptOperation operation;
    const char* id;
    const char* text;
    Qt::Key key;
    const char* help;
};

/// The first six have Dark Mesa's keys.
inline constexpr std::array<SculptFunction, 8> kSculptFunctions{{
    {SculptOperation::Raise, "raise", "Raise", Qt::Key_I, "Raise the ground, or with Shift lower it"},
    {SculptOperation::Lower, "lower", "Lower", Qt::Key_M, "Lower the ground, or with Shift raise it"},
    {SculptOperation::Smooth, "smooth", "Smooth", Qt::Key_S, "Average each point with its eight neighbours"},
    {SculptOperation::Contour, "contour", "Contour", Qt::Key_C, "Level the ground; Ctrl+click picks the height"},
    {SculptOperation::Highest, "highest", "Highest", Qt::Key_H, "Raise the ground to the ceiling"},
    {SculptOperation::Random, "random", "Random", Qt::Key_R, "Give each point a random height"},
    {SculptOperation::PlantTrees, "plant", "Plant", Qt::Key_T, "Paint trees, or with Shift clear them"},
    {SculptOperation::ClearTrees, "clear", "Clear", Qt::Key_E, "Clear trees, or with Shift paint them"},
}};

inline constexpr const char* kLandscapeMode = "landscape";
inline constexpr double kWidestBrush = 100'000;

/// Landscape mode's brush and its stroke, which the panes and the height map share. Places are in level units.
class LandscapeTool {
public:
    explicit LandscapeTool(EditorContext& editor);

    [[nodiscard]] bool active() const;
    [[nodiscard]] const SculptBrush& brush() const { return m_brush; }
    void setBrush(const SculptBrush& brush);
    [[nodiscard]] bool showsPoints() const { return m_showsPoints; }
    void togglePoints();
    /// Saves the level, and with it the landscapes.
    void write();

    /// The one on the height map. Null if the level has none. Valid until the next edit.
    [[nodiscard]] const TerrainPatch* current() const;
    void choose(EntityId entity);
    /// Turns the panes to it.
    void frame(const Box& bounds);

    struct Cursor {
        /// Valid until the next edit.
        const TerrainPatch* patch = nullptr;
        /// Where the brush would act, in grid steps.
        Vec2 grid{0};
    };
    [[nodiscard]] std::optional<Cursor> cursor() const;
    /// Moves the cursor, and continues the stroke if there is one. With no entity, it is on the highest patch there.
    void pointAt(const std::optional<Vec2>& place, EntityId entity = {});
    /// Begins a stroke at the cursor.
    void press(Qt::KeyboardModifiers modifiers);
    void release();
    void cancel();
    [[nodiscard]] bool stroking() const { return m_stroke != nullptr; }

    /// These return whether they used the event.
    bool handleKey(QEvent& event);
    bool handlePane(QEvent& event);

    EditorContext& context;
    /// The brush, the choice of landscape or the terrain.
    Signal<> changed;
    Signal<> cursorMoved;
    /// The contour level is to be typed.
    Signal<> contourWanted;

private:
    struct Stroke {
        Transaction transaction;
        SculptStroke sculpt;
        TerrainPatch patch;
        /// The pointer is traced against this, so that ground that rises under it does not move it.
        std::shared_ptr<const Terrain> terrainBefore;
    };

    [[nodiscard]] const TerrainPatch* patchOf(EntityId entity) const;
    [[nodiscard]] std::optional<Vec2> placeUnder(const PanePointer& pointer) const;
    [[nodiscard]] std::function<void()> commandFor(int key);
    /// A share of the way to the ground under the pointer, since the usual step is lost on a landscape.
    bool zoom(const QWheelEvent& wheel);
    void resize(int direction);
    void continueStroke();

    SculptBrush m_brush{.radius = 1500};
    bool m_showsPoints = true;
    EntityId m_current;
    std::optional<Vec2> m_place;
    EntityId m_pointedAt;
    std::unique_ptr<Stroke> m_stroke;
    std::vector<Registration> m_connections;
};

/// The brush and the grid points, in the pane being drawn.
void drawLandscapeTool(const LandscapeTool& tool, Scene& scene);

} // namespace trichord

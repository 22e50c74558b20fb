#pragma once

#include "core/authoring/pick_index.h"
#include "editor/api/editor_context.h"
#include "editor/api/tool_drawing.h"

class QKeyEvent;
class QMouseEvent;

namespace trichord {

struct ToolKey {
    int key = 0;
    Qt::KeyboardModifiers modifiers;
    /// For arrows, Page Up and Page Down: the level's axis that the key points along in this view.
    std::optional<Vec3> direction;
};

struct ToolEntry {
    /// Of its mode. Its icon is "tool_" and this.
    QString id;
    QString text;
    QKeySequence shortcut;
    /// If it differs.
    QKeySequence trenchBroomShortcut;
    QString hint;
    /// Makes what is shown above the panes while the tool is active.
    std::function<QWidget*()> options;
    /// The id of a dock that comes forward with the tool.
    QString dock;
    /// As for a `Mode`.
    bool toggles = false;
};

/// A mode that changes brushes with the left button. A drag is one undo step, which Escape takes back; with nothing
/// to cancel, Escape leaves the mode.
class BrushTool {
public:
    explicit BrushTool(EditorContext& context) : m_context(context) {}
    virtual ~BrushTool();
    BrushTool(const BrushTool&) = delete;
    BrushTool& operator=(const BrushTool&) = delete;

    /// Registers its mode and overlay, until the tool is destroyed.
    void install(const ToolEntry& entry);
    /// One of the tool's drags while another mode is active, for a `DragStarter`.
    [[nodiscard]] std::unique_ptr<PaneDrag> lendDrag(const PanePointer& start);

protected:
    virtual void hover(const ToolPointer& /*pointer*/) {}
    virtual void press(const ToolPointer& /*pointer*/) {}
    /// Only once the pointer has left the place of the press.
    virtual void drag(const ToolPointer& /*pointer*/) {}
    /// Steps that it does not `commit` are taken back.
    virtual void release(const ToolPointer& /*pointer*/, bool /*dragged*/) {}
    /// Forgets all that is half done. True if the user would notice.
    virtual bool cancel() = 0;
    /// The steps of the drag have been taken back, and no release will come.
    virtual void abandonDrag() { cancel(); }
    /// The tool has become active, or the level or the selection has changed.
    virtual void refresh() {}
    /// What the key does now, if anything. Such a key is kept from the menus' shortcuts.
    [[nodiscard]] virtual std::function<void()> answerTo(const ToolKey& /*key*/) { return {}; }
    virtual void draw(Scene& scene) const = 0;
    virtual void paint(ToolPainter& painter) const = 0;

    /// Shows the whole drag so far. If that is refused it says why, and the last good step stays.
    bool step(const std::string& label, FunctionRef<Result<>(Level&)> change);
    void commit();
    bool edit(const std::string& label, FunctionRef<Result<Selection>(Level&)> change);
    void say(const QString& message) const { m_context.editing.say(message); }
    void redraw() const { m_context.view.redraw(); }

    /// In 3D the face under the pointer; in 2D the one whose edge is.
    [[nodiscard]] std::optional<ObjectHit> faceAt(const ToolPointer& pointer, const std::set<BrushId>& preferred) const;
    /// As a click in the default mode does.
    void selectAt(const ToolPointer& pointer) const;
    void highlightFace(Scene& scene, const FaceRef& face, Rgba colour) const;

    [[nodiscard]] EditorContext& context() const { return m_context; }
    [[nodiscard]] const Level& level() const { return m_context.workspace.level(); }
    [[nodiscard]] const Selection& selection() const { return m_context.workspace.selection(); }
    /// With snapping off, shapes still keep to whole units.
    [[nodiscard]] double grid() const;
    [[nodiscard]] const PickIndex& picks() const { return m_context.editing.index(); }
    [[nodiscard]] const EditScope& scope() const { return m_context.editing.scope(); }
    /// Empty until the user chooses one.
    [[nodiscard]] const std::string& chosenTexture() const { return m_context.game.currentTexture(); }

private:
    class LentDrag;

    [[nodiscard]] bool active() const;
    [[nodiscard]] bool handle(QEvent& event);
    [[nodiscard]] bool handleMouse(const QMouseEvent& event);
    [[nodiscard]] bool handleKey(const QKeyEvent& event);
    void escape();
    void stopDrag();

    EditorContext& m_context;
    QString m_id;
    std::optional<Transaction> m_transaction;
    std::optional<Vec2> m_pressedAt;
    bool m_dragged = false;
    std::vector<Registration> m_registrations;
};

/// One undo step, which selects what the change returns. A refusal is said in the status bar.
bool editBrushes(EditorContext& context, const std::string& label, FunctionRef<Result<Selection>(Level&)> change);

} // namespace trichord

#include "editor/plugins/built_in.h"
#include "editor/plugins/reshape/clip_tool.h"
#include "editor/plugins/reshape/extrude_tool.h"
#include "editor/plugins/reshape/handle_tool.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace trichord {
namespace {

class ClipOptionsPanel : public QWidget {
public:
    explicit ClipOptionsPanel(ClipTool& tool) {
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins(0, 0, 0, 0);
        const auto addButton = [&](const char* id, const char* help, void (ClipTool::*run)()) {
            auto* button = new QToolButton;
            button->setObjectName(id);
            button->setToolTip(help);
            button->setFocusPolicy(Qt::NoFocus);
            connect(button, &QToolButton::clicked, this, [&tool, run] { (tool.*run)(); });
            layout->addWidget(button);
            return button;
        };
        auto* side = addButton("clip.side", "Keep one side, the other, or both (Ctrl+Enter)", &ClipTool::switchSide);
        auto* cut = addButton("clip.apply", "Cut, and keep what is green (Enter)", &ClipTool::apply);
        cut->setText("Cut");
        const auto show = [&tool, side, cut] {
            constexpr std::array kSides{"Keep: front", "Keep: back", "Keep: both"};
            side->setText(kSides.at(static_cast<std::size_t>(tool.keep())));
            cut->setEnabled(tool.ready());
        };
        layout->addStretch();
        m_connection = tool.changed.connect(show);
        show();
    }

private:
    Registration m_connection;
};

class ReshapePlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        auto& extrude = add<ExtrudeTool>(context);
        extrude.install(
            {.id = "extrude",
             .text = "E&xtrude",
             .shortcut = Qt::SHIFT | Qt::Key_X,
             .hint = "Drag a face, or in 2D its edge: move it  ·  Ctrl+drag: grow a new brush  ·  Click: select  ·  "
                     "Esc: cancel"});
        for (Registration& added : extrude.lendToSelectMode()) {
            keep(std::move(added));
        }
        auto& clip = add<ClipTool>(context);
        clip.install({.id = "clip",
                      .text = "&Clip",
                      .shortcut = Qt::Key_C,
                      .hint = "Click two or three points, or drag a line  ·  Ctrl+Enter: switch the side kept  ·  "
                              "Enter: cut  ·  Esc: cancel",
                      .options = [&clip] { return new ClipOptionsPanel(clip); }});
        const QString hint =
            "Drag a handle, then Alt: vertical, Shift: one axis  ·  Drag elsewhere: marquee  ·  Del: remove";
        add<HandleTool>(context, HandleKind::Vertex)
            .install({"vertex", "&Vertices", Qt::Key_V, {}, hint + "  ·  Shift+drag a face: add one"});
        add<HandleTool>(context, HandleKind::Edge).install({"edge", "&Edges", Qt::SHIFT | Qt::Key_V, Qt::Key_E, hint});
        add<HandleTool>(context, HandleKind::Face).install({"face", "&Faces", Qt::SHIFT | Qt::Key_F, Qt::Key_F, hint});
        return {};
    }

private:
    template <typename Kind, typename... Arguments>
    Kind& add(EditorContext& context, Arguments... arguments) {
        return static_cast<Kind&>(*m_tools.emplace_back(std::make_unique<Kind>(context, arguments...)));
    }

    std::vector<std::unique_ptr<BrushTool>> m_tools;
};

} // namespace

PluginSource reshapePlugin() {
    return linkedPlugin<ReshapePlugin>({"reshape", TRICHORD_VERSION, kPluginApiVersion, {"select"}});
}

} // namespace trichord

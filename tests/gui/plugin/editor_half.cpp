#include "editor/api/editor_context.h"

#include <QLabel>
#include <QPainter>

using namespace trichord;

namespace {

/// Uses each kind of extension once.
class SampleEditor : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.modes.add({.id = "sample", .hint = "Sample mode"}));
        keep(context.actions.add({.id = "sample.enter",
                                  .text = "Enter Sample Mode",
                                  .menu = "&Sample",
                                  .shortcuts = {Qt::Key_F7},
                                  .run = [&context] { context.activateMode("sample"); }}));
        keep(context.docks.add(
            {.id = "sample", .title = "Sample", .area = DockArea::Left, .create = [] { return new QLabel("Hello"); }}));
        keep(context.overlays.add(
            {.id = "sample", .paint = [](QPainter& painter) { painter.fillRect(0, 0, 20, 20, Qt::cyan); }}));
        keep(context.detailsCustomisations.add({"sample", [] {
                                                    auto* label = new QLabel("Customised");
                                                    label->setObjectName("sample.section");
                                                    return label;
                                                }}));
        return {};
    }
};

} // namespace

TRICHORD_EDITOR_PLUGIN(SampleEditor)

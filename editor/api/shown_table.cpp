#include "editor/api/shown_table.h"

#include <QVariant>
#include <QWidget>

namespace trichord {
namespace {

/// It is kept on the window, since released plugins depend on the context's layout.
constexpr const char* kProperty = "shownTable";

} // namespace

std::string shownTableOf(const EditorContext& context) {
    const Tables& tables = context.workspace.tables();
    const Table* shown = tables.table(context.window->property(kProperty).toString().toStdString());
    return (shown != nullptr ? *shown : tables.all().front()).name();
}

void noteShownTable(EditorContext& context, const std::string& name) {
    context.window->setProperty(kProperty, toQString(name));
}

} // namespace trichord

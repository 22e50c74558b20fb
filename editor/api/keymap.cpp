#include "editor/api/keymap.h"

#include <QSettings>

namespace trichord {
namespace {

QString bindingKey(const Action& action, Keymap keymap) {
    return (keymap == Keymap::Unreal ? "keys/unreal/" : "keys/trenchbroom/") + action.id;
}

} // namespace

QList<QKeySequence> shortcutsOf(const Action& action, Keymap keymap) {
    QList<QKeySequence> keys =
        keymap == Keymap::Unreal ? action.shortcuts : action.trenchBroomShortcuts.value_or(action.shortcuts);
    if (const QVariant saved = QSettings().value(bindingKey(action, keymap)); saved.isValid()) {
        keys = QKeySequence::listFromString(saved.toString());
    }
    keys.removeAll(QKeySequence());
    return keys;
}

void rebind(const Action& action, Keymap keymap, const std::optional<QList<QKeySequence>>& shortcuts) {
    if (shortcuts) {
        QSettings().setValue(bindingKey(action, keymap), QKeySequence::listToString(*shortcuts));
    } else {
        QSettings().remove(bindingKey(action, keymap));
    }
}

bool hasPaneKeys(const Action& action) {
    return action.id.startsWith("level.") || action.id.startsWith("mode.");
}

} // namespace trichord

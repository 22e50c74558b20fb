#pragma once

#include "core/authoring/edit_scope.h"
#include "editor/api/editor_context.h"

namespace trichord {

/// What is hidden, locked, open and current, and where refusals are shown.
class OutlinerScope {
public:
    explicit OutlinerScope(EditorContext& context) : m_context(context) {}

    [[nodiscard]] const EditScope& scope() const { return m_scope; }
    /// Deselects what the new scope hides or locks.
    void setScope(EditScope scope) {
        m_scope = std::move(scope);
        const Level& level = m_context.workspace.level();
        Selection kept = m_context.workspace.selection();
        std::erase_if(kept.entities, [&](EntityId id) { return !m_scope.reaches(level, {id}); });
        std::erase_if(kept.brushes, [&](BrushId id) { return !m_scope.reaches(level, {.brush = id}); });
        m_context.workspace.select(std::move(kept));
        scopeChanged();
    }
    Signal<> scopeChanged;

    void say(const QString& text) const { m_context.log.add("Outliner", Severity::Warning, text.toStdString()); }
    [[nodiscard]] bool report(const Result<>& result) const {
        if (!result) {
            say(toQString(result.error().message));
        }
        return result.has_value();
    }

private:
    EditorContext& m_context;
    EditScope m_scope;
    Registration m_opened = m_context.workspace.opened.connect([this] { m_scope = {}; });
};

/// The window owns it.
[[nodiscard]] inline OutlinerScope& outlinerScopeOf(EditorContext& context) {
    struct Holder : QObject {
        explicit Holder(EditorContext& editor) : QObject(editor.window), held(editor) {}
        OutlinerScope held;
    };
    auto* holder = context.window->findChild<QObject*>("outliner.scope", Qt::FindDirectChildrenOnly);
    if (holder == nullptr) {
        holder = new Holder(context);
        holder->setObjectName("outliner.scope");
    }
    return static_cast<Holder*>(holder)->held;
}

} // namespace trichord

#include "editor/api/editor_context.h"

#include "importers/models/model_check.h"

namespace trichord {

EditorContext::EditorContext(CoreContext& coreContext) : core(coreContext), workspace(coreContext) {
    for (Signal<>* signal : {&workspace.changed, &workspace.selectionChanged, &builds.currentChanged,
                             &view.optionsChanged, &editing.optionsChanged, &editing.scopeChanged}) {
        m_connections.push_back(signal->connect([this] {
            stateChanged();
            view.redraw();
        }));
    }
    const auto findModelsAnew = [this] { models.setFolder(modelFolderOf(workspace.project())); };
    m_connections.push_back(workspace.opened.connect(findModelsAnew));
    m_connections.push_back(workspace.changed.connect([this, findModelsAnew] {
        if (modelFolderOf(workspace.project()) != models.folder()) {
            findModelsAnew();
        }
    }));
    for (BackgroundJob* job : {&builds.job, &builds.writing}) {
        m_connections.push_back(job->changed.connect([this] { stateChanged(); }));
    }
    m_connections.push_back(modes.itemAdded.connect([this](const Mode&) {
        if (m_mode == nullptr) {
            activateMode();
        }
    }));
    m_connections.push_back(modes.itemRemoved.connect([this](const Mode& removed) {
        if (m_mode == &removed) {
            activateMode();
        }
    }));
    for (auto* signal : {&overlays.itemAdded, &overlays.itemRemoved}) {
        m_connections.push_back(signal->connect([this](const Overlay&) { view.redraw(); }));
    }
}

void EditorContext::activateMode(const QString& id) {
    const Mode* next = nullptr;
    for (const auto& candidate : modes.items()) {
        if (next == nullptr || candidate->id == id) {
            next = candidate.get();
        }
    }
    if (next == m_mode) {
        return;
    }
    editing.drag.reset();
    if (const Mode* previous = std::exchange(m_mode, next); previous != nullptr && previous->leave) {
        previous->leave();
    }
    if (next != nullptr && next->enter) {
        next->enter();
    }
    stateChanged();
    view.redraw();
}

const ViewMode* EditorContext::viewMode() const {
    const auto& all = viewModes.items();
    const auto found = std::ranges::find(all, view.options().mode, [](const auto& mode) { return mode->id; });
    if (found != all.end()) {
        return found->get();
    }
    return all.empty() ? nullptr : all.front().get();
}

void EditorContext::frameSelection() {
    if (!inGameView()) {
        Box bounds = workspace.selectionBounds();
        for (const FaceRef& face : workspace.selection().faces) {
            bounds.add(editing.index().boundsOfObject({.brush = face.brush}));
        }
        for (Pane& pane : view.panes) {
            pane.camera.frame(bounds);
        }
        view.redraw();
    }
}

Result<> EditorContext::open(const std::filesystem::path& path) {
    editing.drag.reset();
    Diagnostics diagnostics;
    Result<> opened = workspace.open(path, diagnostics);
    if (opened) {
        log.clear("File");
        log.clear("Play");
        log.add("File", Severity::Info, "Opened " + path.string());
    } else {
        diagnostics.push_back(opened.error());
    }
    log.add("File", diagnostics);
    return opened;
}

} // namespace trichord

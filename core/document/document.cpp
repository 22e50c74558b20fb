#include "core/document/document.h"

#include "core/authoring/linked_groups.h"

namespace trichord {
namespace {

constexpr const char* kBusy = "another edit is under way; finish it first";

Result<Snapshot> edited(const Project& before, Edit change, const Document::Completion& complete) {
    Project draft = before;
    return change(draft).map([&] {
        updateLinkedGroups(before.level, draft.level);
        if (complete) {
            complete(before, draft);
        }
        return std::make_shared<const Project>(std::move(draft));
    });
}

} // namespace

Document::Document(Project project)
    : m_current(std::make_shared<const Project>(std::move(project))), m_saved(m_current) {}

Result<> Document::edit(std::string label, Edit change, std::string mergeKey) {
    if (m_inTransaction) {
        return fail(kBusy);
    }
    const Snapshot before = m_current;
    return edited(*before, change, m_completion).map([&](Snapshot after) {
        commit(std::move(label), before, std::move(after), std::move(mergeKey));
    });
}

void Document::commit(std::string label, const Snapshot& before, Snapshot after, std::string mergeKey) {
    if (changesBetween(*before, *after).empty()) {
        m_current = before;
        return;
    }
    m_redo.clear();
    if (mergeKey.empty() || mergeKey != m_mergeKey) {
        m_undo.push_back({std::move(label), before});
        m_mergeKey = std::move(mergeKey);
    } else if (changesBetween(*m_undo.back().snapshot, *after).empty()) {
        after = std::move(m_undo.back().snapshot);
        m_undo.pop_back();
        endMerge();
    }
    show(std::move(after));
}

std::string Document::undoLabel() const {
    return m_undo.empty() ? "" : m_undo.back().label;
}

std::string Document::redoLabel() const {
    return m_redo.empty() ? "" : m_redo.back().label;
}

void Document::undo() {
    if (canUndo()) {
        jumpTo(m_undo.size() - 1);
    }
}

void Document::redo() {
    if (canRedo()) {
        jumpTo(m_undo.size() + 1);
    }
}

std::vector<std::string> Document::history() const {
    std::vector<std::string> labels;
    labels.reserve(m_undo.size() + m_redo.size());
    for (const Step& step : m_undo) {
        labels.push_back(step.label);
    }
    for (std::size_t index = m_redo.size(); index-- > 0;) {
        labels.push_back(m_redo[index].label);
    }
    return labels;
}

void Document::jumpTo(std::size_t position) {
    if (m_inTransaction || position == m_undo.size() || position > m_undo.size() + m_redo.size()) {
        return;
    }
    std::vector<Step>& from = position < m_undo.size() ? m_undo : m_redo;
    std::vector<Step>& to = position < m_undo.size() ? m_redo : m_undo;
    Snapshot reached = m_current;
    while (m_undo.size() != position) {
        to.push_back({std::move(from.back().label), std::exchange(reached, std::move(from.back().snapshot))});
        from.pop_back();
    }
    endMerge();
    show(std::move(reached));
}

bool Document::dirty() const {
    return !changesBetween(*m_saved, *m_current).empty();
}

void Document::markSaved() {
    m_saved = m_current;
    endMerge();
    show(m_current);
}

void Document::setSaved(Project saved) {
    m_saved = std::make_shared<const Project>(std::move(saved));
    endMerge();
    show(m_current);
}

void Document::setLevelFile(const std::string& file) {
    const auto renamed = [&](const Snapshot& snapshot) {
        auto copy = std::make_shared<Project>(*snapshot);
        copy->level.file = file;
        return copy;
    };
    for (std::vector<Step>* steps : {&m_undo, &m_redo}) {
        for (Step& step : *steps) {
            step.snapshot = renamed(step.snapshot);
        }
    }
    show(renamed(m_current));
}

void Document::reset(Project project) {
    m_undo.clear();
    m_redo.clear();
    endMerge();
    m_inTransaction = false;
    m_saved = std::make_shared<const Project>(std::move(project));
    show(m_saved);
}

void Document::show(Snapshot snapshot) {
    const Snapshot before = std::exchange(m_current, std::move(snapshot));
    if (m_listener) {
        m_listener(changesBetween(*before, *m_current));
    }
}

Transaction::Transaction(Document& document, std::string label)
    : m_document(document), m_label(std::move(label)), m_start(document.m_current),
      m_open(!std::exchange(document.m_inTransaction, true)) {}

Transaction::~Transaction() {
    if (close()) {
        m_document.show(m_start);
    }
}

Result<> Transaction::update(Edit change) {
    if (!m_open || !m_document.m_inTransaction) {
        return fail(kBusy);
    }
    return edited(*m_start, change, m_document.m_completion).map([&](Snapshot after) {
        m_document.show(std::move(after));
    });
}

void Transaction::commit() {
    if (close()) {
        m_document.commit(std::move(m_label), m_start, m_document.m_current, {});
    }
}

bool Transaction::close() {
    return std::exchange(m_open, false) && std::exchange(m_document.m_inTransaction, false);
}

} // namespace trichord

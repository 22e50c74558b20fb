#pragma once

#include "core/document/changes.h"

#include <functional>

namespace trichord {

/// Never changes, so any thread may read it.
using Snapshot = std::shared_ptr<const Project>;
/// Changes a draft. If it fails, the draft is dropped; otherwise linked groups follow their edited twins.
using Edit = FunctionRef<Result<>(Project& draft)>;

/// The current snapshot of a project, with one history for its level and tables. For use on one thread.
class Document {
public:
    explicit Document(Project project = {});
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// Valid until the next change; keep a snapshot for longer.
    [[nodiscard]] const Project& project() const { return *m_current; }
    [[nodiscard]] const Snapshot& snapshot() const { return m_current; }

    /// Called after each change of the snapshot, the history or the saved state.
    using Listener = std::function<void(const ChangeSet&)>;
    void setListener(Listener listener) { m_listener = std::move(listener); }

    /// Called on the draft of each edit that succeeds, to bring in what it now refers to.
    using Completion = std::function<void(const Project& before, Project& draft)>;
    void setCompletion(Completion completion) { m_completion = std::move(completion); }

    /// Commits whole or not at all; an edit that changes nothing leaves no step. Consecutive edits with the same
    /// non-empty `mergeKey` are one step, until an undo, a save or `endMerge`.
    [[nodiscard]] Result<> edit(std::string label, Edit change, std::string mergeKey = {});
    void endMerge() { m_mergeKey.clear(); }

    [[nodiscard]] bool canUndo() const { return !m_undo.empty() && !m_inTransaction; }
    [[nodiscard]] bool canRedo() const { return !m_redo.empty() && !m_inTransaction; }
    /// Empty when there is no such step.
    [[nodiscard]] std::string undoLabel() const;
    [[nodiscard]] std::string redoLabel() const;
    /// They do nothing when they cannot.
    void undo();
    void redo();

    /// Every step's label, oldest first, the undone ones included.
    [[nodiscard]] std::vector<std::string> history() const;
    /// How many of those steps are applied.
    [[nodiscard]] std::size_t historyPosition() const { return m_undo.size(); }
    /// Undoes or redoes until that many steps are applied, as one change for the listener.
    void jumpTo(std::size_t position);

    /// The project as its files hold it.
    [[nodiscard]] const Project& saved() const { return *m_saved; }
    [[nodiscard]] bool dirty() const;
    void markSaved();
    /// After another program has changed the files.
    void setSaved(Project saved);
    /// After "save as": undo does not bring the old name back.
    void setLevelFile(const std::string& file);
    /// Starts afresh on another project, with no history.
    void reset(Project project);

private:
    friend class Transaction;

    struct Step {
        std::string label;
        Snapshot snapshot;
    };

    void commit(std::string label, const Snapshot& before, Snapshot after, std::string mergeKey);
    void show(Snapshot snapshot);

    Snapshot m_current;
    Snapshot m_saved;
    std::vector<Step> m_undo;
    std::vector<Step> m_redo;
    std::string m_mergeKey;
    bool m_inTransaction = false;
    Listener m_listener;
    Completion m_completion;
};

/// An edit that is seen while it is being made, such as a drag. Other edits are refused meanwhile. Unless it is
/// committed, it is taken back at the end of its life.
class Transaction {
public:
    Transaction(Document& document, std::string label);
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    /// Applies the change to the snapshot that the transaction began with, in place of any earlier update.
    [[nodiscard]] Result<> update(Edit change);
    void commit();

private:
    [[nodiscard]] bool close();

    Document& m_document;
    std::string m_label;
    Snapshot m_start;
    bool m_open;
};

} // namespace trichord

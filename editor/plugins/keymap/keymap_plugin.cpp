#include "editor/api/editor_context.h"
#include "editor/api/keymap.h"
#include "editor/plugins/built_in.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QKeySequenceEdit>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace trichord {
namespace {

/// Every action, with its keys, under a search field that keeps the focus.
class CommandList : public QDialog {
public:
    CommandList(EditorContext& context, const QString& title, QSize size)
        : QDialog(context.window), m_context(context) {
        setWindowTitle(title);
        resize(size);
        m_search->setObjectName("search");
        m_search->setPlaceholderText("Search commands");
        m_search->installEventFilter(this);
        m_list->setRootIsDecorated(false);
        m_list->setHeaderLabels({"Command", "Keys", "Conflicts with"});
        m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        m_layout->addWidget(m_search);
        m_layout->addWidget(m_list);
        connect(m_search, &QLineEdit::textChanged, this, [this] { filter(); });
    }

    /// Null if nothing matches.
    [[nodiscard]] const Action* chosen() const {
        const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
        return row >= 0 ? m_rows[row].get() : nullptr;
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (watched == m_search && (key == Qt::Key_Up || key == Qt::Key_Down)) {
            return QCoreApplication::sendEvent(m_list, event);
        }
        return QDialog::eventFilter(watched, event);
    }

    static QString titleOf(const Action& action) {
        QStringList parts{action.menu, action.submenu, action.text};
        parts.removeAll(QString());
        return parts.join(" › ").remove('&');
    }

    void fill(bool enabledOnly) {
        for (const auto& action : m_context.actions.items()) {
            if (!enabledOnly || m_context.window->findChild<QAction*>(action->id)->isEnabled()) {
                m_rows.push_back(action);
                (new QTreeWidgetItem(m_list, QStringList{titleOf(*action)}))->setToolTip(0, action->help);
            }
        }
        showKeys();
        filter();
    }

    void showKeys() {
        std::vector<QList<QKeySequence>> keys;
        keys.reserve(m_rows.size());
        for (const auto& action : m_rows) {
            keys.push_back(shortcutsOf(*action, m_context.editing.options().keymap));
        }
        // Escape ends whatever is going on, and those things are never enabled together.
        const auto clash = [&](std::size_t one, std::size_t other) {
            return one != other && std::ranges::any_of(keys[one], [&](const QKeySequence& each) {
                       return each != QKeySequence(Qt::Key_Escape) && keys[other].contains(each);
                   });
        };
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            QStringList rivals;
            for (std::size_t other = 0; other < m_rows.size(); ++other) {
                if (clash(row, other)) {
                    rivals << titleOf(*m_rows[other]);
                }
            }
            QTreeWidgetItem& item = *m_list->topLevelItem(static_cast<int>(row));
            item.setText(1, QKeySequence::listToString(keys[row], QKeySequence::NativeText));
            item.setText(2, rivals.join(", "));
            item.setForeground(2, QColor(0xff8f87));
        }
    }

    void filter() {
        const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
        QTreeWidgetItem* first = nullptr;
        for (int row = m_list->topLevelItemCount() - 1; row >= 0; --row) {
            QTreeWidgetItem* item = m_list->topLevelItem(row);
            item->setHidden(!std::ranges::all_of(
                words, [&](const QString& word) { return item->text(0).contains(word, Qt::CaseInsensitive); }));
            first = item->isHidden() ? first : item;
        }
        m_list->setCurrentItem(first);
    }

    EditorContext& m_context;
    QVBoxLayout* m_layout = new QVBoxLayout(this);
    QLineEdit* m_search = new QLineEdit;
    QTreeWidget* m_list = new QTreeWidget;
    Registry<Action>::Items m_rows;
};

class CommandPalette : public CommandList {
public:
    explicit CommandPalette(EditorContext& context) : CommandList(context, "Command Palette", {520, 400}) {
        m_list->setHeaderHidden(true);
        m_list->hideColumn(2);
        fill(true);
        connect(m_search, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(m_list, &QTreeWidget::itemActivated, this, &QDialog::accept);
    }
};

/// Reports one chord at once, where its base would wait for more.
class ChordField : public QKeySequenceEdit {
public:
    explicit ChordField(std::function<void(const QKeySequence&)> typed) : m_typed(std::move(typed)) {}

protected:
    void keyPressEvent(QKeyEvent* event) override {
        QKeySequenceEdit::keyPressEvent(event);
        if (!keySequence().isEmpty()) {
            m_typed(keySequence());
            clear();
        }
    }

private:
    std::function<void(const QKeySequence&)> m_typed;
};

class ShortcutsDialog : public CommandList {
public:
    explicit ShortcutsDialog(EditorContext& context) : CommandList(context, "Keyboard Shortcuts", {760, 540}) {
        auto* keymap = new QComboBox;
        keymap->addItems({"Unreal keymap", "TrenchBroom keymap"});
        keymap->setCurrentIndex(static_cast<int>(context.editing.options().keymap));
        connect(keymap, &QComboBox::currentIndexChanged, this, [this](int index) {
            EditOptions options = m_context.editing.options();
            options.keymap = static_cast<Keymap>(index);
            m_context.editing.setOptions(options);
            showKeys();
        });
        auto* keys = new ChordField([this](const QKeySequence& typed) { bind(QList{typed}); });
        keys->setToolTip("Click here and press the new keys for the chosen command");
        auto* row = new QHBoxLayout;
        row->addWidget(keymap);
        row->addWidget(keys, 1);
        const auto addButton = [&](const char* text, const std::function<void()>& run) {
            auto* button = new QPushButton(text);
            button->setAutoDefault(false);
            connect(button, &QPushButton::clicked, this, run);
            row->addWidget(button);
        };
        addButton("No Keys", [this] { bind(QList<QKeySequence>()); });
        addButton("Default", [this] { bind(std::nullopt); });
        addButton("Close", [this] { accept(); });
        m_layout->addLayout(row);
        fill(false);
    }

private:
    void bind(const std::optional<QList<QKeySequence>>& keys) {
        if (const Action* action = chosen()) {
            rebind(*action, m_context.editing.options().keymap, keys);
            m_context.editing.optionsChanged();
            showKeys();
        }
    }
};

class KeymapPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        const auto choose = [&context] {
            CommandPalette palette(context);
            if (palette.exec() == QDialog::Accepted && palette.chosen() != nullptr) {
                context.window->findChild<QAction*>(palette.chosen()->id)->trigger();
            }
        };
        keep(context.actions.add({.id = "edit.palette",
                                  .text = "Comm&and Palette…",
                                  .menu = "&Edit",
                                  .section = 29,
                                  .shortcuts = {Qt::CTRL | Qt::SHIFT | Qt::Key_P},
                                  .help = "Find any command by name",
                                  .run = choose}));
        keep(context.actions.add({.id = "edit.shortcuts",
                                  .text = "&Keyboard Shortcuts…",
                                  .menu = "&Edit",
                                  .section = 29,
                                  .help = "Choose Unreal's or TrenchBroom's keys and mouse habits, and change any key",
                                  .run = [&context] { ShortcutsDialog(context).exec(); }}));
        return {};
    }
};

} // namespace

PluginSource keymapPlugin() {
    return linkedPlugin<KeymapPlugin>({"keymap", TRICHORD_VERSION});
}

} // namespace trichord

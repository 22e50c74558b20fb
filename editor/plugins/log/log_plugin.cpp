#include "editor/api/editor_context.h"
#include "editor/plugins/built_in.h"
#include "importers/text/encoding.h"

#include <QBoxLayout>
#include <QDialog>
#include <QFontDatabase>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>

namespace trichord {
namespace {

/// Lines shown on each side of the one that a message names. Maps can be many megabytes.
constexpr int kLinesAround = 200;

void showFileLine(EditorContext& context, const Place& place) {
    const Result<DecodedText> file = readText(place.file);
    if (!file) {
        context.log.add("Log", Severity::Warning, describe(file.error()));
        return;
    }
    const QStringList lines = toQString(file->text).replace("\r\n", "\n").replace('\r', '\n').split('\n');
    const int first = std::max(place.line - kLinesAround, 1);
    QStringList numbered;
    for (int line = first; line <= std::min<qsizetype>(place.line + kLinesAround, lines.size()); ++line) {
        numbered << QString("%1  ").arg(line, 6) + lines[line - 1];
    }
    delete context.window->findChild<QDialog*>("source");
    auto* dialog = new QDialog(context.window);
    dialog->setObjectName("source");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QString("%1:%2").arg(toQString(place.file)).arg(place.line));
    dialog->resize(900, 480);
    auto* text = new QPlainTextEdit(numbered.join('\n'));
    text->setReadOnly(true);
    text->setLineWrapMode(QPlainTextEdit::NoWrap);
    text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    (new QVBoxLayout(dialog))->addWidget(text);
    dialog->show();
    QTextCursor cursor(text->document()->findBlockByNumber(place.line - first));
    cursor.movePosition(QTextCursor::EndOfBlock);
    cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
    text->setTextCursor(cursor);
    text->centerCursor();
}

bool hasPlace(const LogEntry& entry) {
    const Diagnostic& diagnostic = entry.diagnostic;
    return entry.cell || entry.point || diagnostic.brush != 0 || diagnostic.entity != 0 || diagnostic.place.line > 0;
}

void jumpTo(EditorContext& context, const LogEntry& entry) {
    const Level& level = context.workspace.level();
    const BrushId brush{entry.diagnostic.brush};
    const EntityId entity{entry.diagnostic.entity};
    if (entry.cell) {
        context.showCell(*entry.cell);
    } else if (level.brushes.find(brush) != nullptr || level.entities.find(entity) != nullptr) {
        context.workspace.select(level.brushes.find(brush) != nullptr ? Selection{{}, {brush}}
                                                                      : Selection{{entity}, {}});
        context.frameSelection();
        // A degenerate brush has no shape to frame, so its text is all there is to show.
        if (brush && context.workspace.selectionBounds().empty() && entry.diagnostic.place.line > 0) {
            showFileLine(context, entry.diagnostic.place);
        }
    } else if (entry.point && !context.inGameView()) {
        Camera camera = context.view.camera();
        camera.frame({*entry.point, *entry.point});
        context.view.setCamera(camera);
    } else if (entry.diagnostic.place.line > 0) {
        showFileLine(context, entry.diagnostic.place);
    }
}

class LogPanel : public QListWidget {
public:
    explicit LogPanel(EditorContext& context) : m_log(context.log) {
        setWordWrap(true);
        setIconSize({15, 15});
        setTextElideMode(Qt::ElideNone);
        setResizeMode(Adjust);
        setLayoutMode(Batched);
        setVerticalScrollMode(ScrollPerPixel);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setContextMenuPolicy(Qt::ActionsContextMenu);
        addAction("Clear", this, [this] { m_log.clear(); });

        const auto jump = [this, &context](const QModelIndex& index) {
            // A copy, since jumping may add to the log.
            jumpTo(context, LogEntry(m_log.entries()[index.row()]));
        };
        connect(this, &QListView::clicked, this, jump);
        connect(this, &QListView::activated, this, jump);
        // The newest message stays in view unless the user has scrolled away from it.
        QScrollBar* bar = verticalScrollBar();
        connect(bar, &QScrollBar::actionTriggered, this,
                [this, bar] { m_following = bar->sliderPosition() >= bar->maximum(); });
        connect(bar, &QScrollBar::rangeChanged, this, [this, bar] {
            if (m_following) {
                bar->setValue(bar->maximum());
            }
        });
        m_added = m_log.added.connect([this](const LogEntry& entry) { append(entry); });
        m_removed = m_log.removed.connect([this] { refill(); });
        refill();
    }

private:
    void refill() {
        clear();
        m_following = true;
        for (const LogEntry& entry : m_log.entries()) {
            append(entry);
        }
    }

    void append(const LogEntry& entry) {
        const Diagnostic& diagnostic = entry.diagnostic;
        QString text = toQString(entry.source + ": " + diagnostic.message);
        if (!diagnostic.place.file.empty()) {
            const QString name = toQString(std::filesystem::path(diagnostic.place.file).filename().string());
            text += "  (" + name + (diagnostic.place.line > 0 ? QString(":%1)").arg(diagnostic.place.line) : ")");
        }
        auto* item = new QListWidgetItem(m_icons[static_cast<std::size_t>(diagnostic.severity)], text, this);
        if (hasPlace(entry)) {
            item->setForeground(QColor(0x9cc8ff));
            item->setToolTip("Click to go there");
        }
    }

    Log& m_log;
    std::array<QIcon, 3> m_icons{QIcon(":/icons/info.svg"), QIcon(":/icons/warning.svg"), QIcon(":/icons/error.svg")};
    bool m_following = true;
    Registration m_added;
    Registration m_removed;
};

class LogPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.docks.add(
            {.id = "log", .title = "Log", .area = DockArea::Bottom, .weight = 4, .create = [&context] {
                 return new LogPanel(context);
             }}));
        keep(context.log.added.connect([&context](const LogEntry& entry) {
            if (entry.diagnostic.severity == Severity::Error) {
                context.showDock("log");
            }
        }));
        return {};
    }
};

} // namespace

PluginSource logPlugin() {
    return linkedPlugin<LogPlugin>({"log", TRICHORD_VERSION});
}

} // namespace trichord

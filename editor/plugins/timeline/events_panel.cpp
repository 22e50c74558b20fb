#include "editor/api/debugger.h"
#include "editor/api/event_display.h"
#include "editor/api/field_editing.h"
#include "editor/api/panel_parts.h"
#include "editor/plugins/timeline/panels.h"

#include <QAbstractListModel>
#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QListView>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>

namespace trichord {
namespace {

/// The events that pass a filter.
class EventListModel : public QAbstractListModel {
public:
    EventListModel(const Debugger& debugger, QObject* parent) : QAbstractListModel(parent), m_debugger(debugger) {}

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(m_rows.size()); }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole) {
            return {};
        }
        const QString text = toQString(describe(eventAt(index)));
        return role == Qt::DisplayRole ? text : "<p>" + text.toHtmlEscaped() + "</p>";
    }

    [[nodiscard]] std::size_t placeInHistory(const QModelIndex& index) const { return m_rows[index.row()]; }
    [[nodiscard]] const Event& eventAt(const QModelIndex& index) const {
        return m_debugger.replay()->history().events()[placeInHistory(index)];
    }
    [[nodiscard]] bool hasHappened(const QModelIndex& index) const {
        return placeInHistory(index) < m_debugger.replay()->eventsSoFar();
    }
    /// The last row that is not after that event.
    [[nodiscard]] QModelIndex rowUpTo(std::size_t event) const {
        return index(static_cast<int>(std::ranges::upper_bound(m_rows, event) - m_rows.begin()) - 1);
    }

    void restart() {
        beginResetModel();
        m_rows.clear();
        m_seen = 0;
        endResetModel();
        takeNewEvents();
    }

    void takeNewEvents() {
        std::vector<std::size_t> fresh;
        const Replay* replay = m_debugger.replay();
        for (; replay != nullptr && m_seen < replay->history().events().size(); ++m_seen) {
            if (passes(replay->history().events()[m_seen])) {
                fresh.push_back(m_seen);
            }
        }
        if (!fresh.empty()) {
            beginInsertRows({}, rowCount({}), rowCount({}) + static_cast<int>(fresh.size()) - 1);
            m_rows.insert(m_rows.end(), fresh.begin(), fresh.end());
            endInsertRows();
        }
    }

    /// An event must have them all, in its kind or its text.
    QStringList words;
    std::function<bool(EventKind)> takesKind = [](EventKind) { return true; };

private:
    [[nodiscard]] bool passes(const Event& event) const {
        if (!takesKind(event.kind) || words.empty()) {
            return takesKind(event.kind);
        }
        const QString text = toQString(describe(event)) + ' ' + toQString(eventKindName(event.kind));
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    }

    const Debugger& m_debugger;
    std::vector<std::size_t> m_rows;
    std::size_t m_seen = 0;
};

/// The time, the actor and the kind on one line, and the reason under them. What is still to come is faint.
class EventRowPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {1, 2 * option.fontMetrics.height() + 6};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const auto& model = static_cast<const EventListModel&>(*index.model());
        const Event& event = model.eventAt(index);
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->fillRect(option.rect, selected ? QColor(0x2b4468) : Qt::transparent);
        painter->setOpacity(selected || model.hasHappened(index) ? 1 : 0.55);
        painter->fillRect(option.rect.adjusted(2, 3, 5 - option.rect.width(), -3), colourOf(event.kind));
        const QRect text = option.rect.adjusted(11, 3, -6, -3);
        const auto write = [&](const QString& words, const QColor& colour, int flags, int width) {
            painter->setPen(colour);
            painter->drawText(text, flags, option.fontMetrics.elidedText(words, Qt::ElideRight, width));
        };
        write(toQString(event.actorName), colourOf(event.kind), Qt::AlignTop, text.width() * 3 / 4);
        write(QString::number(toSeconds(event.time), 'f', 2) + " s", QColor(0x9aa2ae), Qt::AlignTop | Qt::AlignRight,
              text.width());
        write(toQString(event.message), option.palette.color(QPalette::Text), Qt::AlignBottom, text.width());
        painter->restore();
    }
};

class EventsPanel : public QWidget {
public:
    explicit EventsPanel(EditorContext& context)
        : m_context(context), m_debugger(debuggerOf(context)), m_model(new EventListModel(m_debugger, this)) {
        m_filter->setPlaceholderText("Filter by actor, kind or reason");
        m_filter->setClearButtonEnabled(true);
        m_topic->addItems({"All", "Notable", "Weapons", "Robots", "Level"});
        m_list->setModel(m_model);
        m_list->setItemDelegate(new EventRowPainter(this));
        m_list->setUniformItemSizes(true);
        m_list->setMinimumHeight(40);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_reason->setTextInteractionFlags(Qt::TextSelectableByMouse);
        m_tune->setObjectName("events.tune");
        m_tune->setToolTip("Go to the cell that is most likely to mend this miss");
        m_tune->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

        QHBoxLayout* bar = makePanelBar();
        bar->addWidget(m_filter, 1);
        bar->addWidget(m_topic);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(bar);
        layout->addWidget(m_list, 1);
        layout->addWidget(m_reason);
        layout->addWidget(m_tune);
        connectWidgets();

        m_connections.push_back(m_debugger.historyReplaced.connect([this] { restart(); }));
        m_connections.push_back(m_debugger.timeChanged.connect([this] { followTime(); }));
        m_connections.push_back(m_debugger.wentTo.connect([this](std::size_t event) { explain(event); }));
        restart();
    }

private:
    void connectWidgets() {
        connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
            m_model->words = text.split(' ', Qt::SkipEmptyParts);
            restart();
        });
        connect(m_topic, &QComboBox::currentIndexChanged, this, [this](int choice) {
            m_model->takesKind = [choice](EventKind kind) {
                return choice == 0 || (choice == 1 ? isNotable(kind) : static_cast<int>(topicOf(kind)) == choice - 2);
            };
            restart();
        });
        const auto goTo = [this](const QModelIndex& index) {
            if (index.isValid() && !m_showing) {
                m_debugger.goTo(m_model->placeInHistory(index));
            }
        };
        // Taking the focus makes the first row current without selecting it, and must not go there.
        connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                [goTo](const QItemSelection& selected) { goTo(selected.indexes().value(0)); });
        connect(m_list, &QListView::pressed, this, goTo);
        const auto tune = [this] {
            if (m_cell) {
                m_context.showCell(CellAddress(*m_cell));
            }
        };
        connect(m_tune, &QPushButton::clicked, this, tune);
        connect(m_list, &QListView::doubleClicked, this, tune);
    }

    void restart() {
        m_model->restart();
        m_list->setHint(m_debugger.replay() == nullptr ? "Play, or open a scenario, to see what happens and why."
                        : m_debugger.replay()->history().events().empty() ? "Nothing has happened yet."
                                                                          : "No event passes the filter.");
        m_cell.reset();
        m_reason->hide();
        m_tune->hide();
    }

    void followTime() {
        m_model->takeNewEvents();
        m_list->viewport()->update();
        if (const std::size_t soFar = m_debugger.replay()->eventsSoFar(); soFar > 0 && !m_debugger.paused()) {
            m_list->scrollTo(m_model->rowUpTo(soFar - 1));
        }
    }

    void explain(std::size_t index) {
        const Event& event = m_debugger.replay()->history().events()[index];
        m_cell = cellToTune(event, m_context.workspace.tables());
        m_reason->showHelp((toQString(describe(event)) + '\n' + describeNumbers(event)).trimmed());
        m_reason->show();
        m_tune->setVisible(m_cell.has_value());
        if (m_cell) {
            m_tune->setText(toQString("Tune " + m_cell->row + " › " + m_cell->field).replace("&", "&&"));
        }
        layout()->activate();
        if (const QModelIndex row = m_model->rowUpTo(index); row.isValid() && m_model->placeInHistory(row) == index) {
            m_showing = true;
            m_list->setCurrentIndex(row);
            m_showing = false;
            m_list->scrollTo(row);
        }
    }

    EditorContext& m_context;
    Debugger& m_debugger;
    EventListModel* m_model;
    QLineEdit* m_filter = new QLineEdit;
    QComboBox* m_topic = new QComboBox;
    HintedView<QListView>* m_list = new HintedView<QListView>;
    FieldNote* m_reason = new FieldNote;
    QPushButton* m_tune = new QPushButton;
    std::optional<CellAddress> m_cell;
    /// The selection is following the debugger, and not leading it.
    bool m_showing = false;
    std::vector<Registration> m_connections;
};

} // namespace

QWidget* makeEventsPanel(EditorContext& context) {
    return new EventsPanel(context);
}

} // namespace trichord

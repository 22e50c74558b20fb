#include "editor/plugins/tables/table_grid.h"

#include <QAction>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

#include <array>

namespace trichord {
namespace {

/// The name above its dimmed unit, under a stripe in the colour of the column's group.
class ColumnHeader : public QHeaderView {
public:
    ColumnHeader(TableModel* model, QWidget* parent) : QHeaderView(Qt::Horizontal, parent), m_model(model) {
        setSectionsClickable(true);
        setContextMenuPolicy(Qt::CustomContextMenu);
        setResizeContentsPrecision(0);
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        const QString text = m_model->headerData(section, Qt::Horizontal, Qt::DisplayRole).toString();
        const QString group = m_model->headerData(section, Qt::Horizontal, TableModel::kGroupRole).toString();
        painter->fillRect(rect, QColor(0x17181c));
        painter->fillRect(rect.adjusted(0, 0, -1, -1), QColor(0x272a30));
        if (!group.isEmpty()) {
            painter->fillRect(QRect(rect.topLeft(), QSize(rect.width(), 2)), colourOfGroup(*m_model, group));
        }
        const QRect inner = rect.adjusted(4, 4, -4, -3);
        for (const int line : {0, 1}) {
            painter->setPen(QColor(line == 0 ? 0xc9ced6 : 0x7d8794));
            painter->drawText(inner, Qt::AlignHCenter | (line == 0 ? Qt::AlignTop : Qt::AlignBottom),
                              fontMetrics().elidedText(text.section('\n', line, line), Qt::ElideRight, inner.width()));
        }
    }

private:
    TableModel* m_model;
};

} // namespace

QColor colourOfGroup(const TableModel& model, const QString& group) {
    constexpr std::array<QRgb, 7> kColours{0x4f9cf5, 0xe0a03c, 0x58b884, 0xc47fe0, 0xe0706a, 0x4fc1c9, 0xb5b85a};
    std::size_t place = 0;
    const std::vector<TableColumn>& columns = model.columns();
    for (std::size_t index = 1; index < columns.size() && columns[index - 1].field->group != group.toStdString();
         ++index) {
        place += columns[index].field->group != columns[index - 1].field->group ? 1 : 0;
    }
    return kColours.at((place + kColours.size() - 1) % kColours.size());
}

TableGrid::TableGrid(TableModel* model) : m_model(model), m_nameHeader(new ColumnHeader(model, this)) {
    setHorizontalHeader(new ColumnHeader(model, this));
    setModel(model);
    m_nameHeader->setModel(model);
    m_nameHeader->raise();
    setAlternatingRowColors(true);
    setWordWrap(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setContextMenuPolicy(Qt::CustomContextMenu);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setResizeContentsPrecision(40);
    // A click on a header sorts, and does not select the column.
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
    disconnect(horizontalHeader(), &QHeaderView::sectionEntered, this, nullptr);
    for (QHeaderView* header : {horizontalHeader(), m_nameHeader}) {
        connect(header, &QHeaderView::sectionClicked, this, [this](int column) { headerClicked(column); });
        connect(header, &QWidget::customContextMenuRequested, this, [this, header](const QPoint& at) {
            headerMenuWanted(header->logicalIndexAt(at), header->mapToGlobal(at));
        });
        connect(header, &QHeaderView::sectionResized, this, [this](int column, int, int width) {
            if (column == 0) {
                m_nameHeader->resizeSection(0, width);
                setColumnWidth(0, width);
            }
        });
    }
}

std::vector<int> TableGrid::selectedLines(int inColumn) const {
    std::vector<bool> chosen(m_model->rowCount());
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        if (range.isValid() && (inColumn < 0 || (range.left() <= inColumn && inColumn <= range.right()))) {
            std::fill(chosen.begin() + range.top(), chosen.begin() + range.bottom() + 1, true);
        }
    }
    std::vector<int> lines;
    for (int line = 0; line < m_model->rowCount(); ++line) {
        if (chosen[line]) {
            lines.push_back(line);
        }
    }
    return lines;
}

std::vector<int> TableGrid::visibleColumns() const {
    std::vector<int> columns;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        if (!isColumnHidden(column)) {
            columns.push_back(column);
        }
    }
    return columns;
}

std::vector<int> TableGrid::selectedColumns() const {
    const QItemSelection selection = selectionModel()->selection();
    std::vector<int> columns = visibleColumns();
    std::erase_if(columns, [&](int column) {
        return std::ranges::none_of(selection, [&](const QItemSelectionRange& range) {
            return range.left() <= column && column <= range.right();
        });
    });
    return columns;
}

CellBlock TableGrid::blockOf(std::span<const int> lines, std::span<const int> columns) const {
    CellBlock block;
    std::ranges::transform(lines, std::back_inserter(block.rows), [&](int line) { return m_model->rowAt(line); });
    std::ranges::transform(columns, std::back_inserter(block.columns), [&](int at) { return m_model->columns()[at]; });
    return block;
}

void TableGrid::selectCells(std::span<const std::size_t> rows, std::span<const int> columns, std::size_t currentRow,
                            int currentColumn) {
    std::vector<int> lines;
    std::ranges::transform(rows, std::back_inserter(lines), [&](std::size_t row) { return m_model->lineOf(row); });
    std::erase(lines, -1);
    std::ranges::sort(lines);
    QItemSelection selection;
    for (std::size_t first = 0, last = 0; first < lines.size() && !columns.empty(); first = ++last) {
        while (last + 1 < lines.size() && lines[last + 1] == lines[last] + 1) {
            ++last;
        }
        selection.select(m_model->index(lines[first], columns.front()), m_model->index(lines[last], columns.back()));
    }
    selectionModel()->setCurrentIndex(m_model->index(m_model->lineOf(currentRow), currentColumn),
                                      QItemSelectionModel::NoUpdate);
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

void TableGrid::fitColumns() {
    constexpr int kWidest = 240;
    constexpr int kLinesMeasured = 40;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const QString heading = m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        int width = fontMetrics().size(0, heading).width() + 26;
        for (int line = 0; line < std::min(m_model->rowCount(), kLinesMeasured); ++line) {
            const QModelIndex cell = m_model->index(line, column);
            width = std::max(width, fontMetrics().horizontalAdvance(cell.data().toString().left(60)) +
                                        (cell.data(Qt::DecorationRole).isValid() ? 42 : 18));
        }
        setColumnWidth(column, std::clamp(width, column == 0 ? 110 : 56, kWidest));
    }
}

QModelIndex TableGrid::indexAt(const QPoint& point) const {
    const bool onNames = point.x() >= 0 && point.x() < columnWidth(0);
    return onNames ? m_model->index(rowAt(point.y()), 0) : QTableView::indexAt(point);
}

QRect TableGrid::visualRect(const QModelIndex& index) const {
    return QTableView::visualRect(index).translated(index.column() == 0 ? horizontalOffset() : 0, 0);
}

QRegion TableGrid::visualRegionForSelection(const QItemSelection& /*selection*/) const {
    return viewport()->rect();
}

void TableGrid::scrollTo(const QModelIndex& index, ScrollHint hint) {
    const int before = horizontalScrollBar()->value();
    QTableView::scrollTo(index, hint);
    if (index.isValid()) {
        const int covered = std::max(columnWidth(0) - columnViewportPosition(index.column()), 0);
        horizontalScrollBar()->setValue(index.column() == 0 ? before : horizontalScrollBar()->value() - covered);
    }
}

void TableGrid::scrollContentsBy(int dx, int dy) {
    QTableView::scrollContentsBy(dx, dy);
    if (dx != 0) {
        viewport()->update();
    }
}

void TableGrid::updateGeometries() {
    QTableView::updateGeometries();
    const QRect header = horizontalHeader()->geometry();
    m_nameHeader->resizeSection(0, columnWidth(0));
    m_nameHeader->setGeometry(header.x(), header.y(), columnWidth(0), header.height());
}

void TableGrid::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    QPainter painter(viewport());
    if (m_model->rowCount() == 0) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, emptyText);
        return;
    }
    for (int line = rowAt(0); line >= 0 && line < m_model->rowCount(); ++line) {
        const QModelIndex name = m_model->index(line, 0);
        QStyleOptionViewItem option;
        initViewItemOption(&option);
        option.rect = visualRect(name);
        if (option.rect.top() > viewport()->height()) {
            break;
        }
        option.state.setFlag(QStyle::State_Selected, selectionModel()->isSelected(name));
        painter.fillRect(option.rect.adjusted(0, 0, 1, 1), QColor(0x383c45));
        painter.fillRect(option.rect, QColor(line == currentIndex().row() ? 0x2b3545 : 0x24262c));
        itemDelegate()->paint(&painter, option, name);
    }
}

bool TableGrid::event(QEvent* event) {
    if ((event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress) && state() != EditingState) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const QKeySequence pressed(QKeyCombination(key->modifiers() & ~Qt::KeypadModifier, Qt::Key(key->key())));
        for (QAction* action : actions()) {
            if (action->shortcuts().contains(pressed)) {
                event->accept();
                if (event->type() == QEvent::KeyPress) {
                    action->trigger();
                }
                return true;
            }
        }
    }
    return QTableView::event(event);
}

} // namespace trichord

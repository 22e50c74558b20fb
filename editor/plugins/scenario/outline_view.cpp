#include "editor/plugins/scenario/outline_view.h"

#include "editor/api/field_editing.h"

#include <QHeaderView>

namespace trichord {
namespace {

constexpr int kOutlineNameWidth = 124;

class OutlineItem : public QTreeWidgetItem {
public:
    OutlineItem(QTreeWidgetItem& parent, const OutlineView::Edited& edited)
        : QTreeWidgetItem(&parent), m_edited(edited) {}

    [[nodiscard]] const OutlineLine& line() const { return m_line; }
    [[nodiscard]] bool opens() const {
        return m_line.form == OutlineLine::Form::Group || (m_line.form == OutlineLine::Form::Switch && m_line.given);
    }

    void show(OutlineLine line) {
        // Announcing a line that is the same would reset what is being typed in it.
        const bool isSame = std::tie(line.path, line.label, line.text, line.given) ==
                            std::tie(m_line.path, m_line.label, m_line.text, m_line.given);
        m_line = std::move(line);
        if (isSame) {
            return;
        }
        setChildIndicatorPolicy(opens() ? ShowIndicator : DontShowIndicator);
        setFlags(flags().setFlag(Qt::ItemIsEditable, m_line.field != nullptr));
        emitDataChanged();
    }

    [[nodiscard]] QVariant data(int column, int role) const override {
        const QString text = QString::fromStdString(column == 0 ? m_line.label : m_line.text);
        if (role == Qt::DisplayRole) {
            return text;
        }
        if (role == Qt::ForegroundRole && m_line.result) {
            return QColor(m_line.result->passed ? 0x8be070 : 0xff8a80);
        }
        if (role == Qt::ForegroundRole) {
            return column == 1 && (!m_line.given || m_line.field == nullptr) ? QColor(0x8b93a0) : QVariant();
        }
        if (m_line.field == nullptr) {
            return role == Qt::ToolTipRole && !text.isEmpty() ? "<p>" + text.toHtmlEscaped() + "</p>" : QVariant();
        }
        return role == Qt::ToolTipRole || (column == 1 && (role == Qt::EditRole || role == kFieldRole))
                   ? fieldData(*m_line.field, m_line.value, role)
                   : QVariant();
    }

    void setData(int column, int role, const QVariant& value) override {
        if (column == 1 && role == Qt::EditRole) {
            // A copy, since the edit refreshes this item.
            m_edited(OutlineLine(m_line), value.toString().toStdString());
        }
    }

private:
    const OutlineView::Edited& m_edited;
    OutlineLine m_line;
};

/// Names are not edited.
class OutlineNameDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    QWidget* createEditor(QWidget*, const QStyleOptionViewItem&, const QModelIndex&) const override { return nullptr; }
};

} // namespace

OutlineView::OutlineView(LinesUnder linesUnder, Edited edited)
    : m_linesUnder(std::move(linesUnder)), m_edited(std::move(edited)) {
    setColumnCount(2);
    setHeaderHidden(true);
    header()->resizeSection(0, kOutlineNameWidth);
    setIndentation(12);
    setUniformRowHeights(true);
    setMinimumHeight(40);
    setEditTriggers(DoubleClicked | SelectedClicked | EditKeyPressed | AnyKeyPressed);
    setItemDelegateForColumn(0, new OutlineNameDelegate(this));
    connect(this, &QTreeWidget::itemExpanded, this,
            [this](QTreeWidgetItem* item) { refreshUnder(*item, static_cast<OutlineItem*>(item)->line().path); });
    // Typing edits the value, wherever on the line the click was.
    connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) { setCurrentItem(item, 1); });
}

void OutlineView::refresh() {
    refreshUnder(*invisibleRootItem(), "");
}

void OutlineView::refreshUnder(QTreeWidgetItem& parent, const std::string& path) {
    std::vector<OutlineLine> lines = m_linesUnder(path);
    while (parent.childCount() > std::ssize(lines)) {
        delete parent.child(parent.childCount() - 1);
    }
    for (int row = 0; row < std::ssize(lines); ++row) {
        auto* item = row < parent.childCount() ? static_cast<OutlineItem*>(parent.child(row))
                                               : new OutlineItem(parent, m_edited);
        item->show(std::move(lines[row]));
        if (item->isExpanded() && item->opens()) {
            refreshUnder(*item, item->line().path);
        } else {
            item->setExpanded(false);
            qDeleteAll(item->takeChildren());
        }
    }
}

void OutlineView::reveal(const std::string& path) {
    for (QTreeWidgetItem* parent = invisibleRootItem(); parent != nullptr;) {
        QTreeWidgetItem* next = nullptr;
        for (int row = 0; row < parent->childCount() && next == nullptr; ++row) {
            auto* item = static_cast<OutlineItem*>(parent->child(row));
            if ((path + '.').starts_with(item->line().path + '.')) {
                item->setExpanded(item->opens());
                setCurrentItem(item, 1);
                next = item;
            }
        }
        parent = next;
    }
    scrollToItem(currentItem(), PositionAtTop);
}

const OutlineLine* OutlineView::currentLine() const {
    return currentItem() != nullptr ? &static_cast<OutlineItem*>(currentItem())->line() : nullptr;
}

} // namespace trichord

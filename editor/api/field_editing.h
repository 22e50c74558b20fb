#pragma once

#include "core/model/table_columns.h"

#include <QLabel>
#include <QStyledItemDelegate>

// Shows and edits any field of any schema in an item view.
namespace trichord {

/// A model gives `fieldData` for its value cells, and gets the user's text in `setData`.
constexpr int kFieldRole = Qt::UserRole;
/// True for a cell that differs from what is saved, which `FieldDelegate` marks.
constexpr int kChangedRole = Qt::UserRole + 1;

/// The data of a cell for any role: text, colour, alignment, tool tip or the field itself.
[[nodiscard]] QVariant fieldData(const Field& field, const Value& value, int role);

/// Name, unit, help and range, as plain text.
[[nodiscard]] QString fieldHelp(const Field& field);

/// What decides a value's level units. An entity's key has no table and no row.
struct CellOwner {
    const Table* table = nullptr;
    const Row* row = nullptr;
    const Rules* rules = nullptr;
};

/// A value to read: with its degrees or level units, and lists and structs in brief.
[[nodiscard]] QString cellText(ColumnKind kind, const Field& field, const Value& value, const CellOwner& owner,
                               bool withUnit);
/// A value to edit, and the inverse.
[[nodiscard]] QString editText(ColumnKind kind, const Value& value);
[[nodiscard]] Value typedValue(ColumnKind kind, const QString& text);
/// For the undo step that sets a field in `count` rows, `row` among them.
[[nodiscard]] std::string editLabel(const Table& table, std::size_t row, std::size_t count, const std::string& path);

/// The saved version of a row: the one of its name, or after a rename the one in its place. Null for a new row.
[[nodiscard]] const Row* savedRowOf(const Tables& saved, const Table& table, std::size_t row);

/// Picks the editor by the field's type: a list of choices or rows where there is one, otherwise a line of text.
class FieldDelegate : public QStyledItemDelegate {
public:
    /// `tables` must always be the current ones: references are chosen from them.
    FieldDelegate(std::function<const Tables&()> tables, QObject* parent)
        : QStyledItemDelegate(parent), m_tables(std::move(tables)) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

private:
    std::function<const Tables&()> m_tables;
};

/// The line under a panel that explains the current field, or why a value was refused.
class FieldNote : public QLabel {
public:
    FieldNote();

    void showHelp(const QString& help) { present(help, "note"); }
    void showRefusal(const Diagnostic& reason);

private:
    void present(const QString& message, const char* role);
};

} // namespace trichord

#pragma once

#include "core/model/tables.h"

#include <QLabel>
#include <QStyledItemDelegate>

// Shows and edits any field of any schema in an item view.
namespace trichord {

/// A model gives `fieldData` for its value cells, and gets the user's text in `setData`.
constexpr int kFieldRole = Qt::UserRole;

/// The data of a cell for any role: text, colour, alignment, tool tip or the field itself.
[[nodiscard]] QVariant fieldData(const Field& field, const Value& value, int role);

/// Name, unit, help and range, as plain text.
[[nodiscard]] QString fieldHelp(const Field& field);

/// Picks the editor by the field's type: a list of choices or rows where there is one, otherwise a line of text.
class FieldDelegate : public QStyledItemDelegate {
public:
    /// `tables` must always be the current ones: references are chosen from them.
    FieldDelegate(std::function<const Tables&()> tables, QObject* parent)
        : QStyledItemDelegate(parent), m_tables(std::move(tables)) {}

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

#include "editor/api/field_editing.h"

#include "core/base/text.h"

#include <QComboBox>
#include <QLineEdit>
#include <QStyle>

#include <cmath>

namespace trichord {
namespace {

QString describeRange(const Range& range) {
    const auto number = [](double value) { return QString::fromStdString(formatNumber(value)); };
    if (std::isfinite(range.min)) {
        return std::isfinite(range.max) ? QString(" From %1 to %2.").arg(number(range.min), number(range.max))
                                        : QString(" At least %1.").arg(number(range.min));
    }
    return std::isfinite(range.max) ? QString(" At most %1.").arg(number(range.max)) : QString();
}

QStringList choicesOf(const Field& field, const Tables& tables) {
    if (field.type == FieldType::Bool) {
        return {QString::fromStdString(formatValue(false)), QString::fromStdString(formatValue(true))};
    }
    QStringList choices;
    for (const std::string& choice : field.choices) {
        choices << QString::fromStdString(choice);
    }
    if (const Table* table = field.type == FieldType::Reference ? tables.table(field.table) : nullptr) {
        choices << QString();
        for (const Table::RowPointer& row : table->rows()) {
            choices << QString::fromStdString(row->name);
        }
    }
    return choices;
}

QVariant swatch(const Vec3& colour) {
    // Maps give colours from 0 to 1, or from 0 to 255.
    const bool bytes = std::max({colour.x, colour.y, colour.z}) > 1;
    const glm::vec3 unit = glm::clamp(bytes ? colour / 255.0 : colour, 0.0, 1.0);
    return QColor::fromRgbF(unit.x, unit.y, unit.z);
}

} // namespace

QString fieldHelp(const Field& field) {
    QString help = QString::fromStdString(field.name + (field.unit.empty() ? "" : " (" + field.unit + ")"));
    if (!field.help.empty()) {
        help += ": " + QString::fromStdString(field.help);
    }
    return help + describeRange(field.range);
}

QVariant fieldData(const Field& field, const Value& value, int role) {
    switch (role) {
    case Qt::DisplayRole:
        return QString::fromStdString(displayField(field, value));
    case Qt::EditRole:
        return QString::fromStdString(formatValue(value));
    case Qt::DecorationRole:
        return field.hint == FieldHint::Color && value.getIf<Vec3>() != nullptr ? swatch(value.as<Vec3>()) : QVariant();
    case Qt::ToolTipRole: {
        const std::string usual = displayField(field, field.defaultValue);
        const QString origin = QString::fromStdString("Default: " + usual + ". " + field.source);
        return "<p>" + fieldHelp(field).toHtmlEscaped() + "</p>" + (usual.empty() ? QString() : origin.toHtmlEscaped());
    }
    case kFieldRole:
        return QVariant::fromValue(static_cast<const void*>(&field));
    default:
        return {};
    }
}

QWidget* FieldDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                     const QModelIndex& index) const {
    const auto* field = static_cast<const Field*>(index.data(kFieldRole).value<const void*>());
    const QStringList choices = field != nullptr ? choicesOf(*field, m_tables()) : QStringList();
    if (choices.empty() || field->type == FieldType::List) {
        return new QLineEdit(parent);
    }
    auto* box = new QComboBox(parent);
    box->addItems(choices);
    box->setEditable(field->type == FieldType::Text);
    // Choosing is the whole edit; it should not wait for the focus to leave.
    connect(box, &QComboBox::activated, this, [self = const_cast<FieldDelegate*>(this), box] {
        self->commitData(box);
        self->closeEditor(box);
    });
    return box;
}

void FieldDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const {
    const QString text = index.data(Qt::EditRole).toString();
    if (auto* box = qobject_cast<QComboBox*>(editor)) {
        // A value that is not among the choices must survive being looked at.
        if (box->findText(text) < 0) {
            box->addItem(text);
        }
        box->setCurrentIndex(box->findText(text));
    } else {
        static_cast<QLineEdit*>(editor)->setText(text);
    }
}

void FieldDelegate::setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const {
    const auto* box = qobject_cast<QComboBox*>(editor);
    const QString text = box != nullptr ? box->currentText() : static_cast<QLineEdit*>(editor)->text();
    if (text != index.data(Qt::EditRole).toString()) {
        model->setData(index, text);
    }
}

FieldNote::FieldNote() {
    setObjectName("note");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    showHelp({});
}

void FieldNote::showRefusal(const Diagnostic& reason) {
    present("Not changed. " + QString::fromStdString(reason.message), "refusal");
}

void FieldNote::present(const QString& message, const char* role) {
    setText(message);
    setProperty("role", role);
    style()->unpolish(this);
    style()->polish(this);
}

} // namespace trichord

#include "editor/api/field_editing.h"

#include "core/base/text.h"
#include "core/schema/cell_text.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPainter>
#include <QStyle>
#include <QTimer>
#include <fmt/format.h>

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

std::string fourFigures(double number) {
    return formatNumber(std::abs(number) >= 1000 ? std::round(number)
                                                 : parseNumber(fmt::format("{:.4g}", number)).value_or(number));
}

/// A list by its items, and a struct by the members that are not at their defaults.
std::string inBrief(const Field& field, const Value& value) {
    std::vector<std::string> parts;
    if (const auto* list = value.getIf<ValueList>()) {
        for (const Value& item : *list) {
            parts.push_back(inBrief(*field.element, item));
        }
        return fmt::format("{}", fmt::join(parts, field.element->nested != nullptr ? "  |  " : ", "));
    }
    if (field.nested == nullptr) {
        return displayField(field, value);
    }
    for (const Field& member : field.nested->fields) {
        const Value* part = findMember(value.as<ValueRecord>(), member.name);
        if (part != nullptr && *part != member.defaultValue) {
            const bool speaksForItself = member.type == FieldType::Reference || member.type == FieldType::Text;
            parts.push_back((speaksForItself ? "" : member.name + ' ') + inBrief(member, *part));
        }
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace

QString cellText(ColumnKind kind, const Field& field, const Value& value, const CellOwner& owner, bool withUnit) {
    if (value == Value() || kind == ColumnKind::Own) {
        return value == Value() ? QString() : QString::fromStdString(formatUnrealText(value)).replace('\n', ' ');
    }
    const std::optional<double> number = numberOf(value);
    std::string text = kind == ColumnKind::Computed && number ? fourFigures(*number) : inBrief(field, value);
    if (withUnit && number && !field.unit.empty() && text.find("°") == std::string::npos) {
        text += ' ' + field.unit;
    }
    const std::optional<double> level =
        owner.row != nullptr ? inLevelUnits(field, value, *owner.table, *owner.row, *owner.rules) : std::nullopt;
    // Zero needs no converting, and a negative number stands for something else.
    if (level && *level > 0 && level != number) {
        text += fmt::format(" ({} lu{})", fourFigures(*level), field.hint == FieldHint::Distance ? "" : "/s");
    }
    return QString::fromStdString(text);
}

QString editText(ColumnKind kind, const Value& value) {
    return QString::fromStdString(kind == ColumnKind::Own && value != Value() ? formatCell(nullptr, value)
                                                                              : formatValue(value));
}

Value typedValue(ColumnKind kind, const QString& text) {
    return kind == ColumnKind::Own ? parseCell(nullptr, text.toStdString()) : text.toStdString();
}

std::string editLabel(const Table& table, std::size_t row, std::size_t count, const std::string& path) {
    return count > 1 ? fmt::format("Set {} in {} rows", path, count)
                     : fmt::format("Set {}.{}", table.rows()[row]->name, path);
}

const Row* savedRowOf(const Tables& saved, const Table& table, std::size_t row) {
    const Table* old = saved.table(table.name());
    if (old == nullptr) {
        return nullptr;
    }
    if (const std::optional<std::size_t> index = old->indexOf(table.rows()[row]->name)) {
        return old->rows()[*index].get();
    }
    return row < old->size() && !table.indexOf(old->rows()[row]->name) ? old->rows()[row].get() : nullptr;
}

QString fieldHelp(const Field& field) {
    QString help = QString::fromStdString(field.name + (field.unit.empty() ? "" : " (" + field.unit + ")"));
    if (!field.help.empty()) {
        help += ": " + QString::fromStdString(field.help);
    }
    const bool converts =
        field.hint == FieldHint::Distance || field.hint == FieldHint::Speed || field.hint == FieldHint::SpeedPerStep;
    return help + describeRange(field.range) + (converts ? " lu: level units." : "");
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
        const std::string usual = field.source.empty() ? "" : inBrief(field, field.defaultValue);
        const QString origin = QString::fromStdString("Default: " + usual + ". " + field.source);
        return "<p>" + fieldHelp(field).toHtmlEscaped() + "</p>" + (usual.empty() ? QString() : origin.toHtmlEscaped());
    }
    case kFieldRole:
        return QVariant::fromValue(static_cast<const void*>(&field));
    default:
        return {};
    }
}

void FieldDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyledItemDelegate::paint(painter, option, index);
    if (index.data(kChangedRole).toBool()) {
        painter->fillRect(QRect(option.rect.topLeft(), QSize(2, option.rect.height())), QColor(0xe8b04a));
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
    const auto finish = [self = const_cast<FieldDelegate*>(this), box] {
        if (!box->isHidden()) {
            self->commitData(box);
            self->closeEditor(box);
        }
    };
    if (box->isEditable()) {
        // Enter activates it and then makes Qt queue a commit of its own, which must come first.
        connect(
            box, &QComboBox::activated, box, [box, finish] { QTimer::singleShot(0, box, finish); },
            Qt::QueuedConnection);
    } else {
        connect(box, &QComboBox::activated, box, finish);
    }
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

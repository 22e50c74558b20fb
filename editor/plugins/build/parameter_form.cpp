#include "editor/plugins/build/parameter_form.h"

#include "editor/api/field_editing.h"
#include "editor/api/panel_parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolTip>

namespace trichord {

QString spokenName(const std::string& name) {
    const QString words = QString::fromStdString(name).replace('_', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

ParameterForm::ParameterForm(const Schema& schema, const ValueRecord& values,
                             std::function<void(const ValueRecord&)> changed)
    : m_changed(std::move(changed)) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    for (const Field& field : schema.fields) {
        const Value* given = findMember(values, field.name);
        m_values.push_back(
            {field.name, conform(field, given != nullptr ? *given : field.defaultValue).value_or(field.defaultValue)});
        QWidget* editor = editorFor(field, m_values.size() - 1);
        editor->setObjectName("parameter." + QString::fromStdString(field.name));
        editor->setToolTip(fieldHelp(field));
        layout->addWidget(new QLabel(spokenName(field.name)));
        layout->addWidget(editor);
    }
    layout->addStretch();
}

QWidget* ParameterForm::editorFor(const Field& field, std::size_t index) {
    const Value& value = m_values[index].value;
    if (field.type == FieldType::Bool) {
        auto* box = new QCheckBox;
        box->setChecked(value == Value(true));
        box->setFocusPolicy(Qt::TabFocus);
        connect(box, &QCheckBox::toggled, this, [this, index](bool on) { set(index, on); });
        return box;
    }
    if (field.type == FieldType::Integer || field.type == FieldType::Number) {
        constexpr double kLargest = 65536;
        const bool whole = field.type == FieldType::Integer;
        const bool share = !whole && field.range.max <= 1;
        auto* number = new QDoubleSpinBox;
        number->setDecimals(whole ? 0 : 2);
        number->setSingleStep(share ? 0.05 : 1);
        number->setRange(std::max(field.range.min, -kLargest), std::min(field.range.max, kLargest));
        number->setValue(QString::fromStdString(formatValue(value)).toDouble());
        number->setMaximumWidth(whole || share ? 52 : 72);
        number->setKeyboardTracking(false);
        connect(number, &QDoubleSpinBox::valueChanged, this, [this, index, whole](double typed) {
            set(index, whole ? Value(static_cast<std::int64_t>(typed)) : Value(typed));
        });
        return number;
    }
    const QString text = QString::fromStdString(formatValue(value));
    if (field.type == FieldType::Enum) {
        auto* list = new QComboBox;
        for (const std::string& choice : field.choices) {
            list->addItem(QString::fromStdString(choice));
        }
        list->setCurrentText(text);
        connect(list, &QComboBox::currentTextChanged, this,
                [this, index](const QString& choice) { set(index, choice.toStdString()); });
        return list;
    }
    auto* line = new QLineEdit(text);
    connect(line, &QLineEdit::editingFinished, this, [this, index, line, field] {
        if (const Result<Value> parsed = parseField(field, line->text().toStdString())) {
            set(index, *parsed);
        } else {
            QToolTip::showText(line->mapToGlobal(line->rect().bottomLeft()),
                               plainTip(QString::fromStdString(parsed.error().message)), line);
            line->setText(QString::fromStdString(formatValue(m_values[index].value)));
        }
    });
    return line;
}

void ParameterForm::set(std::size_t index, Value value) {
    if (value != m_values[index].value) {
        m_values[index].value = std::move(value);
        m_changed(m_values);
    }
}

} // namespace trichord

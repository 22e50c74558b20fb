#include "editor/plugins/play/binding_table.h"

#include <QKeySequence>
#include <QSettings>

#include <algorithm>

namespace trichord {

QString nameOfInput(FlightInput input) {
    switch (input) {
    case 0:
        return {};
    case inputOfButton(Qt::LeftButton):
        return "Click";
    case inputOfButton(Qt::RightButton):
        return "Right click";
    case inputOfButton(Qt::MiddleButton):
        return "Middle click";
    case Qt::Key_Shift:
        return "Shift";
    case Qt::Key_Control:
        return "Ctrl";
    case Qt::Key_Up:
        return "↑";
    case Qt::Key_Down:
        return "↓";
    case Qt::Key_Left:
        return "←";
    case Qt::Key_Right:
        return "→";
    default:
        return input < 0 ? QString("Button %1").arg(qCountTrailingZeroBits(static_cast<quint32>(input)) + 1)
                         : QKeySequence(input).toString(QKeySequence::NativeText);
    }
}

BindingTable::BindingTable(const char* group, std::span<const Default> defaults)
    : m_group(group), m_defaults(defaults), m_inputs(defaults.size()) {
    std::ranges::transform(defaults, m_inputs.begin(), &Default::inputs);
}

QString BindingTable::settingOf(std::size_t command, std::size_t slot) const {
    return QString("%1/%2_%3").arg(m_group, m_defaults[command].key).arg(slot + 1);
}

void BindingTable::recall() {
    const QSettings settings;
    for (std::size_t command = 0; command < size(); ++command) {
        for (std::size_t slot = 0; slot < Inputs().size(); ++slot) {
            bool isNumber = false;
            if (const int input = settings.value(settingOf(command, slot)).toInt(&isNumber); isNumber) {
                bindAt(command, slot, input);
            }
        }
    }
}

void BindingTable::store() const {
    QSettings settings;
    for (std::size_t command = 0; command < size(); ++command) {
        for (std::size_t slot = 0; slot < Inputs().size(); ++slot) {
            settings.setValue(settingOf(command, slot), m_inputs[command][slot]);
        }
    }
}

std::optional<std::size_t> BindingTable::indexOf(FlightInput input) const {
    for (std::size_t command = 0; input != 0 && command < size(); ++command) {
        if (std::ranges::count(m_inputs[command], input) > 0) {
            return command;
        }
    }
    return std::nullopt;
}

void BindingTable::bindAt(std::size_t command, std::size_t slot, FlightInput input) {
    for (Inputs& inputs : m_inputs) {
        std::ranges::replace(inputs, input, 0);
    }
    m_inputs[command][slot] = input;
}

QString BindingTable::describeAt(std::size_t command) const {
    const auto [first, second] = m_inputs[command];
    return first != 0 || second != 0 ? nameOfInput(first != 0 ? first : second) : "–";
}

} // namespace trichord

#include "editor/plugins/play/bindings_dialog.h"

#include "editor/api/field_editing.h"
#include "editor/api/input.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>

namespace trichord {
namespace {

constexpr const char* kBindingHelp = "Click a key to change it. 1 to 9 choose a launcher, as does the wheel.";

/// While it is checked, it takes the next key or mouse button.
class InputButton : public QPushButton {
public:
    explicit InputButton(std::function<void(FlightInput)> chosen) : m_chosen(std::move(chosen)) {
        setCheckable(true);
        setAutoDefault(false);
        setFocusPolicy(Qt::StrongFocus);
        setFixedWidth(96);
    }

protected:
    bool event(QEvent* event) override {
        if (isChecked() && event->type() == QEvent::FocusOut) {
            setChecked(false);
        } else if (isChecked() && event->type() == QEvent::KeyPress) {
            const int key = keyByPosition(*static_cast<QKeyEvent*>(event));
            if (key == Qt::Key_Escape) {
                setChecked(false);
            } else if (key != Qt::Key_Alt && key != Qt::Key_unknown) {
                choose(key == Qt::Key_Backspace ? 0 : key);
            }
            return true;
        } else if (isChecked() &&
                   (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick)) {
            choose(inputOfButton(static_cast<QMouseEvent*>(event)->button()));
            return true;
        }
        return QPushButton::event(event);
    }

private:
    void choose(FlightInput input) {
        setChecked(false);
        m_chosen(input);
    }

    std::function<void(FlightInput)> m_chosen;
};

class BindingsDialog : public QDialog {
public:
    BindingsDialog(const FlightBindings& bindings, QWidget* parent) : QDialog(parent), m_bindings(bindings) {
        setWindowTitle("Flight Controls");
        auto* grid = new QGridLayout;
        grid->setColumnMinimumWidth(3, 20);
        constexpr int kRows = (kFlightCommandCount + 1) / 2;
        for (int index = 0; index < static_cast<int>(kFlightCommandCount); ++index) {
            const auto command = static_cast<FlightCommand>(index);
            const int column = index / kRows * 4;
            grid->addWidget(new QLabel(nameOfCommand(command)), index % kRows, column);
            for (int slot = 0; slot < 2; ++slot) {
                grid->addWidget(addButton(command, slot), index % kRows, column + 1 + slot);
            }
        }
        m_sensitivity->setRange(FlightBindings::kLeastSensitivity, FlightBindings::kMostSensitivity);
        m_sensitivity->setSingleStep(0.1);
        auto* mouse = new QHBoxLayout;
        mouse->addWidget(new QLabel("Mouse sensitivity"));
        mouse->addWidget(m_sensitivity);
        mouse->addWidget(m_invert, 1);

        auto* buttons =
            new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
            m_bindings = {};
            showAll();
        });
        auto* layout = new QVBoxLayout(this);
        layout->addLayout(grid);
        layout->addLayout(mouse);
        layout->addWidget(m_note);
        layout->addWidget(buttons);
        showAll();
    }

    [[nodiscard]] FlightBindings bindings() const {
        FlightBindings chosen = m_bindings;
        chosen.sensitivity = m_sensitivity->value();
        chosen.invertPitch = m_invert->isChecked();
        return chosen;
    }

private:
    InputButton* addButton(FlightCommand command, int slot) {
        auto* button = new InputButton([this, command, slot](FlightInput input) {
            const std::optional<FlightCommand> loser = m_bindings.commandOf(input);
            m_bindings.bind(command, slot, input);
            showInputs();
            if (loser && loser != command) {
                m_note->showHelp(QString("%1 was taken from “%2”.").arg(nameOfInput(input), nameOfCommand(*loser)));
            }
        });
        button->setObjectName(QString("%1 %2").arg(nameOfCommand(command)).arg(slot + 1));
        connect(button, &QPushButton::toggled, this, [this, button](bool listening) {
            showInputs();
            if (listening) {
                button->setText("…");
                m_note->showHelp("Press a key, or a mouse button here. Backspace clears it, and Esc keeps it.");
            }
        });
        m_buttons.push_back(button);
        return button;
    }

    void showInputs() {
        for (std::size_t index = 0; index < m_buttons.size(); ++index) {
            const FlightInput input = m_bindings.inputsOf(static_cast<FlightCommand>(index / 2))[index % 2];
            m_buttons[index]->setText(nameOfInput(input).replace("&", "&&"));
        }
        m_note->showHelp(kBindingHelp);
    }

    void showAll() {
        showInputs();
        m_sensitivity->setValue(m_bindings.sensitivity);
        m_invert->setChecked(m_bindings.invertPitch);
    }

    FlightBindings m_bindings;
    /// Two for each command.
    std::vector<InputButton*> m_buttons;
    QDoubleSpinBox* m_sensitivity = new QDoubleSpinBox;
    QCheckBox* m_invert = new QCheckBox("Push the mouse forward to dive");
    FieldNote* m_note = new FieldNote;
};

} // namespace

void editFlightBindings(FlightBindings& bindings, QWidget* parent) {
    BindingsDialog dialog(bindings, parent);
    if (dialog.exec() == QDialog::Accepted) {
        bindings = dialog.bindings();
        bindings.remember();
    }
}

} // namespace trichord

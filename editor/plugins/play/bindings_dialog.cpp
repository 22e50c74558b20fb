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
#include <QTabWidget>

namespace trichord {
namespace {

constexpr const char* kShipBindingHelp = "Click a key to change it. 1 to 9 choose a launcher, as does the wheel.";
constexpr const char* kAircraftBindingHelp =
    "Click a key to change it. A letter with Shift is a key of its own. The camera keys also work in any run that you "
    "watch.";

/// While it is checked, it takes the next key or mouse button. For an aircraft it takes only keys, with their case.
class InputButton : public QPushButton {
public:
    InputButton(bool forAircraft, std::function<void(FlightInput)> chosen)
        : m_forAircraft(forAircraft), m_chosen(std::move(chosen)) {
        setCheckable(true);
        setAutoDefault(false);
        setFocusPolicy(Qt::StrongFocus);
        setFixedWidth(forAircraft ? 76 : 96);
    }

protected:
    bool event(QEvent* event) override {
        if (isChecked() && event->type() == QEvent::FocusOut) {
            setChecked(false);
        } else if (isChecked() && event->type() == QEvent::KeyPress) {
            const auto& pressed = *static_cast<QKeyEvent*>(event);
            const int key = m_forAircraft ? casedInputOf(pressed) : keyByPosition(pressed);
            if (key == Qt::Key_Escape) {
                setChecked(false);
            } else if (key != 0 && key != Qt::Key_unknown && key != (m_forAircraft ? Qt::Key_Shift : Qt::Key_Alt)) {
                choose(key == Qt::Key_Backspace ? 0 : key);
            }
            return true;
        } else if (isChecked() && !m_forAircraft &&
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

    bool m_forAircraft;
    std::function<void(FlightInput)> m_chosen;
};

/// A pair of buttons for each command of a table.
class BindingsPage : public QWidget {
public:
    BindingsPage(BindingTable& table, bool forAircraft) : m_table(table), m_forAircraft(forAircraft) {
        const int count = static_cast<int>(table.size());
        const int columns = forAircraft ? 3 : 2;
        const int rows = (count + columns - 1) / columns;
        auto* grid = new QGridLayout;
        for (int command = 0; command < count; ++command) {
            const int column = command / rows * 4;
            grid->addWidget(new QLabel(table.nameAt(command)), command % rows, column);
            grid->setColumnMinimumWidth(column + 3, 12);
            grid->setColumnStretch(column + 3, 1);
            for (int slot = 0; slot < 2; ++slot) {
                grid->addWidget(addButton(command, slot), command % rows, column + 1 + slot);
            }
        }
        m_layout->addLayout(grid);
        m_layout->addStretch();
        m_layout->addWidget(m_note);
    }

    void addBelowKeys(QLayout* more) { m_layout->insertLayout(1, more); }

    void showInputs() {
        for (std::size_t index = 0; index < m_buttons.size(); ++index) {
            m_buttons[index]->setText(nameOfInput(m_table.inputsAt(index / 2)[index % 2]).replace("&", "&&"));
        }
        m_note->showHelp(m_forAircraft ? kAircraftBindingHelp : kShipBindingHelp);
    }

private:
    InputButton* addButton(std::size_t command, std::size_t slot) {
        auto* button = new InputButton(m_forAircraft, [this, command, slot](FlightInput input) {
            const std::optional<std::size_t> loser = m_table.indexOf(input);
            m_table.bindAt(command, slot, input);
            showInputs();
            if (loser && loser != command) {
                m_note->showHelp(QString("%1 was taken from “%2”.").arg(nameOfInput(input), m_table.nameAt(*loser)));
            }
        });
        button->setObjectName(QString("%1 %2").arg(m_table.nameAt(command)).arg(slot + 1));
        connect(button, &QPushButton::toggled, this, [this, button](bool listening) {
            showInputs();
            if (listening) {
                button->setText("…");
                m_note->showHelp(QString("Press a key%1. Backspace clears it, and Esc keeps it.")
                                     .arg(m_forAircraft ? "" : ", or a mouse button here"));
            }
        });
        m_buttons.push_back(button);
        return button;
    }

    BindingTable& m_table;
    bool m_forAircraft;
    /// Two for each command.
    std::vector<InputButton*> m_buttons;
    QVBoxLayout* m_layout = new QVBoxLayout(this);
    FieldNote* m_note = new FieldNote;
};

class BindingsDialog : public QDialog {
public:
    BindingsDialog(FlightBindings ship, AircraftBindings aircraft, bool aircraftFirst, QWidget* parent)
        : QDialog(parent), m_ship(std::move(ship)), m_aircraft(std::move(aircraft)) {
        setWindowTitle("Flight Controls");
        m_sensitivity->setRange(FlightBindings::kLeastSensitivity, FlightBindings::kMostSensitivity);
        m_sensitivity->setSingleStep(0.1);
        auto* mouse = new QHBoxLayout;
        mouse->addWidget(new QLabel("Mouse sensitivity"));
        mouse->addWidget(m_sensitivity);
        mouse->addWidget(m_invert, 1);
        m_shipPage->addBelowKeys(mouse);
        auto* tabs = new QTabWidget;
        tabs->setDocumentMode(true);
        tabs->addTab(m_shipPage, "Ships");
        tabs->addTab(m_aircraftPage, "Aircraft and Cameras");
        tabs->setCurrentIndex(aircraftFirst ? 1 : 0);

        auto* buttons =
            new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this, tabs] {
            if (tabs->currentWidget() == m_shipPage) {
                m_ship = {};
                showShip();
            } else {
                m_aircraft = {};
                m_aircraftPage->showInputs();
            }
        });
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(tabs);
        layout->addWidget(buttons);
        showShip();
        m_aircraftPage->showInputs();
    }

    [[nodiscard]] FlightBindings ship() const {
        FlightBindings chosen = m_ship;
        chosen.sensitivity = m_sensitivity->value();
        chosen.invertPitch = m_invert->isChecked();
        return chosen;
    }
    [[nodiscard]] const AircraftBindings& aircraft() const { return m_aircraft; }

private:
    void showShip() {
        m_shipPage->showInputs();
        m_sensitivity->setValue(m_ship.sensitivity);
        m_invert->setChecked(m_ship.invertPitch);
    }

    FlightBindings m_ship;
    AircraftBindings m_aircraft;
    BindingsPage* m_shipPage = new BindingsPage(m_ship, false);
    BindingsPage* m_aircraftPage = new BindingsPage(m_aircraft, true);
    QDoubleSpinBox* m_sensitivity = new QDoubleSpinBox;
    QCheckBox* m_invert = new QCheckBox("Push the mouse forward to dive");
};

} // namespace

void editFlightBindings(FlightBindings& ship, AircraftBindings& aircraft, bool aircraftFirst, QWidget* parent) {
    BindingsDialog dialog(ship, aircraft, aircraftFirst, parent);
    if (dialog.exec() == QDialog::Accepted) {
        ship = dialog.ship();
        aircraft = dialog.aircraft();
        ship.remember();
        aircraft.store();
    }
}

} // namespace trichord

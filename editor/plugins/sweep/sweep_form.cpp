#include "editor/plugins/sweep/sweep_form.h"

#include "core/model/project_settings.h"
#include "core/sim/scenario_schema.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QCompleter>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace trichord {
namespace {

/// More rows than this are still swept if their path is typed.
constexpr std::size_t kMostRowsOffered = 200;

void addSweepablePaths(QStringList& paths, const QString& owner, const Schema& schema) {
    for (const Field& field : schema.fields) {
        if (field.type == FieldType::Struct) {
            addSweepablePaths(paths, owner + toQString(field.name) + '.', *field.nested);
        } else if (field.type != FieldType::Text && field.type != FieldType::List && field.type != FieldType::Vector) {
            paths << owner + toQString(field.name);
        }
    }
}

QStringList sweepablePaths(const Scenario& scenario) {
    QStringList paths;
    for (std::size_t index = 0; index < scenario.actors.size(); ++index) {
        const std::string& name = scenario.actors[index].spawn.name;
        const QString owner = "actors." + (name.empty() ? QString::number(index) : toQString(name)) + '.';
        paths << owner + 'x' << owner + 'y' << owner + 'z';
        addSweepablePaths(paths, owner, ActorEntry::schema());
    }
    for (const Table& table : scenario.project.tables.all()) {
        for (std::size_t row = 0; !table.isGeneric() && row < std::min(table.size(), kMostRowsOffered); ++row) {
            addSweepablePaths(paths, toQString(table.name()) + '.' + toQString(table.rows()[row]->name) + '.',
                              table.schema());
        }
    }
    addSweepablePaths(paths, "rules.", Rules::schema());
    return paths;
}

/// Every choice, or else five values around the present one.
QString valuesAround(const Field& field, const Value& value) {
    if (field.type == FieldType::Bool || field.type == FieldType::Enum) {
        QStringList choices;
        std::ranges::transform(field.choices, std::back_inserter(choices), toQString);
        return choices.empty() ? "false,true" : choices.join(',');
    }
    if (field.type != FieldType::Number && field.type != FieldType::Integer) {
        return toQString(formatValue(value));
    }
    if (field.hint == FieldHint::Cosine) {
        return "10deg:60deg:6";
    }
    const double now =
        field.type == FieldType::Number ? value.as<double>() : static_cast<double>(value.as<std::int64_t>());
    const double reach = now != 0 ? std::abs(now) / 2 : 1;
    return QString("%1:%2:5").arg(std::max(now - reach, field.range.min)).arg(std::min(now + reach, field.range.max));
}

QString valuesInObject(const Schema& schema, const void* object, const QString& path) {
    const auto field = fieldAt(schema, path.toStdString());
    const Result<Value> value = getField(schema, object, path.toStdString());
    return field && value ? valuesAround(**field, *value) : QString();
}

QString valuesOfActor(const ScenarioActor& actor, const QString& key) {
    const ActorEntry entry = entryOf(actor);
    const auto span = [](double now, double reach) { return QString("%1:%2:5").arg(now - reach).arg(now + reach); };
    if (key == "x" || key == "y" || key == "z") {
        return span(entry.position[key[0].unicode() - 'x'], 128);
    }
    if (key == "yaw" || key == "pitch") {
        return span(key == "yaw" ? entry.yaw : entry.pitch, 40);
    }
    return key == "ship" || key == "robot" ? "*" : valuesInObject(ActorEntry::schema(), &entry, key);
}

QString suggestedValues(const Scenario& scenario, const QString& path) {
    const std::string head = path.section('.', 0, 0).toStdString();
    const std::string name = path.section('.', 1, 1).toStdString();
    if (head == "rules") {
        return valuesInObject(Rules::schema(), &scenario.project.settings->rules, path.section('.', 1));
    }
    for (std::size_t index = 0; head == "actors" && index < scenario.actors.size(); ++index) {
        if (name == scenario.actors[index].spawn.name || name == std::to_string(index)) {
            return valuesOfActor(scenario.actors[index], path.section('.', 2));
        }
    }
    const Table* table = scenario.project.tables.table(head);
    const auto row = table != nullptr ? table->indexOf(name) : std::nullopt;
    const Field* field = row ? fieldAt(table->schema(), path.section('.', 2).toStdString()).value_or(nullptr) : nullptr;
    const ValueRecord record = field != nullptr ? table->record(*row) : ValueRecord();
    const Value* value = findMember(record, path.section('.', 2, 2).toStdString());
    if (value != nullptr && value->getIf<ValueRecord>() != nullptr) {
        value = findMember(value->as<ValueRecord>(), path.section('.', 3).toStdString());
    }
    const bool isPlain = value != nullptr && value->getIf<ValueList>() == nullptr;
    return isPlain ? valuesAround(*field, *value) : QString();
}

QSpinBox* makeSweepNumber(const char* id, int least, int most, int value, const QString& help) {
    auto* box = new QSpinBox;
    box->setObjectName(id);
    box->setRange(least, most);
    box->setValue(value);
    box->setToolTip(help);
    return box;
}

QWidget* sideBySide(std::initializer_list<std::pair<QWidget*, int>> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (const auto& [widget, stretch] : widgets) {
        layout->addWidget(widget, stretch);
    }
    return row;
}

} // namespace

SweepForm::SweepForm(std::function<Result<Scenario>()> subject)
    : m_subject(std::move(subject)), m_kind(new QComboBox),
      m_seeds(makeSweepNumber("sweep.seeds", 1, 100000, 20, "How many runs each cell has")),
      m_scatter(makeSweepNumber("sweep.scatter", 0, 4096, 0,
                                "Each seed starts the shooter up to this far from its place, in level units")),
      m_reach(makeSweepNumber("sweep.reach", 1, 16384, 1024, "How far from the shooter the target is tried")),
      m_spacing(makeSweepNumber("sweep.spacing", 4, 4096, 64, "Between the places where the target is tried")) {
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setVerticalSpacing(3);
    m_kind->setObjectName("sweep.kind");
    m_kind->addItems({"One or two fields", "Every weapon × every robot", "The hit envelope, in the level"});
    form->addRow("Sweep", m_kind);
    for (std::size_t index = 0; index < m_axes.size(); ++index) {
        AxisRow& row = m_axes[index] = {new QComboBox, new QLineEdit};
        row.path->setObjectName(QString("sweep.path%1").arg(index + 1));
        row.path->setEditable(true);
        row.path->setInsertPolicy(QComboBox::NoInsert);
        row.path->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        row.path->lineEdit()->setPlaceholderText(index == 0 ? "Type part of a field" : "None");
        row.path->setToolTip("A field of a row, a rule or an actor, such as projectiles.Homing.homing_fov");
        row.path->completer()->setFilterMode(Qt::MatchContains);
        row.path->completer()->setCompletionMode(QCompleter::PopupCompletion);
        row.path->completer()->popup()->setMinimumWidth(340);
        row.values->setObjectName(QString("sweep.values%1").arg(index + 1));
        row.values->setPlaceholderText("from:to:steps");
        row.values->setToolTip("FROM:TO:STEPS, as in 10deg:60deg:6, or a list, as in 1,2,5");
        row.values->setFixedWidth(104);
        connect(row.path, &QComboBox::activated, this, [this, &row] { suggestValues(row); });
        form->addRow(index == 0 ? "Across" : "Down", sideBySide({{row.path, 1}, {row.values, 0}}));
    }
    form->addRow("Reach", sideBySide({{m_reach, 1}, {new QLabel("Spacing"), 0}, {m_spacing, 1}}));
    form->addRow("Seeds", sideBySide({{m_seeds, 1}, {new QLabel("Scatter"), 0}, {m_scatter, 1}}));
    const auto showKind = [this, form] {
        const auto kind = static_cast<SweepKind>(m_kind->currentIndex());
        form->setRowVisible(1, kind == SweepKind::Fields);
        form->setRowVisible(2, kind == SweepKind::Fields);
        form->setRowVisible(3, kind == SweepKind::Envelope);
        // An envelope has hundreds of cells.
        m_seeds->setValue(kind == SweepKind::Envelope ? 1 : kind == SweepKind::Matrix ? 5 : 20);
    };
    connect(m_kind, &QComboBox::currentIndexChanged, this, showKind);
    showKind();
}

SweepRequest SweepForm::request() const {
    SweepRequest request{.kind = static_cast<SweepKind>(m_kind->currentIndex()),
                         .seeds = static_cast<std::size_t>(m_seeds->value()),
                         .scatter = static_cast<double>(m_scatter->value()),
                         .grid = {static_cast<double>(m_reach->value()), static_cast<double>(m_spacing->value())}};
    for (const AxisRow& row : m_axes) {
        if (const QString path = row.path->currentText().trimmed(); !path.isEmpty()) {
            request.axes.push_back((path + '=' + row.values->text()).toStdString());
        }
    }
    return request;
}

void SweepForm::refreshChoices() {
    const Result<Scenario> scenario = m_subject();
    const QStringList paths = scenario ? sweepablePaths(*scenario) : QStringList();
    if (std::exchange(m_paths, paths) == paths) {
        return;
    }
    for (const AxisRow& row : m_axes) {
        const QString typed = row.path->currentText();
        row.path->clear();
        row.path->addItems(paths);
        row.path->setCurrentIndex(-1);
        row.path->setEditText(typed);
    }
}

void SweepForm::suggest(const CellAddress& cell) {
    if (m_axes.front().path->currentText().isEmpty()) {
        m_axes.front().path->setEditText(toQString(cell.table + '.' + cell.row + '.' + cell.field));
        suggestValues(m_axes.front());
    }
}

void SweepForm::suggestValues(const AxisRow& row) const {
    if (const Result<Scenario> scenario = m_subject(); scenario && !row.values->isModified()) {
        row.values->setText(suggestedValues(*scenario, row.path->currentText()));
        row.values->setCursorPosition(0);
    }
}

} // namespace trichord

#include "editor/plugins/textures/surface_panel.h"

#include "core/base/text.h"
#include "editor/api/field_editing.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollArea>
#include <QToolButton>

namespace trichord {
namespace {

struct SurfaceNumberInfo {
    const char* id;
    const char* name;
    double step;
};

constexpr std::array<SurfaceNumberInfo, 5> kSurfaceNumbers{{{"shift_u", "Shift across, in texels", 1},
                                                            {"shift_v", "Shift down, in texels", 1},
                                                            {"scale_u", "Level units to a texel, across", 0.125},
                                                            {"scale_v", "Level units to a texel, down", 0.125},
                                                            {"rotation", "Rotation, in degrees", 1}}};

double surfaceNumber(const TextureProjection& each, std::size_t number) {
    return std::array{each.offset.x, each.offset.y, each.scale.x, each.scale.y, each.rotation}[number];
}

SurfaceNumbers onlySurfaceNumber(std::size_t number, double value) {
    SurfaceNumbers numbers;
    (number == 4 ? numbers.rotation : (number < 2 ? numbers.offset : numbers.scale)[number % 2]) = value;
    return numbers;
}

Result<double> numberTypedIn(const QLineEdit& field) {
    if (const std::optional<double> number = parseNumber(field.text().trimmed().replace(',', '.').toStdString())) {
        return *number;
    }
    return fail('"' + field.text().toStdString() + "\" is not a number");
}

QToolButton* surfaceButton(const QString& id, const QString& text, const QString& help) {
    auto* button = new QToolButton;
    button->setObjectName(id + ".button");
    button->setToolTip("<b>" + text + "</b><br>" + help);
    button->setAccessibleName(text);
    button->setIcon(QIcon(":/icons/" + QString(id).replace('.', '_') + ".svg"));
    button->setIconSize({18, 18});
    return button;
}

} // namespace

SurfacePanel::SurfacePanel(EditorContext& context)
    : m_workspace(context.workspace), m_heading(new QLabel), m_controls(new QWidget), m_note(new FieldNote) {
    m_heading->setObjectName("surface.heading");
    m_heading->setProperty("role", "heading");
    m_heading->setTextFormat(Qt::PlainText);
    m_heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* grid = new QGridLayout(m_controls);
    grid->setContentsMargins(8, 0, 8, 0);
    grid->setSpacing(4);
    addNumbers(*grid);
    addCommands(*grid);
    grid->setRowStretch(grid->rowCount(), 1);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(m_controls);
    m_controls->setAutoFillBackground(false);
    scroll->viewport()->setAutoFillBackground(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_heading);
    layout->addWidget(scroll, 1);
    layout->addWidget(m_note);
    m_connections.push_back(m_workspace.changed.connect([this] { refresh(); }));
    m_connections.push_back(m_workspace.selectionChanged.connect([this] {
        // Half-typed text must not land on the next faces.
        for (QLineEdit* field : m_numbers) {
            field->setModified(false);
        }
        refresh();
    }));
}

void SurfacePanel::addNumbers(QGridLayout& grid) {
    for (const char* name : {"Shift", "Scale", "Rotation", "Repeats"}) {
        grid.addWidget(new QLabel(name), grid.count(), 0);
    }
    const auto addField = [&](const QString& id, const QString& help, std::size_t place) {
        auto* field = new QLineEdit;
        field->setObjectName("surface." + id);
        field->setToolTip(help);
        grid.addWidget(field, static_cast<int>(place / 2), static_cast<int>(1 + place % 2));
        return field;
    };
    for (std::size_t number = 0; number < kNumbers; ++number) {
        const SurfaceNumberInfo& info = kSurfaceNumbers[number];
        m_numbers[number] =
            addField(info.id, info.name + QString(". Up and Down step it; Shift makes the steps larger."), number);
        m_numbers[number]->installEventFilter(this);
        connect(m_numbers[number], &QLineEdit::editingFinished, this, [this, number] { takeTyped(number); });
    }
    for (std::size_t axis = 0; axis < 2; ++axis) {
        m_repeats[axis] =
            addField(axis == 0 ? "repeats_u" : "repeats_v",
                     "How many times Fit repeats the texture this way. 0 leaves this way alone.", 6 + axis);
        m_repeats[axis]->setText("1");
        connect(m_repeats[axis], &QLineEdit::returnPressed, this, [this] { fit(); });
    }
}

void SurfacePanel::addCommands(QGridLayout& grid) {
    constexpr std::array kGroups{"Fit", "Align", "Turn"};
    std::array<QHBoxLayout*, kGroups.size()> rows{};
    for (std::size_t group = 0; group < rows.size(); ++group) {
        const int line = grid.rowCount();
        rows[group] = new QHBoxLayout;
        rows[group]->setSpacing(0);
        grid.addWidget(new QLabel(kGroups[group]), line, 0);
        grid.addLayout(rows[group], line, 1, 1, 2, Qt::AlignLeft);
    }
    for (const SurfaceCommand& command : surfaceCommands(m_workspace)) {
        QToolButton* button = surfaceButton(command.id, command.text, command.help);
        rows[command.group]->addWidget(button);
        connect(button, &QToolButton::clicked, this, [this, command] {
            if (command.id == "surface.fit") {
                fit();
            } else {
                report(editFaces(m_workspace, command.text.toStdString(), command.edit));
            }
        });
    }
}

void SurfacePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void SurfacePanel::refresh() {
    if (!isVisible()) {
        return;
    }
    const FaceRefs faces = facesToEdit(m_workspace);
    const auto allAgree = [&](const auto& valueOf) {
        return std::ranges::all_of(faces, [&](const FaceRef& face) {
            return valueOf(faceAt(m_workspace.level(), face)) == valueOf(faceAt(m_workspace.level(), *faces.begin()));
        });
    };
    const BrushFace* first = faces.empty() ? nullptr : &faceAt(m_workspace.level(), *faces.begin());
    for (std::size_t number = 0; number < kNumbers; ++number) {
        const bool same = allAgree([&](const BrushFace& face) { return surfaceNumber(face.projection, number); });
        m_numbers[number]->setPlaceholderText(same ? "" : "Multiple");
        if (!m_numbers[number]->isModified()) {
            m_numbers[number]->setText(first != nullptr && same
                                           ? QString::number(surfaceNumber(first->projection, number) + 0.0, 'g', 7)
                                           : QString());
        }
    }
    m_controls->setEnabled(first != nullptr);
    m_heading->setHidden(first == nullptr);
    if (first == nullptr) {
        m_note->showHelp("Select faces or brushes. The Surface tool drags their textures in the view.");
        return;
    }
    const Vec2 size = sizeOfTexture(m_workspace, first->texture);
    const QString texture =
        toQString(first->texture) + (size.x > 0 ? QString("  %1 × %2").arg(size.x).arg(size.y) : "");
    m_heading->setText(
        QString(faces.size() == 1 ? "%L1 face  ·  " : "%L1 faces  ·  ").arg(faces.size()) +
        (allAgree([](const BrushFace& face) { return lowercase(face.texture); }) ? texture : "several textures"));
    m_note->showHelp("Type a number, or step it with Up and Down.");
}

void SurfacePanel::takeTyped(std::size_t number) {
    QLineEdit& field = *m_numbers[number];
    if (!field.isModified()) {
        return;
    }
    field.setModified(false);
    report(numberTypedIn(field).and_then([&](double value) {
        return editFaces(m_workspace, "Set texture numbers", [&](Level& level, const FaceRefs& faces) {
            return setSurfaceNumbers(level, faces, onlySurfaceNumber(number, value));
        });
    }));
}

void SurfacePanel::step(std::size_t number, double steps) {
    takeTyped(number);
    const double change = steps * kSurfaceNumbers[number].step;
    const auto addToEach = [&](Level& level, const FaceRefs& faces) {
        std::map<double, FaceRefs> byValue;
        for (const FaceRef& face : faces) {
            const double value = surfaceNumber(faceAt(level, face).projection, number) + change;
            // A scale steps over 0.
            byValue[value == 0 && number / 2 == 1 ? change : value].insert(face);
        }
        Result<> result;
        for (const auto& [value, alike] : byValue) {
            result = result ? setSurfaceNumbers(level, alike, onlySurfaceNumber(number, value)) : result;
        }
        return result;
    };
    report(editFaces(m_workspace, "Step texture numbers", addToEach, kSurfaceNumbers[number].id));
}

bool SurfacePanel::eventFilter(QObject* watched, QEvent* event) {
    const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key == nullptr || (key->key() != Qt::Key_Up && key->key() != Qt::Key_Down)) {
        return false;
    }
    // A held key is one step to undo.
    if (!key->isAutoRepeat()) {
        m_workspace.document().endMerge();
    }
    const std::size_t number = std::ranges::find(m_numbers, watched) - m_numbers.begin();
    const double large = number == 4 ? 15 : 8;
    step(number, (key->key() == Qt::Key_Up ? 1 : -1) * (key->modifiers().testFlag(Qt::ShiftModifier) ? large : 1));
    return true;
}

void SurfacePanel::fit() {
    const Result<double> across = numberTypedIn(*m_repeats[0]);
    const Result<double> down = numberTypedIn(*m_repeats[1]);
    if (!across || !down) {
        return report(fail((across ? down : across).error()));
    }
    report(editFaces(m_workspace, "Fit", [&](Level& level, const FaceRefs& faces) {
        return fitSurfaces(level, faces, [&](std::string_view name) { return sizeOfTexture(m_workspace, name); },
                           {*across, *down});
    }));
}

void SurfacePanel::report(const Result<>& result) {
    refresh();
    if (!result) {
        m_note->showRefusal(result.error());
    }
}

} // namespace trichord

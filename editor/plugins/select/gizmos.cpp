#include "editor/plugins/select/tools.h"

#include <QAction>
#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace trichord {
namespace {

enum class GizmoKind : std::uint8_t { Move, Rotate, Scale };

constexpr std::array<const char*, 3> kGizmoModes{"move", "rotate", "scale"};
constexpr std::array<const char*, 3> kGizmoNames{"Move", "Rotate", "Scale"};
constexpr std::array<Rgba, 4> kGizmoColours{{{240, 80, 80}, {110, 220, 90}, {80, 150, 255}, {240, 240, 240}}};
constexpr double kGizmoPixels = 80;
constexpr double kGripPixels = 9;
constexpr double kTurnStep = 15;
constexpr double kScaleStep = 0.25;
/// After the three axes: it moves across the view, or scales every way.
constexpr int kCentreGrip = 3;

Vec3 gizmoAxis(int axis) {
    return {axis == 0, axis == 1, axis == 2};
}

/// The selection's gizmo, as one pane shows it.
struct Gizmo {
    Gizmo(const EditorContext& context, GizmoKind gizmoKind, const Pane& pane)
        : kind(gizmoKind), bounds(boundsOfSelected(context)), centre(bounds.empty() ? Vec3(0) : bounds.centre()),
          pixel(pane.pixelAt(centre)), length(pixel * kGizmoPixels), flatAxis(pane.axis()) {}

    [[nodiscard]] bool shows(int axis) const {
        return !bounds.empty() && (!flatAxis || (axis == flatAxis) == (kind == GizmoKind::Rotate));
    }

    [[nodiscard]] std::optional<int> gripAt(const PointerRay& ray) const {
        double least = kGripPixels * pixel;
        if (!bounds.empty() && kind != GizmoKind::Rotate && missOfPoint(ray, centre) < least) {
            return kCentreGrip;
        }
        std::optional<int> nearest;
        for (int axis = 0; axis < 3; ++axis) {
            const double miss = kind == GizmoKind::Rotate
                                    ? missOfRing(ray, centre, gizmoAxis(axis), length)
                                    : missOfSegment(ray, centre, centre + gizmoAxis(axis) * length);
            if (shows(axis) && miss < least) {
                least = miss;
                nearest = axis;
            }
        }
        return nearest;
    }

    void draw(Scene& scene) const {
        for (int axis = 0; axis < 3; ++axis) {
            const Pen pen{kGizmoColours[axis], 3, true};
            const Vec3 tip = centre + gizmoAxis(axis) * length;
            if (!shows(axis)) {
                continue;
            }
            if (kind == GizmoKind::Rotate) {
                scene.circle(centre, gizmoAxis(axis), length, pen);
                continue;
            }
            scene.line(centre, tip, pen);
            if (kind == GizmoKind::Scale) {
                scene.outline(Box{tip, tip}.grown(3 * pixel), pen);
                continue;
            }
            for (const Vec3& side : {gizmoAxis((axis + 1) % 3), gizmoAxis((axis + 2) % 3)}) {
                scene.line(tip, tip + (side * 5.0 - gizmoAxis(axis) * 14.0) * pixel, pen);
                scene.line(tip, tip - (side * 5.0 + gizmoAxis(axis) * 14.0) * pixel, pen);
            }
        }
        if (!bounds.empty() && kind != GizmoKind::Rotate) {
            scene.outline(Box{centre, centre}.grown(4 * pixel), {kGizmoColours[kCentreGrip], 2, true});
        }
    }

    [[nodiscard]] std::optional<DragStep> centreStep(const PanePointer& start, const PanePointer& now,
                                                     double grid) const {
        if (kind == GizmoKind::Scale) {
            const double wanted = 1 + (now.position.x() - start.position.x()) / kGizmoPixels;
            const double factor = std::max(snapToGrid(wanted, grid > 0 ? kScaleStep : 0), kScaleStep);
            return DragStep{Affine::scaling(centre, Vec3(factor)), QString("× %1").arg(factor)};
        }
        const Vec3 normal = start.pane->camera.forward;
        const auto from = pointOnPlane(start.ray(), {normal, glm::dot(normal, centre)});
        const auto to = pointOnPlane(now.ray(), {normal, glm::dot(normal, centre)});
        return from && to ? std::optional(moveStep(bounds, denoised(*to - *from), grid)) : std::nullopt;
    }

    [[nodiscard]] std::optional<DragStep> step(int grip, const PanePointer& start, const PanePointer& now,
                                               double grid) const {
        if (grip == kCentreGrip) {
            return centreStep(start, now, grid);
        }
        const Vec3 axis = gizmoAxis(grip);
        if (kind == GizmoKind::Rotate) {
            const std::optional<double> turn = turnOnRing(start.ray(), now.ray(), centre, axis);
            const double degrees = snapToGrid(turn.value_or(0), grid > 0 ? kTurnStep : 0);
            return DragStep{degrees == 0 ? Affine() : Affine::rotation(centre, axis, degrees),
                            QString("%1°").arg(degrees)};
        }
        const auto from = positionOnAxis(start.ray(), centre, axis);
        const auto to = positionOnAxis(now.ray(), centre, axis);
        if (!from || !to) {
            return std::nullopt;
        }
        if (kind == GizmoKind::Move) {
            return moveStep(bounds, axis * (*to - *from), grid);
        }
        // The far side stays, so both end on the grid.
        Box fitted = bounds;
        fitted.max[grip] = snapToGrid(bounds.max[grip] + *to - *from, grid);
        if (fitted.max[grip] <= fitted.min[grip]) {
            return std::nullopt;
        }
        return DragStep{Affine::fitting(bounds, fitted),
                        QString("× %1").arg(fitted.size()[grip] / bounds.size()[grip])};
    }

    GizmoKind kind;
    Box bounds;
    Vec3 centre;
    double pixel;
    double length;
    std::optional<int> flatAxis;
};

Affine typedChange(GizmoKind kind, const Vec3& centre, const Vec3& numbers) {
    if (kind != GizmoKind::Rotate) {
        return kind == GizmoKind::Move ? Affine::translation(numbers) : Affine::scaling(centre, numbers);
    }
    Affine turn;
    for (int axis = 0; axis < 3; ++axis) {
        turn = Affine::rotation(centre, gizmoAxis(axis), numbers[axis]).after(turn);
    }
    return turn;
}

QWidget* makeNumericEntry(EditorContext& context, GizmoKind kind) {
    const QString name = kGizmoNames[static_cast<std::size_t>(kind)];
    auto* strip = new QWidget;
    auto* layout = new QHBoxLayout(strip);
    layout->setContentsMargins({});
    layout->addWidget(new QLabel(name + " by"));
    auto* apply = new QPushButton("Apply");
    std::array<QDoubleSpinBox*, 3> fields{};
    for (int axis = 0; axis < 3; ++axis) {
        auto* field = fields[axis] = new QDoubleSpinBox;
        field->setObjectName(QString("transform.") + "xyz"[axis]);
        field->setRange(-65536, 65536);
        field->setDecimals(3);
        field->setValue(kind == GizmoKind::Scale ? 1 : 0);
        field->setSuffix(kind == GizmoKind::Rotate ? "°" : "");
        QObject::connect(field->findChild<QLineEdit*>(), &QLineEdit::returnPressed, apply, &QPushButton::click);
        layout->addWidget(new QLabel(QString(QLatin1Char("XYZ"[axis]))));
        layout->addWidget(field);
    }
    layout->addWidget(apply);
    layout->addStretch();
    QObject::connect(apply, &QPushButton::clicked, strip, [&context, kind, name, fields] {
        const Box bounds = boundsOfSelected(context);
        if (bounds.empty()) {
            context.editing.say("Select something first");
            return;
        }
        const Vec3 numbers(fields[0]->value(), fields[1]->value(), fields[2]->value());
        transformSelected(context, name.toStdString(), typedChange(kind, bounds.centre(), numbers));
    });
    return strip;
}

std::optional<std::size_t> activeGizmo(const EditorContext& context) {
    for (std::size_t index = 0; context.mode() != nullptr && index < kGizmoModes.size(); ++index) {
        if (context.mode()->id == kGizmoModes[index]) {
            return index;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Registration> addGizmos(EditorContext& context) {
    constexpr std::array<const char*, 3> kHints{
        "Drag an arrow, or the centre to move across the view  ·  Esc cancels a drag",
        "Drag a ring; it snaps to 15°  ·  Esc cancels a drag",
        "Drag a handle to stretch to the grid, or the centre to scale every way  ·  Esc cancels a drag"};
    const std::array<QKeySequence, 3> unrealKeys{Qt::Key_W, Qt::Key_E, Qt::Key_R};
    const std::array<QKeySequence, 3> trenchBroomKeys{Qt::Key_M, Qt::Key_R, Qt::Key_T};
    std::vector<Registration> added;
    for (std::size_t index = 0; index < kGizmoModes.size(); ++index) {
        const auto kind = static_cast<GizmoKind>(index);
        const auto drag = [&context, kind, index](const PanePointer& start) {
            const Gizmo gizmo(context, kind, *start.pane);
            const std::optional<int> grip = gizmo.gripAt(start.ray());
            if (!grip) {
                return startSelectDrag(context, start);
            }
            return dragSelected(context, start, kGizmoNames[index],
                                [&context, gizmo, held = *grip, start](const PanePointer& now) {
                                    return gizmo.step(held, start, now, context.editing.grid());
                                });
        };
        added.push_back(
            context.modes.add({.id = kGizmoModes[index],
                               .hint = kHints[index],
                               .handle = [&context](QEvent& event) { return handleSelectEvent(context, event); },
                               .text = kGizmoNames[index],
                               .icon = QString(":/icons/tool_%1.svg").arg(kGizmoModes[index]),
                               .shortcuts = {unrealKeys[index]},
                               .trenchBroomShortcuts = QList{trenchBroomKeys[index]},
                               .options = [&context, kind] { return makeNumericEntry(context, kind); },
                               .everyPane = true,
                               .click = [&context](const PanePointer& at) { selectByClick(context, at); },
                               .drag = drag}));
    }
    added.push_back(
        context.overlays.add({.id = "gizmo", .draw = [&context](Scene& scene) {
                                  if (const std::optional<std::size_t> index = activeGizmo(context)) {
                                      Gizmo(context, static_cast<GizmoKind>(*index), context.view.pane()).draw(scene);
                                  }
                              }}));
    added.push_back(context.actions.add(
        {.id = "level.next_gizmo",
         .text = "&Next Gizmo",
         .menu = "Tools",
         .section = 40,
         .shortcuts = {Qt::Key_Space},
         .run = [&context] { context.activateMode(kGizmoModes[(activeGizmo(context).value_or(2) + 1) % 3]); },
         .update = [&context](QAction& action) { action.setEnabled(!context.inGameView()); },
         .trenchBroomShortcuts = QList<QKeySequence>()}));
    return added;
}

} // namespace trichord

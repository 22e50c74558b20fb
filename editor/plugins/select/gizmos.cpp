#include "editor/api/tool_drawing.h"
#include "editor/plugins/select/tools.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGuiApplication>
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
constexpr double kScaleStep = 0.25;
/// After the three axes: it moves across the view, or scales every way.
constexpr int kCentreGrip = 3;
/// The first of three squares, each of which moves across one axis.
constexpr int kPlaneGrip = 4;
/// Where a square's sides are, as shares of an arrow.
constexpr double kSquareNear = 0.25;
constexpr double kSquareFar = 0.5;

Vec3 gizmoAxis(int axis) {
    return {axis == 0, axis == 1, axis == 2};
}

/// The selection's gizmo, as one pane shows it.
struct Gizmo {
    Gizmo(const EditorContext& context, GizmoKind gizmoKind, const Pane& pane)
        : kind(gizmoKind), bounds(boundsOfSelected(context)), centre(bounds.empty() ? Vec3(0) : bounds.centre()),
          pixel(pane.pixelAt(centre)), length(pixel * kGizmoPixels), flatAxis(pane.axis()),
          sight(glm::normalize(centre - pane.camera.position + pane.camera.forward)) {}

    [[nodiscard]] bool shows(int axis) const {
        return !bounds.empty() && (!flatAxis || (axis == flatAxis) == (kind == GizmoKind::Rotate));
    }

    [[nodiscard]] bool showsSquare(int across) const {
        constexpr double kLeastSlant = 0.2;
        return !bounds.empty() && kind == GizmoKind::Move && !flatAxis && std::abs(sight[across]) > kLeastSlant;
    }

    [[nodiscard]] std::optional<int> squareAt(const PointerRay& ray) const {
        for (int across = 0; across < 3; ++across) {
            const std::optional<Vec3> point = pointOnPlane(ray, {gizmoAxis(across), centre[across]});
            const Vec3 at = point ? (*point - centre) / length : Vec3(0);
            const auto [least, most] = std::minmax(at[(across + 1) % 3], at[(across + 2) % 3]);
            if (showsSquare(across) && least >= kSquareNear && most <= kSquareFar) {
                return kPlaneGrip + across;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<int> gripAt(const PointerRay& ray) const {
        double least = kGripPixels * pixel;
        if (!bounds.empty() && kind != GizmoKind::Rotate && missOfPoint(ray, centre) < least) {
            return kCentreGrip;
        }
        if (const std::optional<int> square = squareAt(ray)) {
            return square;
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

    /// A small copy just before the eye, which looks the same and is not dimmed by the brush that it is in.
    [[nodiscard]] Gizmo inFrontOf(const Camera& camera) const {
        constexpr double kJustAhead = 16;
        Gizmo copy = *this;
        if (const double depth = glm::dot(centre - camera.position, camera.forward); !flatAxis && depth > kJustAhead) {
            const double shrink = kJustAhead / depth;
            copy.centre = glm::mix(camera.position, centre, shrink);
            copy.pixel *= shrink;
            copy.length *= shrink;
        }
        return copy;
    }

    void drawSquare(Scene& scene, int across, bool lit) const {
        const Vec3 u = gizmoAxis((across + 1) % 3) * length;
        const Vec3 v = gizmoAxis((across + 2) % 3) * length;
        const std::array corners{centre + (u + v) * kSquareNear, centre + u * kSquareFar + v * kSquareNear,
                                 centre + (u + v) * kSquareFar, centre + u * kSquareNear + v * kSquareFar};
        scene.outline(corners, {lit ? kChosen : kGizmoColours[across], 2, true});
    }

    void draw(Scene& scene, std::optional<int> lit) const {
        for (int axis = 0; axis < 3; ++axis) {
            if (showsSquare(axis)) {
                drawSquare(scene, axis, lit == kPlaneGrip + axis);
            }
            const Pen pen{lit == axis ? kChosen : kGizmoColours[axis], lit == axis ? 4.5F : 3, true};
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
            scene.outline(Box{centre, centre}.grown(4 * pixel),
                          {lit == kCentreGrip ? kChosen : kGizmoColours[kCentreGrip], 2, true});
        }
    }

    [[nodiscard]] std::optional<DragStep> centreStep(int grip, const PanePointer& start, const PanePointer& now,
                                                     double grid) const {
        if (kind == GizmoKind::Scale) {
            const double wanted = 1 + (now.position.x() - start.position.x()) / kGizmoPixels;
            const double factor = std::max(snapToGrid(wanted, grid > 0 ? kScaleStep : 0), kScaleStep);
            return DragStep{Affine::scaling(centre, Vec3(factor)), QString("× %1").arg(factor)};
        }
        const Vec3 normal = grip == kCentreGrip ? start.pane->camera.forward : gizmoAxis(grip - kPlaneGrip);
        const auto from = pointOnPlane(start.ray(), {normal, glm::dot(normal, centre)});
        const auto to = pointOnPlane(now.ray(), {normal, glm::dot(normal, centre)});
        return from && to ? std::optional(moveStep(bounds, denoised(*to - *from), grid)) : std::nullopt;
    }

    [[nodiscard]] std::optional<DragStep> step(int grip, const PanePointer& start, const PanePointer& now,
                                               const EditOptions& options) const {
        const double grid = options.snap ? options.grid : 0;
        if (grip >= kCentreGrip) {
            return centreStep(grip, start, now, grid);
        }
        const Vec3 axis = gizmoAxis(grip);
        if (kind == GizmoKind::Rotate) {
            const std::optional<double> turn = turnOnRing(start.ray(), now.ray(), centre, axis);
            const double degrees = snapToGrid(turn.value_or(0), options.snap ? options.turnStep : 0);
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
    /// From the eye to the centre.
    Vec3 sight;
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

QWidget* makeTurnStepList(Editing& editing) {
    auto* list = new QComboBox;
    list->setObjectName("transform.turn_step");
    list->setToolTip("What a drag of a ring snaps to");
    list->setFocusPolicy(Qt::TabFocus);
    for (const double degrees : {1.0, 5.0, 10.0, 11.25, 15.0, 22.5, 30.0, 45.0, 90.0}) {
        list->addItem(QString("Snap %1°").arg(degrees), degrees);
    }
    list->setCurrentIndex(list->findData(editing.options().turnStep));
    QObject::connect(list, &QComboBox::activated, list, [&editing, list] {
        EditOptions options = editing.options();
        options.turnStep = list->currentData().toDouble();
        editing.setOptions(options);
    });
    return list;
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
    if (kind == GizmoKind::Rotate) {
        layout->addWidget(makeTurnStepList(context.editing));
    }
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

std::optional<int> gripUnder(const EditorContext& context, const std::optional<PanePointer>& pointer) {
    const std::optional<std::size_t> index = activeGizmo(context);
    return index && pointer ? Gizmo(context, static_cast<GizmoKind>(*index), *pointer->pane).gripAt(pointer->ray())
                            : std::nullopt;
}

/// Draws the active gizmo, and lights the grip that is under the pointer or being dragged.
void addGizmoOverlay(EditorContext& context, std::vector<Registration>& added) {
    const auto lit = std::make_shared<std::optional<int>>();
    added.push_back(context.editing.hoverChanged.connect([&context, lit] {
        // With a button down, the grip that it went down on stays lit.
        if (context.editing.hover || QGuiApplication::mouseButtons() == Qt::NoButton) {
            if (const std::optional<int> grip = gripUnder(context, context.editing.hover);
                std::exchange(*lit, grip) != grip) {
                context.view.redraw();
            }
        }
    }));
    added.push_back(context.overlays.add(
        {.id = "gizmo", .draw = [&context, lit](Scene& scene) {
             if (const std::optional<std::size_t> index = activeGizmo(context)) {
                 const Pane& pane = context.view.pane();
                 Gizmo(context, static_cast<GizmoKind>(*index), pane).inFrontOf(pane.camera).draw(scene, *lit);
             }
         }}));
}

} // namespace

std::vector<Registration> addGizmos(EditorContext& context) {
    constexpr std::array<const char*, 3> kHints{
        "Drag an arrow, a square to move in its plane, or the centre to move across the view  ·  Esc cancels a drag",
        "Drag a ring, or type angles above the panes  ·  Esc cancels a drag",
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
                                    return gizmo.step(held, start, now, context.editing.options());
                                });
        };
        const auto click = [&context](const PanePointer& at) {
            if (at.modifiers != Qt::NoModifier || !gripUnder(context, at)) {
                selectByClick(context, at);
            }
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
                               .click = click,
                               .drag = drag}));
    }
    addGizmoOverlay(context, added);
    added.push_back(context.actions.add(
        {.id = "level.next_gizmo",
         .text = "&Next Gizmo",
         .menu = "Tools",
         .section = 40,
         .shortcuts = {Qt::Key_Space},
         .help = "Go from Move to Rotate to Scale",
         .run = [&context] { context.activateMode(kGizmoModes[(activeGizmo(context).value_or(2) + 1) % 3]); },
         .update = [&context](QAction& action) { action.setEnabled(!context.inGameView()); },
         .trenchBroomShortcuts = QList<QKeySequence>()}));
    return added;
}

} // namespace trichord

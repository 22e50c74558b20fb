#include "editor/plugins/textures/surface_commands.h"

#include "core/authoring/selecting.h"
#include "core/authoring/surface_turns.h"
#include "core/base/text.h"
#include "core/model/brush_geometry.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace trichord {

FaceRefs facesToEdit(const Workspace& workspace) {
    return selectedFaces(workspace.level(), workspace.selection());
}

const BrushFace& faceAt(const Level& level, const FaceRef& face) {
    return level.brushes.find(face.brush)->faces[face.face];
}

std::vector<Vec3> polygonOfFace(const Level& level, const FaceRef& face) {
    const Brush* brush = level.brushes.find(face.brush);
    const auto polygons = brush != nullptr ? brushPolygons(*brush) : std::vector<std::vector<Vec3>>();
    return face.face < polygons.size() ? polygons[face.face] : std::vector<Vec3>();
}

Vec2 sizeOfTexture(const Workspace& workspace, std::string_view name) {
    const auto& loaded = workspace.textures()->byName;
    const auto found = loaded.find(lowercase(name));
    return found != loaded.end() ? Vec2(found->second->width, found->second->height) : Vec2(0);
}

Result<> editFaces(Workspace& workspace, std::string label, const FacesEdit& edit, std::string mergeKey) {
    const FaceRefs faces = facesToEdit(workspace);
    return workspace.document().edit(
        std::move(label), [&](Project& draft) { return edit(draft.level, faces); }, std::move(mergeKey));
}

std::vector<SurfaceCommand> surfaceCommands(const Workspace& workspace) {
    const auto sizes = [&workspace](std::string_view name) { return sizeOfTexture(workspace, name); };
    const auto align = [=](SurfaceEdge edge) -> FacesEdit {
        return [=](Level& level, const FaceRefs& faces) { return alignSurfaces(level, faces, sizes, edge); };
    };
    const auto with = [](auto operation, auto argument) -> FacesEdit {
        return [=](Level& level, const FaceRefs& faces) { return operation(level, faces, argument); };
    };
    return {
        {"surface.fit", "Fit", "Stretch the texture to cover each face", 0,
         [=](Level& level, const FaceRefs& faces) { return fitSurfaces(level, faces, sizes); }},
        {"surface.reset", "Reset", "No shift or rotation, and a scale of 1", 0, with(resetSurfaces, false)},
        {"surface.along", "Reset Along Face", "The same, without stretching on slopes", 0, with(resetSurfaces, true)},
        {"surface.left", "Align Left", "Put the texture's left edge on the face's", 1, align(SurfaceEdge::Left)},
        {"surface.right", "Align Right", "Put the texture's right edge on the face's", 1, align(SurfaceEdge::Right)},
        {"surface.top", "Align Top", "Put the texture's top edge on the face's", 1, align(SurfaceEdge::Top)},
        {"surface.bottom", "Align Bottom", "Put the texture's bottom edge on the face's", 1,
         align(SurfaceEdge::Bottom)},
        {"surface.centre", "Align Centre", "Put the texture's middle on the face's", 1, align(SurfaceEdge::Centre)},
        {"surface.flip_u", "Flip Across", "Swap the texture's left and right", 2, with(flipSurfaces, 0)},
        {"surface.flip_v", "Flip Down", "Swap the texture's top and bottom", 2, with(flipSurfaces, 1)},
        {"surface.turn_left", "Turn Left", "Rotate the texture by 90° counter-clockwise", 2,
         with(turnSurfacesAsSeen, 90.0)},
        {"surface.turn_right", "Turn Right", "Rotate the texture by 90° clockwise", 2, with(turnSurfacesAsSeen, -90.0)},
    };
}

void applyCurrentTexture(EditorContext& context) {
    const std::string texture = context.game.currentTexture();
    context.editing.report(editFaces(context.workspace, "Apply " + texture, [&](Level& level, const FaceRefs& faces) {
        return applyTexture(level, faces, texture);
    }));
}

void selectByCurrentTexture(EditorContext& context, bool wholeBrushes) {
    const auto find = wholeBrushes ? selectBrushesByTexture : selectFacesByTexture;
    context.workspace.select(find(context.workspace.level(), context.editing.scope(), context.game.currentTexture()));
}

void askToReplaceTexture(EditorContext& context) {
    Workspace& workspace = context.workspace;
    const FaceRefs selected = facesToEdit(workspace);
    const QString current = toQString(context.game.currentTexture());
    QDialog dialog(context.window);
    dialog.setWindowTitle("Replace Texture");
    auto* from = new QComboBox;
    auto* to = new QComboBox;
    for (const auto& [name, count] : texturesInUse(workspace.level())) {
        from->addItem(QString("%1  (%L2)").arg(toQString(name)).arg(count), toQString(name));
        to->addItem(toQString(name));
    }
    if (!selected.empty()) {
        from->setCurrentIndex(
            from->findData(toQString(lowercase(faceAt(workspace.level(), *selected.begin()).texture))));
    }
    to->setEditable(true);
    to->setCurrentText(current);
    auto* within = new QCheckBox("Only in the selection");
    within->setEnabled(!selected.empty());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText("Replace All");
    auto* refusal = new QLabel;
    refusal->setProperty("role", "refusal");
    auto* form = new QFormLayout(&dialog);
    form->addRow("Replace", from);
    form->addRow("With", to);
    form->addRow("", within);
    form->addRow(refusal);
    form->addRow(buttons);
    refusal->hide();
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        const std::string old = from->currentData().toString().toStdString();
        const std::string name = to->currentText().trimmed().toStdString();
        std::size_t count = 0;
        const Result<> replaced = workspace.document().edit("Replace " + old, [&](Project& draft) {
            return replaceTexture(draft.level, old, name, within->isChecked() ? selected : FaceRefs())
                .map([&](std::size_t faces) { count = faces; });
        });
        if (!replaced) {
            refusal->setText(toQString(replaced.error().message));
            refusal->show();
            return;
        }
        context.log.add("Edit", Severity::Info,
                        "Replaced " + old + " with " + name + " on " + std::to_string(count) +
                            (count == 1 ? " face" : " faces"));
        dialog.accept();
    });
    dialog.exec();
}

} // namespace trichord

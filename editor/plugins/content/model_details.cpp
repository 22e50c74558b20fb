#include "editor/plugins/content/model_details.h"

#include "editor/api/panel_parts.h"
#include "importers/models/model_file.h"

#include <QHeaderView>
#include <QIcon>
#include <QPainter>

namespace trichord {

ModelPreview::ModelPreview(EditorContext& context) : OrbitView(context, 220, -25), m_library(context.models) {
    setMinimumSize(90, 70);
    setToolTip("Drag to turn, and use the wheel to zoom. The arrow points ahead.");
}

void ModelPreview::setModel(std::optional<ModelInstance> instance) {
    m_instance = std::move(instance);
    const std::string file = m_instance ? m_instance->use->file : "";
    const auto model = m_instance ? m_library.find(file.empty() ? std::string(m_instance->fallback) : file) : nullptr;
    if (!model || !model->asset) {
        m_note = !m_instance ? "Choose a model" : model ? "Cannot be read" : "Reading…";
        m_instance.reset();
        return update();
    }
    m_note.clear();
    const ModelFit fit = fitModel(*model->asset, *m_instance->use, m_instance->radius);
    const Vec3 centre = fit.apply(model->asset->bounds.centre());
    Box subject = Box{centre, centre}.grown(model->asset->reach * glm::length(fit.linear[0]) * 0.7);
    subject.add(Box{Vec3(0), Vec3(0)}.grown(m_instance->radius * 0.7));
    setSubject(subject);
}

void ModelPreview::compose(Frame& frame, Scene& scene) {
    frame.camera = camera();
    if (!m_instance) {
        return;
    }
    scene.models.push_back(*m_instance);
    const double radius = m_instance->radius;
    const Pen pen{{120, 130, 150, 150}, 1};
    scene.circle(Vec3(0), {0, 0, 1}, radius, pen);
    const Vec3 tip(1.25 * radius, 0, 0);
    for (const double side : {-0.15, 0.15}) {
        scene.line(tip, Vec3(radius, side * radius, 0), {{240, 110, 100}, 2});
    }
}

void ModelPreview::paintOver(QPainter& painter) {
    painter.setPen(QColor(0x9aa2ae));
    painter.drawText(rect().adjusted(6, 0, -6, 0), Qt::AlignCenter | Qt::TextWordWrap, m_note);
}

ModelFacts::ModelFacts() {
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setMinimumSize(120, 40);
    header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    header()->setMaximumSectionSize(400);
}

void ModelFacts::describeModel(const LoadedModel* model) {
    clear();
    if (model == nullptr) {
        return;
    }
    const auto add = [this](const QString& name, const QString& value) {
        auto* item = new QTreeWidgetItem(this, {name, value});
        item->setToolTip(1, plainTip(value));
        return item;
    };
    for (const Diagnostic& fault : model->diagnostics) {
        QTreeWidgetItem* item = add(toQString(fault.message), {});
        item->setIcon(0, QIcon(fault.severity == Severity::Error ? ":/icons/error.svg" : ":/icons/warning.svg"));
        item->setToolTip(0, "<p>" + toQString(describe(fault)).toHtmlEscaped());
        item->setFirstColumnSpanned(true);
    }
    if (!model->asset) {
        return;
    }
    const ModelAsset& asset = *model->asset;
    const auto point = [](const Vec3& at) { return QString::asprintf("%.4g %.4g %.4g", at.x, at.y, at.z); };
    add("Triangles", QString::number(asset.triangleCount()));
    add("Vertices", QString::number(asset.vertexCount()));
    add("Min", point(asset.bounds.min));
    add("Max", point(asset.bounds.max));
    add("Parts", QString::number(asset.parts.size()));
    for (const ModelPart& part : asset.parts) {
        const QString name = toQString(part.name.empty() ? part.material : part.name);
        QStringList facts{QString("%1 triangles").arg(part.indices.size() / 3), toQString(part.material),
                          part.textureName.starts_with('*') ? "embedded texture" : toQString(part.textureName)};
        facts.removeAll(QString());
        QTreeWidgetItem* item = add(fontMetrics().elidedText(name, Qt::ElideRight, 80), facts.join(", "));
        const glm::vec3 colour = part.color;
        item->setData(0, Qt::DecorationRole, QColor::fromRgbF(colour.x, colour.y, colour.z));
        item->setData(0, kPartRole, name);
        item->setToolTip(0, "<b>" + name.toHtmlEscaped() + "</b><br>Double-click to paint it on the selected row");
    }
}

} // namespace trichord

#include "editor/api/editor_context.h"
#include "editor/api/field_editing.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/details/details_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeView>

namespace trichord {
namespace {

class DetailsPanel : public QWidget {
public:
    explicit DetailsPanel(EditorContext& context)
        : m_context(context), m_model(new DetailsModel(context.workspace, this)) {
        m_heading->setProperty("role", "heading");
        m_heading->setTextFormat(Qt::PlainText);
        m_heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_tree->setModel(m_model);
        m_tree->setItemDelegate(
            new FieldDelegate([&context]() -> const Tables& { return context.workspace.tables(); }, this));
        m_tree->setHeaderHidden(true);
        m_tree->setIndentation(14);
        m_tree->setAlternatingRowColors(true);
        m_tree->header()->setStretchLastSection(false);
        m_tree->header()->setMinimumSectionSize(24);
        m_tree->header()->setSectionResizeMode(QHeaderView::Stretch);
        m_tree->header()->setSectionResizeMode(DetailsModel::Button, QHeaderView::Fixed);
        m_tree->header()->resizeSection(DetailsModel::Button, 24);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(m_sections);
        layout->addWidget(m_heading);
        layout->addWidget(m_tree, 1);
        layout->addWidget(m_note);

        connect(m_tree, &QTreeView::clicked, this, [this](const QModelIndex& index) {
            if (index.column() == DetailsModel::Button) {
                m_model->pressButton(index);
            } else if (index.flags().testFlag(Qt::ItemIsEditable)) {
                m_tree->edit(index);
            }
        });
        connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] { showHelp(); });
        connect(m_model, &DetailsModel::rowsInserted, m_tree,
                [this](const QModelIndex& parent) { m_tree->expand(parent); });
        m_connections.push_back(m_model->edited.connect([this](const Result<>& result) {
            if (!result) {
                // Later, so that it outlasts the help for a field that the same click moves to.
                QTimer::singleShot(0, this, [this, reason = result.error()] { m_note->showRefusal(reason); });
            }
        }));
        m_connections.push_back(context.workspace.changed.connect([this] { refresh(); }));
        m_connections.push_back(context.workspace.selectionChanged.connect([this] {
            // An editor left open must not write its text into the next object.
            m_tree->reset();
            refresh();
            m_tree->expandAll();
        }));
        for (auto* signal : {&context.detailsCustomisations.itemAdded, &context.detailsCustomisations.itemRemoved}) {
            m_connections.push_back(signal->connect([this](const DetailsCustomisation&) { refresh(); }));
        }
        refresh();
    }

private:
    void refresh() {
        m_model->refresh();
        m_heading->setText(m_model->heading());
        m_heading->setHidden(m_model->heading().isEmpty());
        while (const QLayoutItem* section = m_sections->takeAt(0)) {
            // One of its own buttons may be what changed the project.
            section->widget()->hide();
            section->widget()->deleteLater();
            delete section;
        }
        for (const auto& customisation : m_context.detailsCustomisations.items()) {
            if (QWidget* section = customisation->create()) {
                m_sections->addWidget(section);
            }
        }
        showHelp();
    }

    void showHelp() {
        const Selection& selection = m_context.workspace.selection();
        const std::size_t selected = selection.entities.size() + selection.brushes.size();
        if (const Field* field = m_model->fieldOf(m_tree->currentIndex())) {
            m_note->showHelp(fieldHelp(*field));
        } else if (m_model->rowCount() > 0) {
            m_note->showHelp("Click a value to change it.");
        } else if (selected > 1) {
            m_note->showHelp(QString("%L1 objects are selected. Select one to edit it.").arg(selected));
        } else {
            m_note->showHelp("Select something in the viewport, the Outliner or a table.");
        }
    }

    EditorContext& m_context;
    DetailsModel* m_model;
    QVBoxLayout* m_sections = new QVBoxLayout;
    QLabel* m_heading = new QLabel;
    QTreeView* m_tree = new QTreeView;
    FieldNote* m_note = new FieldNote;
    std::vector<Registration> m_connections;
};

QWidget* brushSummary(const Workspace& workspace) {
    const Selection& selection = workspace.selection();
    if (workspace.selectedRow() || !selection.entities.empty() || selection.brushes.size() != 1) {
        return nullptr;
    }
    const BrushId id = *selection.brushes.begin();
    const Brush& brush = *workspace.level().brushes.find(id);
    QStringList textures;
    for (const BrushFace& face : brush.faces) {
        textures << toQString(face.texture);
    }
    textures.removeDuplicates();
    const Box bounds = brushBounds(brush);
    const Vec3 size = bounds.size();
    const QString shape = bounds.empty() ? "no volume" : QString("%1 × %2 × %3").arg(size.x).arg(size.y).arg(size.z);
    const QString kind = isSubtractive(*workspace.level().entities.find(brush.owner)) ? "Subtractive brush" : "Brush";
    auto* label = new QLabel(QString("<b style='color:white'>%1 %2</b> &nbsp;%3<br>%4, %5 faces<br>%6")
                                 .arg(kind, QString::number(id.value),
                                      brush.source.line > 0 ? QString("line %1").arg(brush.source.line) : QString(),
                                      shape, QString::number(brush.faces.size()), textures.join(", ").toHtmlEscaped()));
    label->setProperty("role", "note");
    label->setWordWrap(true);
    return label;
}

class DetailsPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.docks.add({.id = "details", .title = "Details", .weight = 5, .create = [&context] {
                                    return new DetailsPanel(context);
                                }}));
        keep(context.detailsCustomisations.add({"brush", [&context] { return brushSummary(context.workspace); }}));
        return {};
    }
};

} // namespace

PluginSource detailsPlugin() {
    return linkedPlugin<DetailsPlugin>({"details", TRICHORD_VERSION});
}

} // namespace trichord

#include "editor/api/editor_context.h"
#include "editor/api/field_editing.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/details/details_tree.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QTimer>

namespace trichord {
namespace {

class DetailsPanel : public QWidget {
public:
    explicit DetailsPanel(EditorContext& context)
        : m_context(context), m_model(new DetailsModel(context.workspace, context.game, context.core.formats(), this)),
          m_tree(new DetailsTree(context, m_model)) {
        m_heading->setProperty("role", "heading");
        m_heading->setTextFormat(Qt::PlainText);
        m_heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_search->setPlaceholderText("Search");
        m_search->setToolTip("Show only the fields whose name or category has this text");
        m_search->setClearButtonEnabled(true);
        m_search->setFixedWidth(100);
        auto* top = new QHBoxLayout;
        top->setContentsMargins(0, 0, 4, 0);
        top->addWidget(m_heading, 1);
        top->addWidget(m_search);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(m_sections);
        layout->addLayout(top);
        layout->addWidget(m_tree, 1);
        layout->addWidget(m_note);

        connect(m_search, &QLineEdit::textChanged, m_tree, &DetailsTree::search);
        connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] { showHelp(); });
        m_connections.push_back(m_model->edited.connect([this](const Result<>& result) {
            if (!result) {
                // Later, so that it outlasts the help for a field that the same click moves to.
                QTimer::singleShot(0, this, [this, reason = result.error()] { m_note->showRefusal(reason); });
            }
        }));
        m_connections.push_back(context.game.definitionsChanged.connect([this] { m_model->forgetDefinitions(); }));
        for (Signal<>* signal : {&context.workspace.changed, &context.game.definitionsChanged}) {
            m_connections.push_back(signal->connect([this] { refresh(); }));
        }
        m_connections.push_back(context.workspace.selectionChanged.connect([this] {
            // An editor left open must not write its text into the next object.
            m_tree->reset();
            if (!m_context.workspace.selectedRow() || !m_showsRow) {
                m_search->clear();
            }
            m_showsRow = m_context.workspace.selectedRow().has_value();
            refresh();
            m_tree->openUp();
        }));
        for (auto* signal : {&context.detailsCustomisations.itemAdded, &context.detailsCustomisations.itemRemoved}) {
            m_connections.push_back(signal->connect([this](const DetailsCustomisation&) { refresh(); }));
        }
        refresh();
    }

private:
    void refresh() {
        m_model->refresh();
        m_search->setHidden(m_model->heading().isEmpty());
        m_tree->arrange();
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
        if (const DetailLine& line = m_model->lineAt(m_tree->currentIndex()); line.field) {
            m_note->showHelp(line.problem.isEmpty() ? fieldHelp(*line.field) : line.problem);
        } else if (m_model->rowCount() > 0) {
            m_note->showHelp("Click a value to change it, or drag a number sideways.");
        } else if (!selection.faces.empty()) {
            m_note->showHelp("Faces are selected. The Surface panel has their textures and numbers.");
        } else if (selected > 1) {
            m_note->showHelp(QString("%L1 brushes are selected, in several layers or groups.").arg(selected));
        } else {
            m_note->showHelp("Select something in the viewport, the Outliner or a table.");
        }
    }

    EditorContext& m_context;
    DetailsModel* m_model;
    QVBoxLayout* m_sections = new QVBoxLayout;
    QLabel* m_heading = new QLabel;
    DetailsTree* m_tree;
    QLineEdit* m_search = new QLineEdit;
    FieldNote* m_note = new FieldNote;
    bool m_showsRow = false;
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

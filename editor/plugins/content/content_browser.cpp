#include "editor/plugins/content/content_browser.h"

#include "core/base/text.h"
#include "core/document/model_edits.h"
#include "core/model/prop.h"
#include "core/sim/placed_models.h"
#include "editor/plugins/content/model_details.h"
#include "editor/plugins/content/model_list.h"
#include "importers/models/model_folder.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QToolButton>

namespace trichord {

ContentBrowser::ContentBrowser(EditorContext& context)
    : m_context(context), m_models(new ModelList(context.models, this)), m_search(new QLineEdit), m_list(new QListView),
      m_preview(new ModelPreview(context)), m_facts(new ModelFacts) {
    auto* found = new QSortFilterProxyModel(this);
    found->setSourceModel(m_models);
    found->setFilterRole(ModelList::kSearchRole);
    found->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_search->setPlaceholderText("Search");
    m_search->setClearButtonEnabled(true);
    m_search->addAction(QIcon(":/icons/search.svg"), QLineEdit::LeadingPosition);
    connect(m_search, &QLineEdit::textChanged, found, &QSortFilterProxyModel::setFilterFixedString);

    m_list->setObjectName("content.list");
    m_list->setModel(found);
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setUniformItemSizes(true);
    m_list->setIconSize({48, 48});
    m_list->setMinimumSize(90, 40);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] { refresh(); });
    connect(m_list, &QListView::doubleClicked, this, [this] { assign(); });
    connect(m_facts, &QTreeWidget::itemDoubleClicked, this,
            [this](QTreeWidgetItem* item) { paintPart(item->data(0, ModelFacts::kPartRole).toString()); });

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 4, 4, 2);
    bar->addWidget(m_search, 1);
    const auto addButton = [&](const char* id, const char* text, void (ContentBrowser::*run)(), const char* help) {
        auto* button = new QToolButton;
        button->setObjectName(id);
        button->setText(text);
        button->setToolTip(help);
        connect(button, &QToolButton::clicked, this, run);
        bar->addWidget(button);
        return button;
    };
    m_assign = addButton("content.assign", "Assign", &ContentBrowser::assign,
                         "Gives this model to the selected rows or props. A double click does too.");
    m_place = addButton("content.place", "Place", &ContentBrowser::place,
                        "Adds it to the level as a prop, ahead of the camera");
    addButton("content.import", "Import…", &ContentBrowser::importFile,
              "Copies a model and its textures into the project");

    auto* panes = new QSplitter;
    for (QWidget* pane : std::initializer_list<QWidget*>{m_list, m_preview, m_facts}) {
        panes->addWidget(pane);
    }
    panes->setSizes({2300, 1400, 1900});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(bar);
    layout->addWidget(panes, 1);

    Workspace& workspace = context.workspace;
    m_connections.push_back(workspace.opened.connect([this] { rescan(); }));
    m_connections.push_back(workspace.selectionChanged.connect([this] { followSelection(); }));
    for (Signal<>* signal : {&workspace.changed, &context.models.changed}) {
        m_connections.push_back(signal->connect([this] { refresh(); }));
    }
    m_connections.push_back(m_importing.failed.connect([this](const std::string& reason) { report(fail(reason)); }));
}

void ContentBrowser::showEvent(QShowEvent* /*event*/) {
    rescan();
    followSelection();
}

void ContentBrowser::rescan() {
    if (isVisible()) {
        m_models->rescan();
        refresh();
    }
}

std::string ContentBrowser::chosenName() const {
    return m_list->currentIndex().data(ModelList::kNameRole).toString().toStdString();
}

void ContentBrowser::choose(const std::string& name) {
    const QAbstractItemModel& model = *m_list->model();
    const auto matches = model.match(model.index(0, 0), ModelList::kNameRole, toQString(name), 1, Qt::MatchFixedString);
    if (!matches.empty()) {
        m_list->setCurrentIndex(matches.front());
    }
}

std::optional<ModelInstance> ContentBrowser::selectedRowModel() const {
    const Workspace& workspace = m_context.workspace;
    const std::optional<RowAddress>& row = workspace.selectedRow();
    return row ? modelOfRow(workspace.project(), *workspace.tables().table(row->table), row->index) : std::nullopt;
}

std::vector<EntityId> ContentBrowser::selectedProps() const {
    const Workspace& workspace = m_context.workspace;
    std::vector<EntityId> props;
    for (const EntityId id : workspace.selection().entities) {
        if (!workspace.selectedRow() && propOf(*workspace.level().entities.find(id))) {
            props.push_back(id);
        }
    }
    return props;
}

void ContentBrowser::followSelection() {
    if (const std::optional<ModelInstance> row = isVisible() ? selectedRowModel() : std::nullopt) {
        choose(row->use->file.empty() ? std::string(row->fallback) : row->use->file);
    }
    refresh();
}

void ContentBrowser::refresh() {
    if (!isVisible()) {
        return;
    }
    const std::string name = chosenName();
    std::optional<ModelInstance> shown = selectedRowModel();
    m_assign->setEnabled(!name.empty() && (shown || !selectedProps().empty()));
    m_place->setEnabled(!name.empty());
    // The row's own model is shown with the row's scale, axes and colours.
    if (!shown || !equalsIgnoringCase(shown->use->file.empty() ? shown->fallback : shown->use->file, name)) {
        shown = ModelInstance{
            .use = std::make_shared<ModelUse>(ModelUse{name}), .radius = Prop().size, .color = {0.55, 0.65, 0.8}};
    }
    m_preview->setModel(name.empty() ? std::nullopt : shown);
    const std::shared_ptr<const LoadedModel> model = name.empty() ? nullptr : m_context.models.find(name);
    if (!model || model != m_described.lock()) {
        m_described = model;
        m_facts->describeModel(model.get());
    }
}

void ContentBrowser::assign() {
    if (!m_assign->isEnabled()) {
        return;
    }
    const std::string name = chosenName();
    Workspace& workspace = m_context.workspace;
    report(workspace.document().edit("Assign " + name, [&](Project& draft) {
        Result<> result;
        for (const EntityId prop : selectedProps()) {
            result = result.and_then([&] { return trichord::setProperty(draft.level, prop, "model", name); });
        }
        for (const std::size_t row : workspace.selectedRow() ? workspace.selectedRows() : std::vector<std::size_t>()) {
            result = result.and_then(
                [&] { return draft.tables.table(workspace.selectedRow()->table)->set(row, "model.file", name); });
        }
        return result;
    }));
}

void ContentBrowser::place() {
    const Camera& camera = m_context.view.camera();
    const Vec3 origin = glm::round(camera.position + camera.forward * (4 * Prop().size));
    EntityId added;
    const Result<> result = m_context.workspace.document().edit("Place a prop", [&](Project& draft) {
        return addProp(draft.level, chosenName(), origin).map([&](EntityId id) { added = id; });
    });
    report(result);
    if (result) {
        m_context.workspace.select({{added}, {}});
    }
}

void ContentBrowser::paintPart(const QString& part) {
    if (part.isEmpty() || !selectedRowModel()) {
        return;
    }
    const RowAddress row = *m_context.workspace.selectedRow();
    const std::string rowName = m_context.workspace.tables().table(row.table)->rows()[row.index]->name;
    if (const QColor colour = QColorDialog::getColor(Qt::white, this, "Paint " + part); colour.isValid()) {
        const Vec3 rgb = glm::round(Vec3(colour.redF(), colour.greenF(), colour.blueF()) * 1000.0) / 1000.0;
        report(m_context.workspace.document().edit("Paint " + part.toStdString(), [&](Project& draft) {
            return paintModelPart(draft, row.table, rowName, part.toStdString(), rgb);
        }));
    }
}

void ContentBrowser::importFile() {
    QString patterns;
    for (const std::string_view extension : kModelExtensions) {
        patterns += QString(" *%1 *%2").arg(toQString(extension), toQString(extension).toUpper());
    }
    const QString file =
        QFileDialog::getOpenFileName(this, "Import a model", {}, "Models (" + patterns.trimmed() + ")");
    if (file.isEmpty()) {
        return;
    }
    m_importing.start([this, path = file.toStdString(),
                       folder = m_context.models.folder()](const Progress& progress) -> std::function<void()> {
        Diagnostics warnings;
        const Result<std::string> name = importModel(path, folder, warnings, progress);
        return [this, name, warnings] {
            m_context.log.add("Content", warnings);
            report(name.map([this](const std::string& imported) {
                m_context.log.add("Content", Severity::Info, "Imported " + imported);
                m_context.models.refresh();
                m_search->clear();
                m_models->rescan();
                choose(imported);
            }));
        };
    });
}

void ContentBrowser::report(const Result<>& result) {
    if (!result) {
        m_context.log.add("Content", {result.error()});
    }
}

} // namespace trichord

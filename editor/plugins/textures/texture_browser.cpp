#include "editor/plugins/textures/texture_browser.h"

#include "editor/api/drops.h"
#include "editor/api/field_editing.h"
#include "editor/api/panel_parts.h"
#include "editor/api/tile_view.h"
#include "editor/plugins/textures/surface_tools.h"
#include "editor/plugins/textures/texture_list.h"
#include "importers/project/project_sources.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QToolButton>

namespace trichord {
namespace {

constexpr const char* kTextureFiles = "Textures (*.wad *.bsp *.pak);;All files (*)";
/// A texture's name.
constexpr const char* kTextureMimeType = "application/x-trichord-texture";

FaceRefs facesUnderDrop(const EditorContext& context, const PanePointer& pointer) {
    const std::optional<FaceRef> face = faceToTexture(context, pointer);
    return face ? facesToTexture(context.workspace.level(), *face, pointer.modifiers) : FaceRefs();
}

void dropTexture(EditorContext& context, const QMimeData& data, const PanePointer& pointer) {
    const std::string texture = data.data(kTextureMimeType).toStdString();
    const FaceRefs faces = facesUnderDrop(context, pointer);
    context.editing.report(context.workspace.document().edit(
        "Apply " + texture, [&](Project& draft) { return applyTexture(draft.level, faces, texture); }));
}

QString folderOfLevel(const Workspace& workspace) {
    return toQString(std::filesystem::path(workspace.level().file).parent_path().string());
}

} // namespace

TextureBrowser::TextureBrowser(EditorContext& context)
    : m_context(context), m_textures(new TextureList(this)),
      m_list(new TileView(m_textures, TextureList::kPictureSide)), m_search(newSearchField("Search textures")),
      m_source(new QComboBox), m_inUse(new QToolButton), m_missing(new QLabel), m_note(new FieldNote) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeBar());
    layout->addWidget(makeMissingBar());
    layout->addWidget(m_list, 1);
    layout->addWidget(m_note);
    connectList();

    // A drag edits many times a second, and counting uses reads every face.
    m_refreshSoon.setSingleShot(true);
    m_refreshSoon.setInterval(150);
    m_refreshSoon.callOnTimeout([this] { refresh(); });
    Workspace& workspace = context.workspace;
    m_connections.push_back(workspace.opened.connect([this] { rescan(); }));
    m_connections.push_back(workspace.texturesReloaded.connect([this](const Diagnostics&) { rescan(); }));
    m_connections.push_back(workspace.levelChanged.connect([this] { m_refreshSoon.start(); }));
    m_connections.push_back(context.game.currentTextureChanged.connect([this] { showCurrent(); }));
    m_connections.push_back(context.dropHandlers.add(
        {.mimeType = kTextureMimeType,
         .drop = [&context](const QMimeData& carried,
                            const PanePointer& pointer) { dropTexture(context, carried, pointer); },
         .preview =
             [&context](const QMimeData&, const PanePointer& pointer, Scene& scene) {
                 const FaceRefs faces = facesUnderDrop(context, pointer);
                 for (const FaceRef& face : faces) {
                     drawFaceUnderPointer(context.workspace.level(), face, scene);
                 }
                 return !faces.empty();
             }}));
}

QLayout* TextureBrowser::makeBar() {
    m_source->setToolTip("Show the textures of one file or folder");
    m_source->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_source->setMinimumContentsLength(12);
    m_inUse->setObjectName("textures.in_use");
    m_inUse->setText("In Use");
    m_inUse->setToolTip("Show only the textures that the level uses. Their names are amber.");
    m_inUse->setCheckable(true);
    connect(m_search, &QLineEdit::textChanged, this, [this] { refresh(); });
    connect(m_source, &QComboBox::activated, this, [this] { refresh(); });
    connect(m_inUse, &QToolButton::toggled, this, [this] { refresh(); });
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 4, 4, 4);
    bar->setSpacing(4);
    bar->addWidget(m_search, 1);
    bar->addWidget(m_source);
    bar->addWidget(m_inUse);
    bar->addWidget(
        newTextButton("textures.add_file", "Add File…", "Use the textures of a WAD, BSP or PAK file", [this] {
            addSource(
                QFileDialog::getOpenFileName(this, "Add Textures", folderOfLevel(m_context.workspace), kTextureFiles));
        }));
    bar->addWidget(
        newTextButton("textures.add_folder", "Add Folder…", "Use a folder's images, WADs and PAK files", [this] {
            addSource(QFileDialog::getExistingDirectory(this, "Add a Folder of Textures",
                                                        folderOfLevel(m_context.workspace)));
        }));
    return bar;
}

QWidget* TextureBrowser::makeMissingBar() {
    m_missing->setObjectName("textures.missing");
    m_missing->setProperty("role", "refusal");
    m_missing->setTextFormat(Qt::PlainText);
    m_missing->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(4, 0, 4, 4);
    row->addWidget(m_missing, 1);
    row->addWidget(newTextButton("textures.locate", "Locate…",
                                 "Say where the first of these is. Any others beside it are found too.",
                                 [this] { locateMissingWad(); }));
    return bar;
}

void TextureBrowser::connectList() {
    m_list->setObjectName("textures.list");
    const auto nameOf = [](const QModelIndex& index) { return index.data().toString().toStdString(); };
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, [=, this](const QModelIndex& index) {
        if (index.isValid()) {
            m_context.game.setCurrentTexture(nameOf(index));
        }
    });
    for (const auto signal : {&QListView::clicked, &QListView::activated}) {
        connect(m_list, signal, this, [=, this](const QModelIndex& index) {
            m_context.game.setCurrentTexture(nameOf(index));
            applyCurrentTexture(m_context);
        });
    }
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_list, &QWidget::customContextMenuRequested, this, [this](const QPoint& at) { showMenu(at); });
    carryTilesToPanes(*m_list, m_context, kTextureMimeType,
                      [](const QModelIndex& tile) { return tile.data().toString().toUtf8(); });
}

void TextureBrowser::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void TextureBrowser::rescan() {
    m_stale = true;
    refresh();
}

void TextureBrowser::refresh() {
    if (!isVisible()) {
        return;
    }
    const TextureIndex& index = m_textures->sources();
    if (std::exchange(m_stale, false)) {
        m_textures->rescan(m_context.workspace.project());
        std::set<std::string> sources;
        for (const auto& [name, entry] : index.entries) {
            sources.insert(entry.source);
        }
        m_source->clear();
        m_source->addItem("All sources");
        for (const std::string& source : sources) {
            m_source->addItem(toQString(std::filesystem::path(source).filename().string()), toQString(source));
        }
        QStringList missing;
        std::ranges::transform(index.missingWads, std::back_inserter(missing), toQString);
        m_missing->setText("Cannot find " + missing.join(", "));
        m_missing->setToolTip(plainTip(missing.join('\n')));
        m_missing->parentWidget()->setHidden(missing.empty());
    }
    m_textures->show(m_context.workspace.level(),
                     {m_search->text(), m_source->currentData().toString().toStdString(), m_inUse->isChecked()});
    m_list->emptyText = "No texture matches.";
    m_note->showHelp(index.entries.empty()
                         ? "Add a WAD, BSP or PAK file, or a folder of images, to have more than the tool textures."
                         : "");
    m_note->setHidden(!index.entries.empty());
    if (!m_list->currentIndex().isValid()) {
        showCurrent();
    }
}

void TextureBrowser::showCurrent() {
    m_list->setCurrentIndex(m_textures->indexOf(m_context.game.currentTexture()));
}

void TextureBrowser::showMenu(const QPoint& at) {
    QMenu menu(this);
    if (const QModelIndex index = m_list->indexAt(at); index.isValid()) {
        m_list->setCurrentIndex(index);
        menu.addAction("Select Its Faces", this, [this] { selectByCurrentTexture(m_context, false); });
        menu.addAction("Select Its Brushes", this, [this] { selectByCurrentTexture(m_context, true); });
        menu.addAction("Replace Another with It…", this, [this] { askToReplaceTexture(m_context); });
        menu.addSeparator();
    }
    menu.addAction("List the Sources Again", this, [this] { rescan(); });
    menu.exec(m_list->viewport()->mapToGlobal(at));
}

void TextureBrowser::addSource(const QString& path) {
    if (!path.isEmpty()) {
        report(m_context.workspace.document().edit(
            "Add textures", [&](Project& draft) { return addTextureSource(draft, path.toStdString()); }));
    }
}

void TextureBrowser::locateMissingWad() {
    const std::string missing = m_textures->sources().missingWads.front();
    const QString path = QFileDialog::getOpenFileName(this, "Locate " + toQString(missing),
                                                      folderOfLevel(m_context.workspace), kTextureFiles);
    if (!path.isEmpty()) {
        report(m_context.workspace.document().edit(
            "Locate a WAD", [&](Project& draft) { return locateWad(draft, missing, path.toStdString()); }));
    }
}

void TextureBrowser::report(const Result<>& result) {
    if (!result) {
        m_note->showRefusal({.message = describe(result.error())});
        m_note->show();
    }
}

} // namespace trichord

#include "core/platform/process.h"
#include "editor/api/editor_context.h"
#include "editor/plugins/built_in.h"
#include "importers/paths/file_finder.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDialog>
#include <QImage>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBrowser>
#include <QTextTable>

namespace trichord {
namespace {

constexpr QSize kManualSize(900, 680);
constexpr int kWidestPicture = 820;

/// The folder with README.md and docs: a checkout, or an installation's.
std::optional<std::filesystem::path> findManual() {
    for (const std::filesystem::path& above : foldersAbove(ownProgramPath(), 4)) {
        for (const std::filesystem::path& folder : {above / "share/doc/trichord", above}) {
            if (isFile(folder / "docs/tutorial.md")) {
                return folder;
            }
        }
    }
    return std::nullopt;
}

/// Qt's Markdown reader gives tables doubled borders and no padding.
void tidyTables(const QTextDocument& page, const QColor& lines) {
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(lines);
            format.setCellSpacing(0);
            format.setCellPadding(5);
            format.setTopMargin(6);
            format.setBottomMargin(10);
            table->setFormat(format);
        }
    }
}

/// Qt's Markdown reader gives headings no anchors, so links to them would stop at the top of the page.
void scrollToHeading(QTextBrowser& pages, const QString& fragment) {
    static const QRegularExpression kDropped(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    for (QTextBlock block = pages.document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(kDropped).replace(' ', '-') == fragment) {
            const QRectF heading = pages.document()->documentLayout()->blockBoundingRect(block);
            // Lays the rest out, so that the scroll bar has its whole range.
            pages.document()->documentLayout()->documentSize();
            pages.verticalScrollBar()->setValue(static_cast<int>(heading.top()));
            return;
        }
    }
}

class ManualPages : public QTextBrowser {
    QVariant loadResource(int type, const QUrl& name) override {
        QVariant loaded = QTextBrowser::loadResource(type, name);
        const QImage picture = type == QTextDocument::ImageResource ? QImage::fromData(loaded.toByteArray()) : QImage();
        return picture.width() > kWidestPicture ? picture.scaledToWidth(kWidestPicture, Qt::SmoothTransformation)
                                                : loaded;
    }
};

ManualPages* makeManualWindow(QWidget* parent) {
    auto* window = new QDialog(parent);
    window->setWindowTitle("Trichord Manual");
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->resize(kManualSize);
    auto* pages = new ManualPages;
    pages->setObjectName("manual");
    pages->setOpenExternalLinks(true);
    pages->document()->setDocumentMargin(16);
    QObject::connect(pages, &QTextBrowser::sourceChanged, pages, [pages](const QUrl& page) {
        tidyTables(*pages->document(), QColor(0x484d58));
        if (page.hasFragment()) {
            scrollToHeading(*pages, page.fragment());
        }
    });
    auto* back = new QPushButton("Back");
    back->setAutoDefault(false);
    back->setEnabled(false);
    QObject::connect(back, &QPushButton::clicked, pages, &QTextBrowser::backward);
    QObject::connect(pages, &QTextBrowser::backwardAvailable, back, &QPushButton::setEnabled);
    auto* layout = new QVBoxLayout(window);
    layout->addWidget(back, 0, Qt::AlignLeft);
    layout->addWidget(pages);
    return pages;
}

class HelpPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.actions.add({.id = "help.manual",
                                  .text = "&Manual",
                                  .menu = "&Help",
                                  .shortcuts = {Qt::Key_F1},
                                  .help = "Open the manual at its contents",
                                  .run = [this, &context] { showContents(context); }}));
        keep(context.actions.add({.id = "help.tutorial",
                                  .text = "&Tutorial",
                                  .menu = "&Help",
                                  .help = "Build and fly a first level in ten minutes",
                                  .run = [this, &context] { showPage(context, "docs/tutorial.md"); }}));
        keep(context.actions.add({.id = "help.about",
                                  .text = "&About Trichord",
                                  .menu = "&Help",
                                  .section = 90,
                                  .help = "Show the version",
                                  .run = [&context] {
                                      QMessageBox::about(context.window, "About Trichord",
                                                         "Trichord " TRICHORD_VERSION);
                                  }}));
        return {};
    }

private:
    /// They end the README.
    void showContents(EditorContext& context) {
        showPage(context, "README.md");
        if (m_pages != nullptr) {
            m_pages->moveCursor(QTextCursor::End);
        }
    }

    void showPage(EditorContext& context, const char* page) {
        const std::optional<std::filesystem::path> manual = findManual();
        if (!manual) {
            context.editing.say("The manual is missing from share/doc/trichord, beside this program's folder");
            return;
        }
        if (m_pages == nullptr) {
            m_pages = makeManualWindow(context.window);
        }
        m_pages->window()->show();
        m_pages->window()->raise();
        m_pages->setSource(QUrl::fromLocalFile(toQString((*manual / page).string())));
    }

    QPointer<ManualPages> m_pages;
};

} // namespace

PluginSource helpPlugin() {
    return linkedPlugin<HelpPlugin>({"help", TRICHORD_VERSION});
}

} // namespace trichord

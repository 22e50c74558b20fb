#include "editor/plugins/help/manual_window.h"

#include "editor/plugins/help/manual_search.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDialog>
#include <QImage>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QShortcut>
#include <QTextTable>

namespace trichord {
namespace {

constexpr QSize kManualSize(900, 680);
constexpr int kWidestPicture = 820;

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

void spaceHeadings(const QTextDocument& page) {
    for (QTextBlock block = page.begin().next(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(16);
            format.setBottomMargin(6);
            QTextCursor(block).setBlockFormat(format);
        }
    }
}

/// Qt's Markdown reader gives headings no anchors, so links to them would stop at the top of the page.
void scrollToHeading(QTextBrowser& pages, const QString& fragment) {
    for (QTextBlock block = pages.document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOfHeading(block.text()) == fragment) {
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
        // Results are a page like any other, so that Back returns to them.
        if (name.hasQuery()) {
            return searchManual(QFileInfo(name.toLocalFile()).dir(), name.query(QUrl::FullyDecoded));
        }
        QVariant loaded = QTextBrowser::loadResource(type, name);
        const QImage picture = type == QTextDocument::ImageResource ? QImage::fromData(loaded.toByteArray()) : QImage();
        return picture.width() > kWidestPicture ? picture.scaledToWidth(kWidestPicture, Qt::SmoothTransformation)
                                                : loaded;
    }
};

QLineEdit* makeSearchField(QTextBrowser* pages, const QDir& folder) {
    auto* search = new QLineEdit;
    search->setObjectName("manual.search");
    search->setPlaceholderText("Search (Ctrl+F)");
    search->setClearButtonEnabled(true);
    QObject::connect(search, &QLineEdit::returnPressed, pages, [search, pages, folder] {
        QUrl results = QUrl::fromLocalFile(folder.filePath("search.md"));
        results.setQuery(QUrl::toPercentEncoding(search->text().trimmed()));
        if (!results.query().isEmpty()) {
            pages->setSource(results);
        }
    });
    QObject::connect(new QShortcut(QKeySequence::Find, pages), &QShortcut::activated, search, [search] {
        search->setFocus();
        search->selectAll();
    });
    return search;
}

} // namespace

QTextBrowser* makeManualWindow(QWidget* parent, const QDir& folder) {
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
        spaceHeadings(*pages->document());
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
    auto* bar = new QHBoxLayout;
    bar->addWidget(back);
    bar->addStretch(2);
    bar->addWidget(makeSearchField(pages, folder), 1);
    layout->addLayout(bar);
    layout->addWidget(pages);
    pages->setFocus();
    return pages;
}

} // namespace trichord

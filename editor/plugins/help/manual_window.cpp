#include "editor/plugins/help/manual_window.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDialog>
#include <QImage>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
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

} // namespace

QTextBrowser* makeManualWindow(QWidget* parent) {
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
    layout->addWidget(back, 0, Qt::AlignLeft);
    layout->addWidget(pages);
    return pages;
}

} // namespace trichord

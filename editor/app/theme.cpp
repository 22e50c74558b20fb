#include "editor/app/theme.h"

#include <QApplication>
#include <QFile>
#include <QFont>
#include <QIcon>
#include <QPalette>

namespace trichord {

void applyDarkTheme() {
    QApplication::setStyle("Fusion");

    const QColor text(0xd5dae1);
    QPalette palette(QColor(0x33373f), QColor(0x202227));
    palette.setColor(QPalette::Base, QColor(0x1b1c20));
    palette.setColor(QPalette::AlternateBase, QColor(0x1f2025));
    palette.setColor(QPalette::Highlight, QColor(0x2364b5));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, QColor(0x7d8794));
    palette.setColor(QPalette::Link, QColor(0x6cb2ff));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, QColor(0x69707c));
    }
    QApplication::setPalette(palette);

    QFont font = QApplication::font();
    font.setPointSizeF(std::min(font.pointSizeF(), 9.0));
    QApplication::setFont(font);

    QFile sheet(":/theme/dark.qss");
    sheet.open(QFile::ReadOnly);
    qApp->setStyleSheet(QString::fromUtf8(sheet.readAll()));
    QApplication::setWindowIcon(QIcon(":/icons/app.svg"));
}

} // namespace trichord

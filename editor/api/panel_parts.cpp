#include "editor/api/panel_parts.h"

#include <QBoxLayout>
#include <QIcon>
#include <QPainter>
#include <QTextDocument>
#include <QToolButton>

namespace trichord {

QHBoxLayout* makePanelBar() {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 2, 4, 2);
    bar->setSpacing(3);
    return bar;
}

QToolButton* addPanelButton(QHBoxLayout& bar, const QString& id, const QString& icon, const QString& help,
                            std::function<void()> run) {
    auto* button = new QToolButton;
    button->setObjectName(id);
    button->setIcon(QIcon(":/icons/" + icon + ".svg"));
    button->setToolTip(help);
    button->setStyleSheet("QToolButton { padding: 3px; } QToolButton::menu-indicator { image: none; }");
    button->setFocusPolicy(Qt::NoFocus);
    if (run) {
        QObject::connect(button, &QToolButton::clicked, button, std::move(run));
    }
    bar.addWidget(button);
    return button;
}

QString plainTip(const QString& text) {
    return Qt::mightBeRichText(text) ? Qt::convertFromPlainText(text) : text;
}

void paintEmptyHint(QWidget& widget, const QString& hint) {
    QPainter painter(&widget);
    painter.setPen(widget.palette().color(QPalette::PlaceholderText));
    painter.drawText(widget.rect().adjusted(14, 4, -14, -4), Qt::AlignCenter | Qt::TextWordWrap, hint);
}

} // namespace trichord

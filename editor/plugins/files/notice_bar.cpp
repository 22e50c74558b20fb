#include "editor/plugins/files/notice_bar.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

namespace trichord {

NoticeBar::NoticeBar(QWidget& window) : CentreCover(window, Extent::TopEdge) {
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    hide();
}

void NoticeBar::post(const Notice& notice) {
    dismiss(notice.id);
    auto* row = new QFrame;
    row->setObjectName("notice." + notice.id);
    row->setProperty("role", notice.isFailure ? "failure" : "question");
    auto* icon = new QLabel;
    icon->setPixmap(
        QIcon(notice.isFailure ? ":/icons/error.svg" : ":/icons/warning.svg").pixmap({20, 20}, devicePixelRatio()));
    auto* text = new QLabel(notice.text);
    text->setObjectName("text");
    text->setTextFormat(Qt::PlainText);
    text->setWordWrap(true);
    auto* line = new QHBoxLayout(row);
    line->addWidget(icon);
    line->addWidget(text, 1);
    for (const Notice::Answer& answer : notice.answers) {
        auto* button = new QPushButton(answer.text);
        button->setObjectName(answer.text);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QPushButton::clicked, this, [this, id = notice.id, run = answer.run] {
            dismiss(id);
            if (run) {
                run();
            }
        });
        line->addWidget(button);
    }
    layout()->addWidget(row);
    m_rows[notice.id] = row;
    row->show();
    show();
    fit();
}

void NoticeBar::dismiss(const QString& id) {
    if (const auto row = m_rows.extract(id)) {
        row.mapped()->hide();
        row.mapped()->setObjectName("");
        row.mapped()->deleteLater();
        setVisible(!m_rows.empty());
        fit();
    }
}

} // namespace trichord

#pragma once

#include <QString>

#include <functional>

class QHBoxLayout;
class QPaintEvent;
class QToolButton;
class QWidget;

// Small pieces that several panels are made of.
namespace trichord {

/// A row of buttons and boxes along a panel's edge.
[[nodiscard]] QHBoxLayout* makePanelBar();

/// Shows the icon of that name. `id` is its object name, and `help` its tool tip.
QToolButton* addPanelButton(QHBoxLayout& bar, const QString& id, const QString& icon, const QString& help,
                            std::function<void()> run);

/// For a tool tip, in which Qt would otherwise take what looks like markup for markup.
[[nodiscard]] QString plainTip(const QString& text);

/// What an empty panel says, in the middle of it.
void paintEmptyHint(QWidget& widget, const QString& hint);

/// An item view that says why it has no rows.
template <typename ItemView>
class HintedView : public ItemView {
public:
    void setHint(const QString& hint) {
        m_hint = hint;
        this->viewport()->update();
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        ItemView::paintEvent(event);
        if (this->model() == nullptr || this->model()->rowCount() == 0) {
            paintEmptyHint(*this->viewport(), m_hint);
        }
    }

private:
    QString m_hint;
};

} // namespace trichord

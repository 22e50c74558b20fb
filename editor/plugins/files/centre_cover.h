#pragma once

#include <QPointer>
#include <QWidget>

namespace trichord {

/// Lies over the window's central widget, whichever plugin supplies that, so showing it moves nothing.
class CentreCover : public QWidget {
public:
    enum class Extent : std::uint8_t { Whole, TopEdge };

    CentreCover(QWidget& window, Extent extent);

protected:
    void fit();
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Extent m_extent;
    QPointer<QWidget> m_centre;
};

} // namespace trichord

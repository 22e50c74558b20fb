#pragma once

#include "editor/api/debugger.h"

#include <QWidget>

namespace trichord {

/// 1, 2 or 5 times a power of ten, and at least `least`.
[[nodiscard]] double roundStepAtLeast(double least);

/// A picture with the run's time across it, under a ruler. Dragging scrubs, Ctrl+wheel zooms, and the arrows step.
class TimeView : public QWidget {
public:
    static constexpr int kRulerHeight = 18;

    /// The `gutter` on the left is for labels.
    TimeView(Debugger& debugger, int gutter, QString emptyHint);

    [[nodiscard]] double xOf(double seconds) const;

protected:
    /// Only while there is a run.
    virtual void paintContent(QPainter& painter) = 0;
    /// Below the ruler and beside the gutter.
    [[nodiscard]] QRect contentRect() const;
    [[nodiscard]] Debugger& debugger() const { return m_debugger; }

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// In seconds: all that can be shown, and the part that is.
    [[nodiscard]] double wholeSpan() const;
    [[nodiscard]] double span() const { return wholeSpan() / m_zoom; }
    [[nodiscard]] double secondsAt(double x) const;
    void scrubTo(double x);
    void keepPresentInView();
    void paintRuler(QPainter& painter) const;

    Debugger& m_debugger;
    int m_gutter;
    QString m_emptyHint;
    double m_zoom = 1;
    double m_firstSecond = 0;
    bool m_scrubbing = false;
    std::vector<Registration> m_connections;
};

} // namespace trichord

#pragma once

#include "core/model/weapon_figures.h"

#include <QWidget>

namespace trichord {

/// Spin-up, charge, recoil and reload as bars on one scale of time, with a row for each weapon.
class TimingStrip : public QWidget {
public:
    TimingStrip();

    void setModes(const std::vector<FiringMode>& modes);
    /// Since the trigger was pressed.
    void setTime(double milliseconds);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<std::vector<LauncherSpan>> m_rows;
    double m_length = 1;
    double m_time = 0;
};

} // namespace trichord

#pragma once

#include "core/base/progress.h"

#include <chrono>

namespace trichord {

/// Draws a job's progress on standard error, if that is a terminal, and erases it at the end of its life.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// To hand to the job.
    [[nodiscard]] const Progress& progress() const { return m_progress; }

private:
    void draw(std::string_view stage, double fraction);

    Progress m_progress;
    std::chrono::steady_clock::time_point m_lastDraw = std::chrono::steady_clock::now();
    bool m_visible = false;
};

} // namespace trichord

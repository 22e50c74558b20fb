#include "editor/cli/progress_bar.h"

#include "core/platform/process.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

/// Also the wait before the first draw, so that a short job shows no bar.
constexpr std::chrono::milliseconds kRedrawInterval{80};
constexpr int kWidth = 30;
constexpr const char* kEraseLine = "\r\x1b[K";

} // namespace

ProgressBar::ProgressBar()
    : m_progress(!errorStreamIsTerminal() ? Progress::Listener() : [this](std::string_view stage, double fraction) {
          draw(stage, fraction);
      }) {}

ProgressBar::~ProgressBar() {
    if (m_visible) {
        std::fputs(kEraseLine, stderr);
    }
}

void ProgressBar::draw(std::string_view stage, double fraction) {
    const auto now = std::chrono::steady_clock::now();
    if (now - m_lastDraw < kRedrawInterval) {
        return;
    }
    m_lastDraw = now;
    m_visible = true;
    const double done = std::clamp(fraction, 0.0, 1.0);
    const std::string filled(static_cast<std::size_t>(done * kWidth), '#');
    std::fputs(fmt::format("{}[{:<{}}] {:3.0f}% {}", kEraseLine, filled, kWidth, 100 * done, stage).c_str(), stderr);
}

} // namespace trichord

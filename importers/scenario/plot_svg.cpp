#include "importers/scenario/plot_svg.h"

#include "importers/scenario/escaping.h"

#include <fmt/format.h>

namespace trichord {
namespace {

struct Panel {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;
};

constexpr double kPageWidth = 1080;
constexpr Panel kMap{20, 70, 560, 480};
constexpr Panel kChart{640, 70, 420, 460};
constexpr double kEventsTop = 580;
constexpr double kLineHeight = 18;
constexpr std::size_t kMostEvents = 40;
/// Level units around the paths.
constexpr double kMapMargin = 96;
constexpr const char* kInk = "#222";
constexpr const char* kRobotColor = "#c0392b";

const char* colorOf(std::size_t track) {
    constexpr std::array kColors{"#1f6fb2", "#7b52ab", "#d9730d", "#1a8a5a", "#b8387a", "#0f8b99", "#8a6d1b"};
    return kColors[track % kColors.size()];
}

/// 1, 2 or 5 times a power of ten, giving about five steps.
double tickStep(double span) {
    const double power = std::pow(10.0, std::floor(std::log10(span / 5)));
    const double multiple = span / 5 / power;
    if (multiple < 1.5) {
        return power;
    }
    return power * (multiple < 3.5 ? 2 : 5);
}

/// The corners of a collision brush's cross-section.
std::vector<Vec3> crossSection(const CompiledLevel& level, const CollisionBrush& brush, double height) {
    std::vector<Vec3> points;
    for (const CollisionSide& side : brush.sides.of(level.collisionSides)) {
        const std::span<const Vec3> corners = side.corners.of(level.collisionCorners);
        for (std::size_t at = 0; at < corners.size(); ++at) {
            const Vec3& a = corners[at];
            const Vec3& b = corners[(at + 1) % corners.size()];
            if (a.z <= height && b.z > height) {
                points.push_back(glm::mix(a, b, (height - a.z) / (b.z - a.z)));
            }
        }
    }
    Vec3 centre{0};
    for (const Vec3& point : points) {
        centre += point / static_cast<double>(points.size());
    }
    std::ranges::sort(points, {},
                      [&](const Vec3& point) { return std::atan2(point.y - centre.y, point.x - centre.x); });
    return points;
}

class Plotter {
public:
    Plotter(const Recording& recording, std::span<const Event> events)
        : m_tracks(recording.tracks()), m_events(events), m_paths(m_tracks.size()) {
        for (const Recording::Sample& sample : recording.samples()) {
            m_paths[sample.track].push_back(&sample);
            m_duration = std::max(m_duration, toSeconds(sample.time));
            m_topSpeed = std::max(m_topSpeed, glm::length(sample.velocity) * 1.08);
            if (takesPart(m_tracks[sample.track])) {
                m_view.add(sample.position);
            }
        }
        m_view = (m_view.empty() ? Box{Vec3(0), Vec3(0)} : m_view).grown(kMapMargin);
        m_scale = std::min(kMap.width / m_view.size().x, kMap.height / m_view.size().y);
    }

    std::string plot(std::string_view title, const CompiledLevel& level) && {
        const auto lines = static_cast<double>(std::min(m_events.size(), kMostEvents + 1));
        m_svg = fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                            R"(font-family="sans-serif" font-size="12">)"
                            "\n"
                            R"(<rect width="{0}" height="{1}" fill="white"/>)"
                            "\n",
                            kPageWidth, kEventsTop + kLineHeight * lines);
        text({kMap.left, 28}, title, kInk, R"( font-size="16")");
        drawMap(level);
        drawChart();
        drawEvents();
        return m_svg + "</svg>\n";
    }

private:
    /// A level's far-off monsters should not shrink the picture.
    [[nodiscard]] bool takesPart(const Recording::Track& track) const {
        return track.kind != ActorKind::Robot ||
               std::ranges::find(m_events, track.name, &Event::otherName) != m_events.end();
    }

    [[nodiscard]] Vec2 onMap(const Vec3& point) const {
        const Vec3 offset = (point - m_view.centre()) * m_scale;
        return {kMap.left + kMap.width / 2 + offset.x, kMap.top + kMap.height / 2 - offset.y};
    }

    [[nodiscard]] Vec2 onChart(double seconds, double speed) const {
        return {kChart.left + kChart.width * seconds / m_duration,
                kChart.top + kChart.height * (1 - speed / m_topSpeed)};
    }

    void text(const Vec2& at, std::string_view words, const char* color = kInk, const char* more = "") {
        m_svg += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" fill="{}"{}>{}</text>)", at.x, at.y, color, more,
                             escapedForSvg(words));
        m_svg += '\n';
    }

    void polyline(const std::vector<Vec2>& points, const char* stroke, const char* fill = "none") {
        m_svg += fmt::format(R"(<polyline stroke="{}" stroke-width="1.5" fill="{}" points=")", stroke, fill);
        for (const Vec2& point : points) {
            m_svg += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
        }
        m_svg += "\"/>\n";
    }

    void circle(const Vec2& at, double radius, const char* color) {
        m_svg +=
            fmt::format(R"(<circle cx="{0:.1f}" cy="{1:.1f}" r="{2:.1f}" stroke="{3}" fill="{3}" fill-opacity="0.2"/>)",
                        at.x, at.y, std::max(radius, 2.0), color);
        m_svg += '\n';
    }

    void drawWalls(const CompiledLevel& level, double height) {
        const Vec3 half = Vec3(kMap.width, kMap.height, 0) / (2 * m_scale);
        const Vec3 centre{m_view.centre().x, m_view.centre().y, height};
        const std::vector<bool> solid = solidModels(level);
        for (const CollisionBrush& brush : level.collisionBrushes) {
            if (!brush.clip && solid[brush.model] && brush.bounds.overlaps({centre - half, centre + half})) {
                std::vector<Vec2> outline;
                std::ranges::transform(crossSection(level, brush, height), std::back_inserter(outline),
                                       [&](const Vec3& corner) { return onMap(corner); });
                polyline(outline, "#d4d7dc", "#d4d7dc");
            }
        }
    }

    void drawMap(const CompiledLevel& level) {
        const std::string frame =
            fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}")", kMap.left, kMap.top, kMap.width, kMap.height);
        m_svg += R"(<clipPath id="map">)" + frame + R"(/></clipPath><g clip-path="url(#map))" + "\">\n";
        drawWalls(level, m_paths.empty() ? 0 : m_paths[0][0]->position.z);
        for (std::size_t index = 0; index < m_tracks.size(); ++index) {
            const auto& [name, kind, radius] = m_tracks[index];
            const char* color = kind == ActorKind::Robot ? kRobotColor : colorOf(index);
            const Vec2 end = onMap(m_paths[index].back()->position);
            if (kind != ActorKind::Robot) {
                std::vector<Vec2> points;
                std::ranges::transform(m_paths[index], std::back_inserter(points),
                                       [&](const Recording::Sample* sample) { return onMap(sample->position); });
                polyline(points, color);
            }
            circle(end, radius * m_scale, color);
            text(end + Vec2(0, kind == ActorKind::Shot ? 16 : -radius * m_scale - 5), name, color,
                 R"( text-anchor="middle")");
        }
        m_svg += "</g>\n" + frame + R"( fill="none" stroke="#999"/>)" + '\n';
        text({kMap.left, kMap.top - 10}, "From above: +x is right, +y is up");
        const double bar = tickStep(kMap.width / m_scale);
        const Vec2 corner{kMap.left + 12, kMap.top + kMap.height - 12};
        polyline({corner, corner + Vec2(bar * m_scale, 0)}, kInk);
        text(corner - Vec2(0, 6), fmt::format("{:g} units", bar));
    }

    void drawChart() {
        text({kChart.left, kChart.top - 10}, "Speed, in level units a second");
        for (int tick = 0; tick * tickStep(m_topSpeed) <= m_topSpeed; ++tick) {
            const double speed = tick * tickStep(m_topSpeed);
            polyline({onChart(0, speed), onChart(m_duration, speed)}, "#e4e4e4");
            text(onChart(0, speed) + Vec2(-6, 4), fmt::format("{:g}", speed), kInk, R"( text-anchor="end")");
        }
        for (int tick = 0; tick * tickStep(m_duration) <= m_duration; ++tick) {
            const double seconds = tick * tickStep(m_duration);
            text(onChart(seconds, 0) + Vec2(0, 18), fmt::format("{:g} s", seconds), kInk, R"( text-anchor="middle")");
        }
        for (std::size_t index = 0; index < m_tracks.size(); ++index) {
            if (m_tracks[index].kind != ActorKind::Robot) {
                std::vector<Vec2> points;
                for (const Recording::Sample* sample : m_paths[index]) {
                    points.push_back(onChart(toSeconds(sample->time), glm::length(sample->velocity)));
                }
                polyline(points, colorOf(index));
                text(points.back() - Vec2(0, 6), m_tracks[index].name, colorOf(index), R"( text-anchor="end")");
            }
        }
    }

    void drawEvents() {
        Vec2 at{kMap.left, kEventsTop};
        for (const Event& event : m_events.first(std::min(m_events.size(), kMostEvents))) {
            text(at, fmt::format("{:.3f} s: {}", toSeconds(event.time), describe(event)));
            at.y += kLineHeight;
        }
        if (m_events.size() > kMostEvents) {
            text(at, fmt::format("and {} more", m_events.size() - kMostEvents));
        }
    }

    const std::vector<Recording::Track>& m_tracks;
    std::span<const Event> m_events;
    std::vector<std::vector<const Recording::Sample*>> m_paths;
    Box m_view;
    double m_scale = 1;
    double m_duration = 0.1;
    double m_topSpeed = 1;
    std::string m_svg;
};

} // namespace

std::string formatPlot(std::string_view title, const Recording& recording, std::span<const Event> events,
                       const CompiledLevel& level) {
    return Plotter(recording, events).plot(title, level);
}

} // namespace trichord

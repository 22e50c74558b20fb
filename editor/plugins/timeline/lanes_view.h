#pragma once

#include "editor/plugins/timeline/time_view.h"

class QScrollBar;

namespace trichord {

/// A lane of events for each ship and robot, with its shots' events, and one for the level.
class LanesView : public TimeView {
public:
    LanesView(EditorContext& context, QScrollBar& scrollBar);

    /// The middle of an event's mark.
    [[nodiscard]] QPoint placeOf(std::size_t event);
    [[nodiscard]] QStringList laneNames();

protected:
    void paintContent(QPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool event(QEvent* event) override;

private:
    struct Lane {
        QString name;
        /// Indices into the history's, ascending.
        std::vector<std::size_t> events;
    };

    void takeNewEvents();
    std::size_t laneOf(const Event& event);
    std::size_t laneOfBody(ActorId body, const std::string& name);
    [[nodiscard]] int middleOf(std::size_t lane) const;
    [[nodiscard]] std::optional<std::size_t> eventAt(QPoint point);
    void paintLane(QPainter& painter, std::size_t lane) const;

    EditorContext& m_context;
    QScrollBar& m_scrollBar;
    /// In order of each one's first event, after the scenario's own actors.
    std::vector<Lane> m_lanes;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> m_laneOfActor;
    std::vector<std::size_t> m_laneOfEvent;
    std::optional<std::size_t> m_chosen;
    std::vector<Registration> m_connections;
};

} // namespace trichord

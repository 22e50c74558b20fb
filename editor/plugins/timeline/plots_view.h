#pragma once

#include "editor/plugins/timeline/time_view.h"

namespace trichord {

/// One quantity over time for several actors, with the earlier run's curves dashed.
class PlotsView : public TimeView {
public:
    struct Curve {
        std::string actor;
        std::vector<SeriesPoint> points;
        std::vector<SeriesPoint> earlier;
    };

    explicit PlotsView(Debugger& debugger);

    void setQuantity(Quantity quantity);
    /// Adds an actor's curve, or takes it away.
    void toggle(const std::string& actor);
    [[nodiscard]] const std::vector<Curve>& curves();

protected:
    void paintContent(QPainter& painter) override;

private:
    [[nodiscard]] std::vector<std::string> plottedActors() const;
    void invalidate();
    void paintLegend(QPainter& painter) const;

    Quantity m_quantity = Quantity::Speed;
    /// By name, so that the choice outlasts a re-run. Until the user chooses, the first few actors are plotted.
    std::optional<std::vector<std::string>> m_chosen;
    /// The actor of the last event that was gone to.
    std::string m_visitor;
    std::vector<Curve> m_curves;
    std::optional<std::pair<Nanoseconds, const Replay*>> m_madeFor;
    std::vector<Registration> m_connections;
};

} // namespace trichord

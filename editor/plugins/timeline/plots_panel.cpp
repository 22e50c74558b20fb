#include "editor/api/panel_parts.h"
#include "editor/plugins/timeline/panels.h"
#include "editor/plugins/timeline/plots_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>

namespace trichord {
namespace {

/// Of each kind. Any other actor is plotted by going to one of its events.
constexpr int kMostActorsOffered = 24;

void offerActors(QMenu& menu, const Replay* replay, PlotsView& plots) {
    menu.clear();
    if (replay == nullptr) {
        menu.addAction("Nothing has been played yet")->setEnabled(false);
        return;
    }
    for (const bool shots : {false, true}) {
        int offered = 0;
        for (const ActorTrack& track : replay->history().tracks()) {
            const bool isPlotted = std::ranges::count(plots.curves(), track.name, &PlotsView::Curve::actor) > 0;
            if ((track.kind == ActorKind::Shot) == shots && (offered++ < kMostActorsOffered || isPlotted)) {
                QAction* action = menu.addAction(toQString(track.name).replace("&", "&&"), &plots,
                                                 [&plots, name = track.name] { plots.toggle(name); });
                action->setCheckable(true);
                action->setChecked(isPlotted);
            }
        }
        menu.addSeparator();
    }
}

} // namespace

QWidget* makePlotsPanel(EditorContext& context) {
    auto* panel = new QWidget;
    auto* plots = new PlotsView(debuggerOf(context));
    auto* quantity = new QComboBox;
    quantity->addItems({"Speed (units/s)", "Turn rate (°/s)", "Distance to its opponent (units)", "Shields"});
    QObject::connect(quantity, &QComboBox::currentIndexChanged, plots,
                     [plots](int choice) { plots->setQuantity(static_cast<Quantity>(choice)); });
    auto* actors = new QPushButton("Actors");
    actors->setToolTip("Choose whose curves to plot. Going to an event plots its actor too.");
    actors->setMenu(new QMenu(actors));
    QObject::connect(actors->menu(), &QMenu::aboutToShow, plots,
                     [&context, actors, plots] { offerActors(*actors->menu(), debuggerOf(context).replay(), *plots); });

    QHBoxLayout* bar = makePanelBar();
    bar->addWidget(quantity);
    bar->addWidget(actors);
    bar->addStretch();
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(plots, 1);
    return panel;
}

} // namespace trichord

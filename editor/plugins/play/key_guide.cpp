#include "editor/plugins/play/key_guide.h"

#include "editor/plugins/play/session.h"

#include <QPainter>

namespace trichord {
namespace {

constexpr QRgb kGuideHeading = 0x6cc8ff;
constexpr int kSmallestGuidePixels = 7;

using KeyMeanings = std::initializer_list<std::pair<QString, const char*>>;

void addKeys(PlateLines& lines, KeyMeanings pairs) {
    for (const auto& [key, meaning] : pairs) {
        lines.push_back({{key, kHudBright}, {meaning, kHudDim}});
    }
}

PlateLines keyLines(KeyMeanings pairs, const char* heading = nullptr) {
    PlateLines lines = heading != nullptr ? PlateLines{{{heading, kGuideHeading}}} : PlateLines();
    addKeys(lines, pairs);
    return lines;
}

PlateLines mouseLines(const CameraViewInfo& camera) {
    PlateLines lines;
    if (camera.turns) {
        addKeys(lines, {{"Left drag", "turn, tilt"}});
    }
    if (camera.trucks) {
        addKeys(lines, {{"Middle drag", "roll, move"}, {"Right drag", "slide"}});
    } else if (camera.advances) {
        addKeys(lines, {{"Wheel", "zoom"}});
    }
    return lines;
}

QString viewKeysOf(const AircraftBindings& bound) {
    using enum AircraftCommand;
    return bound.describe({CockpitView, ChaseOrOrbitView, FreeView, TrackingView, TopView});
}

PlateLines shipKeys(const PlaySession& session) {
    using enum FlightCommand;
    const FlightBindings& bound = session.bindings();
    if (session.pilot()->hasMouse()) {
        return keyLines({{bound.describe({Forward, Left, Back, Right, Down, Up}), "thrust"},
                         {bound.describe({RollLeft, RollRight, Afterburner}), "roll, burn"},
                         {bound.describe({PreviousLauncher, NextLauncher, NextMode}), "launcher, mode"},
                         {bound.describe({Ability, Chaff}), "ability, chaff"},
                         {bound.describe({View, NextCamera}), "cameras"},
                         {bound.describe({FreeMouse}), "free the mouse"},
                         {"F8, Esc", "eject, stop"}});
    }
    PlateLines lines = mouseLines(session.camera().rig.info());
    addKeys(lines, {{lines.empty() ? "Click" : bound.describe({FreeMouse}),
                     session.debugger().atHead() ? "take the controls" : "fly on from here"},
                    {"F8", "eject"},
                    {"Esc", "stop"}});
    return lines;
}

/// Fills each column with whole groups, while they fit.
std::vector<PlateLines> columnsOf(const std::vector<PlateLines>& groups, const QFontMetrics& metrics, int height) {
    std::vector<PlateLines> columns;
    for (const PlateLines& group : groups) {
        PlateLines longer = columns.empty() ? PlateLines() : columns.back();
        longer.insert(longer.end(), group.begin(), group.end());
        if (!columns.empty() && sizeOfPlate(metrics, longer).height() <= height) {
            columns.back() = std::move(longer);
        } else {
            columns.push_back(group);
        }
    }
    return columns;
}

} // namespace

PlateLines shortKeyGuide(const PlaySession& session) {
    using enum AircraftCommand;
    if (session.debugger().seat() == Seat::Free) {
        return keyLines({{session.bindings().describe({FlightCommand::View}), "follow the ship"},
                         {"F8", "possess"},
                         {"Esc", "stop"}});
    }
    if (session.pilot() != nullptr) {
        return shipKeys(session);
    }
    const AircraftBindings& bound = session.aircraftBindings();
    PlateLines lines = mouseLines(session.camera().rig.info());
    if (const AircraftPilot* pilot = session.aircraftPilot()) {
        const bool replays = !pilot->hasTakenOver() && !session.debugger().atHead();
        addKeys(lines, {{bound.describe({PitchDown, PitchUp, RollLeft, RollRight}),
                         replays ? "fly on from here" : "pitch, roll"},
                        {bound.describe({ThrustUpTen, ThrustDownTen, ThrustUp, ThrustDown}), "thrust"},
                        {bound.describe({Gear, Brakes}), "gear, brakes"},
                        {viewKeysOf(bound), "cameras"},
                        {bound.describe({KeyGuide}), "all keys"}});
        return lines;
    }
    if (lines.empty()) {
        addKeys(lines, {{"Drag", "editor's camera"}});
    }
    addKeys(lines, {{viewKeysOf(bound), "cameras"},
                    {bound.describe({WatchNext}), "watch another"},
                    {bound.describe({KeyGuide}), "all keys"},
                    {"F8, Esc", "possess, stop"}});
    return lines;
}

std::vector<PlateLines> fullKeyGuide(const AircraftBindings& bindings, bool hasAircraft, bool flies) {
    using enum AircraftCommand;
    const auto keys = [&](auto... commands) { return bindings.describe({commands...}); };
    std::vector<PlateLines> groups;
    if (flies) {
        groups.push_back(keyLines({{keys(PitchDown, PitchUp), "nose down, up"},
                                   {keys(RollLeft, RollRight), "roll"},
                                   {keys(RudderLeft, RudderRight), "rudder"},
                                   {keys(ThrustUp, ThrustDown), "thrust by 1"},
                                   {keys(ThrustUpTen, ThrustDownTen), "thrust by 10"},
                                   {keys(ThrustOff), "thrust to 0"},
                                   {keys(Gear), "gear"},
                                   {keys(Brakes), "brakes"},
                                   {keys(SwitchModel), "flight model"}},
                                  "Flight"));
        groups.push_back(keyLines({{keys(Fire, FireSecondary), "fire"},
                                   {keys(NextLauncher, NextMode), "launcher, mode"},
                                   {keys(Ability, Chaff), "ability, chaff"}},
                                  "Weapons"));
    }
    groups.push_back(keyLines({{keys(CockpitView), "cockpit"},
                               {keys(ChaseOrOrbitView), "chase, orbit"},
                               {keys(FreeView), "free"},
                               {keys(TrackingView), "tracking"},
                               {keys(TopView), "top"},
                               {keys(WideAngle), "wide angle"},
                               {keys(ZoomIn, ZoomOut), "zoom"},
                               {keys(WatchNext, WatchPrevious), "watch another"}},
                              "Cameras"));
    PlateLines play = keyLines({{keys(KeyGuide), "hide this"}, {"F8", flies ? "eject" : "possess"}}, "Play");
    if (!hasAircraft) {
        groups.push_back(play);
        return groups;
    }
    addKeys(play, {{keys(Pause), "pause"}, {keys(Restart), "restart"}, {keys(Stop), "stop"}});
    groups.push_back(play);
    groups.push_back(keyLines({{keys(Fog), "fog mode"},
                               {keys(DenserFog, ThinnerFog), "more, less fog"},
                               {keys(DayTime), "running day"},
                               {keys(Flare), "sun flare"},
                               {keys(Textures), "textures"},
                               {keys(BackFaces), "back-face culling"},
                               {keys(BoundingSquare), "bounding square"},
                               {keys(Life), "Game of Life"}},
                              "World"));
    return groups;
}

void paintFullKeyGuide(QPainter& painter, const QRect& area, const std::vector<PlateLines>& groups) {
    painter.save();
    QFont font = painter.font();
    std::vector<PlateLines> columns;
    QSize whole;
    for (int pixels = std::max(QFontInfo(font).pixelSize(), kSmallestGuidePixels); pixels >= kSmallestGuidePixels;
         --pixels) {
        font.setPixelSize(pixels);
        const QFontMetrics metrics(font);
        // Wide and low, to keep the middle of the view clear.
        columns = columnsOf(groups, metrics, std::min(area.height(), 16 * (metrics.height() + 2)));
        whole = {0, 0};
        for (const PlateLines& column : columns) {
            const QSize size = sizeOfPlate(metrics, column, true);
            whole = {whole.width() + size.width(), std::max(whole.height(), size.height())};
        }
        if (whole.width() <= area.width() && whole.height() <= area.height()) {
            break;
        }
    }
    painter.setFont(font);
    QRect rest = area.adjusted(std::max(area.width() - whole.width(), 0) / 2, 0, 0, 0);
    const std::size_t rows = std::ranges::max(columns, {}, &PlateLines::size).size();
    for (PlateLines& column : columns) {
        column.resize(rows);
        rest.setLeft(paintPlate(painter, rest, Qt::AlignLeft | Qt::AlignTop, column, true).right() + 1);
    }
    painter.restore();
}

} // namespace trichord

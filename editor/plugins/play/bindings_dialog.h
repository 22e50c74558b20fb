#pragma once

#include "editor/plugins/play/aircraft_bindings.h"
#include "editor/plugins/play/bindings.h"

class QWidget;

namespace trichord {

/// Lets the user change the bindings, and remembers them. They stay as they were after Cancel.
void editFlightBindings(FlightBindings& ship, AircraftBindings& aircraft, bool aircraftFirst, QWidget* parent);

} // namespace trichord

#pragma once

#include "core/sim/events.h"
#include "core/sim/expect/expectation.h"

#include <span>

namespace trichord {

/// Every kind of event, as `eventKindName` spells it.
[[nodiscard]] std::span<const std::string_view> eventKindNames();

/// In order.
[[nodiscard]] std::vector<const Event*> eventsMatching(const EventPattern& pattern, std::span<const Event> events);
/// One of the event's numbers.
[[nodiscard]] std::optional<double> numberOf(const Event& event, std::string_view name);

[[nodiscard]] ExpectationResult checkEvents(const EventExpectation& expected, std::span<const Event> events);
[[nodiscard]] ExpectationResult checkEvents(const OrderExpectation& expected, std::span<const Event> events);

} // namespace trichord

#pragma once

class QWidget;

namespace trichord {

class EditorContext;

/// The transport buttons, over the lanes.
[[nodiscard]] QWidget* makeTimelinePanel(EditorContext& context);
/// Every event with its reason, under a filter.
[[nodiscard]] QWidget* makeEventsPanel(EditorContext& context);
[[nodiscard]] QWidget* makePlotsPanel(EditorContext& context);
/// The run beside the one before the last edit.
[[nodiscard]] QWidget* makeComparePanel(EditorContext& context);

} // namespace trichord

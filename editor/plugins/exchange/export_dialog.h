#pragma once

#include "editor/plugins/exchange/export_targets.h"

namespace trichord {

/// Asks which of the targets to write and where, writes it, and lists what was not carried. `first` is the title of
/// the one to offer.
void chooseAndExport(EditorContext& context, const QString& title, std::span<const ExportTarget> targets,
                     const QString& first = {});

} // namespace trichord

#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <filesystem>

class QWidget;

namespace trichord {

/// They are the user's own. A project never supplies them, since it could then run any program.
struct EngineSettings {
    /// A path, or a name to look for on the PATH. Empty until the user has chosen one.
    QString program;
    /// Split at blanks outside double quotes, before the placeholders are filled in.
    QString arguments;
    /// If set, the compiled map is copied to its `maps` folder.
    QString gameFolder;

    [[nodiscard]] static EngineSettings load();
    void save() const;

    /// Lets the user change them. False if the dialog was cancelled.
    [[nodiscard]] bool edit(QWidget* parent);
};

struct EngineCommand {
    QString program;
    QStringList arguments;
    QString workingFolder;
};

/// Copies the map to the game folder if there is one, and gives the command that runs it.
[[nodiscard]] Result<EngineCommand> prepareEngine(const EngineSettings& settings, const std::filesystem::path& bsp);

} // namespace trichord

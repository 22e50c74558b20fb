#pragma once

#include "core/base/diagnostic.h"
#include "core/geometry/vec.h"
#include "editor/api/headless/registration.h"

#include <deque>
#include <optional>

namespace trichord {

struct CellAddress {
    std::string table;
    std::string row;
    /// A field's path.
    std::string field;
};

/// Its place is the first of these that exists: the cell, the brush or entity, the point, the line of a file.
struct LogEntry {
    /// Who speaks, such as "Build" or "Play".
    std::string source;
    Diagnostic diagnostic;
    std::optional<CellAddress> cell;
    std::optional<Vec3> point;
};

class Log {
public:
    void add(LogEntry entry);
    void add(const std::string& source, const Diagnostics& diagnostics);
    void add(const std::string& source, Severity severity, std::string message);
    /// Drops what one source has said, as when a new build makes it obsolete; with no source, everything.
    void clear(std::string_view source = {});

    /// Oldest first. The oldest are dropped when there are very many.
    [[nodiscard]] const std::deque<LogEntry>& entries() const { return m_entries; }

    Signal<const LogEntry&> added;
    Signal<> removed;

private:
    std::deque<LogEntry> m_entries;
};

} // namespace trichord

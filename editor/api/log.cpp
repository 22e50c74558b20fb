#include "editor/api/log.h"

namespace trichord {
namespace {

constexpr std::size_t kMostEntries = 10000;

} // namespace

void Log::add(LogEntry entry) {
    if (m_entries.size() == kMostEntries) {
        m_entries.erase(m_entries.begin(), m_entries.begin() + kMostEntries / 4);
        removed();
    }
    m_entries.push_back(std::move(entry));
    added(m_entries.back());
}

void Log::add(const std::string& source, const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        add({source, diagnostic});
    }
}

void Log::add(const std::string& source, Severity severity, std::string message) {
    add({source, {severity, std::move(message)}});
}

void Log::clear(std::string_view source) {
    if (std::erase_if(m_entries, [&](const LogEntry& entry) { return source.empty() || entry.source == source; }) > 0) {
        removed();
    }
}

} // namespace trichord

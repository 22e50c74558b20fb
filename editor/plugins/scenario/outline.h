#pragma once

#include "core/model/tables.h"
#include "core/sim/expect/expectation.h"

#include <span>

// A scenario file as a tree of lines to show and edit.
namespace trichord {

struct OutlineLine {
    enum class Form : std::uint8_t {
        /// It has children, and its `text` sums them up.
        Group,
        /// A value of `field`.
        Field,
        /// "3", "1 to 2", "at least 1", or else JSON.
        Bounds,
        /// True if there is an object at the path, whose keys are its children.
        Switch,
    };

    /// In the file. That of the settings is `kSettingsPath`.
    std::string path;
    std::string label;
    Form form = Form::Group;
    std::string text;
    /// Null for a group.
    const Field* field = nullptr;
    Value value;
    /// Otherwise the file leaves it out, and `text` says what applies.
    bool given = true;
    /// For an expectation that has been judged.
    std::optional<ExpectationResult> result;
};

inline constexpr const char* kSettingsPath = "settings";

struct OutlineSource {
    const ValueRecord& record;
    const Tables& tables;
    /// One for each expectation, or none.
    std::span<const ExpectationResult> results;
};

/// The empty path is the top.
[[nodiscard]] std::vector<OutlineLine> outlineUnder(const OutlineSource& source, const std::string& path);

/// What the user typed for a line. Empty text leaves its key out.
[[nodiscard]] Result<> setOutlineText(ValueRecord& record, const OutlineLine& line, const std::string& text);

} // namespace trichord

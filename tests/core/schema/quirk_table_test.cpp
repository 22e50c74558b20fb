#include "core/base/files.h"
#include "core/model/rules.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

#include <span>

namespace trichord::test {
namespace {

TEST(QuirkReference, IsCurrent) {
    const std::string head = "| Switch | When on | documented | shipped |\n";
    std::string table = head + "|---|---|---|---|\n";
    for (const Field& field : std::span(Quirks::schema().fields).subspan(1)) {
        const std::size_t rows = table.size();
        for (const auto& [ending, presets] : {std::pair<std::string, std::string>(" On when shipped.", "off | on"),
                                              {" On in both presets.", "on | on"},
                                              {" Off in both presets.", "off | off"}}) {
            if (field.help.ends_with(ending)) {
                table += "| `" + field.name + "` | " + field.help.substr(0, field.help.size() - ending.size()) + " | " +
                         presets + " |\n";
            }
        }
        EXPECT_GT(table.size(), rows) << field.name << "'s help should end by saying which presets have it";
    }
    const std::filesystem::path page = sourceDir() / "docs/simulation.md";
    const std::string written = must(readFile(page));
    const std::string text = written.substr(0, written.find(head)) + table;
    if (std::getenv("TRICHORD_UPDATE_DOCS") != nullptr) {
        must(writeFileAtomically(page, text));
    }
    EXPECT_EQ(must(readFile(page)), text);
}

} // namespace
} // namespace trichord::test

#include "core/check/finding.h"

#include <fmt/core.h>

namespace trichord {
namespace {

constexpr std::size_t kMostFindingsListed = 20;

void addSubjects(Selection& to, const Finding& finding) {
    to.entities.insert(finding.objects.entities.begin(), finding.objects.entities.end());
    to.brushes.insert(finding.objects.brushes.begin(), finding.objects.brushes.end());
    if (finding.diagnostic.brush != 0) {
        to.brushes.insert(BrushId{finding.diagnostic.brush});
    } else if (finding.diagnostic.entity != 0) {
        to.entities.insert(EntityId{finding.diagnostic.entity});
    }
}

} // namespace

Selection subjectsOf(const Finding& finding, const Level& level) {
    Selection subjects;
    addSubjects(subjects, finding);
    subjects.prune(level);
    return subjects;
}

Fix combinedFix(std::string label, std::vector<Fix> fixes) {
    return {std::move(label), [fixes = std::move(fixes)](Project& draft) {
                Result<> outcome = fail("there is nothing to fix");
                for (const Fix& fix : fixes) {
                    Project attempt = draft;
                    const Result<> fixed = fix.apply(attempt);
                    if (fixed) {
                        draft = std::move(attempt);
                    }
                    outcome = outcome ? outcome : fixed;
                }
                return outcome;
            }};
}

Findings foldExcess(Findings findings, std::string_view plural) {
    if (findings.size() <= kMostFindingsListed + 1) {
        return findings;
    }
    Finding rest{findings[kMostFindingsListed].diagnostic};
    rest.diagnostic.message = fmt::format("{} more {}", findings.size() - kMostFindingsListed, plural);
    std::vector<Fix> fixes;
    for (const Finding& finding : std::span(findings).subspan(kMostFindingsListed)) {
        addSubjects(rest.objects, finding);
        if (finding.fix) {
            fixes.push_back(*finding.fix);
        }
    }
    if (!fixes.empty()) {
        rest.fix = combinedFix(fixes.front().label, fixes);
    }
    findings.resize(kMostFindingsListed);
    findings.push_back(std::move(rest));
    return findings;
}

} // namespace trichord

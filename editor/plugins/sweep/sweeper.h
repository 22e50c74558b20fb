#pragma once

#include "core/sim/sweep/envelope.h"
#include "editor/api/debugger.h"

namespace trichord {

enum class SweepKind : std::uint8_t { Fields, Matrix, Envelope };

struct SweepRequest {
    SweepKind kind = SweepKind::Fields;
    /// As `parseSweepAxis` reads them.
    std::vector<std::string> axes;
    std::size_t seeds = 20;
    /// If above 0, each seed starts the shooter up to this far from its place, along x and y.
    double scatter = 0;
    EnvelopeGrid grid;
};

struct SweepResult {
    SweepKind kind = SweepKind::Fields;
    std::string title;
    /// Only an envelope has points.
    HitEnvelope sweep;
};

/// Runs sweeps of the open scenario, or else of the last flight, off the main thread.
class Sweeper {
public:
    explicit Sweeper(EditorContext& context);

    /// What would be swept.
    [[nodiscard]] Result<Scenario> subject() const;
    [[nodiscard]] Result<> start(const SweepRequest& request);
    /// Null until a sweep has finished.
    [[nodiscard]] const SweepResult* result() const { return m_result.get(); }
    void forget();
    /// The project has been edited since the result's sweep began.
    [[nodiscard]] bool isOutdated() const {
        return m_result && m_resultOf != m_context.workspace.document().snapshot();
    }

    /// Gives the debugger one of a cell's runs. `seed` counts from 0.
    void openRun(std::size_t cell, std::size_t seed) const;

    Signal<> resultChanged;
    Signal<const Diagnostic&> failed;
    BackgroundJob job;

private:
    EditorContext& m_context;
    std::shared_ptr<const SweepResult> m_result;
    Snapshot m_resultOf;
    Registration m_opened;
    Registration m_jobFailed;
};

} // namespace trichord

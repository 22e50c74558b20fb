#include "editor/cli/compile_job.h"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <thread>

namespace trichord {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> stopRequested = false;

extern "C" void requestStop(int /*signal*/) {
    stopRequested = true;
}

/// Polling sees every way in which editors save, renaming over the file included, on any file system.
constexpr std::chrono::milliseconds kPollInterval{20};

using Stamp = std::pair<fs::file_time_type, std::uintmax_t>;

Stamp stampOf(const fs::path& file) {
    std::error_code absent;
    return {fs::last_write_time(file, absent), fs::file_size(file, absent)};
}

void say(const std::string& line) {
    std::fputs((line + '\n').c_str(), stderr);
}

/// Nothing if cancelled.
std::optional<Report> compileOnce(const CompileJob& job, LevelBuilder& builder, const Progress& progress,
                                  bool& outputIsDraft) {
    Diagnostics diagnostics;
    const Result<CompileJob::Inputs> inputs = job.read(diagnostics);
    if (!inputs) {
        return Report{.diagnostics = diagnostics}.failWith(inputs.error());
    }
    const auto writeEarly = [&](const LevelBuild& early, const char* what) {
        if (!job.write(*inputs, early, {}).text.empty()) {
            outputIsDraft = true;
            say(fmt::format("{}: {} is ready to play", job.output.string(), what));
        }
    };
    auto build = builder.build(inputs->level, inputs->textures, job.settings, progress, [&](const LevelBuild& early) {
        if (early.stage == BuildStage::ClipHulls) {
            writeEarly(early, "a draft");
        }
    });
    if (build && build->lightReused) {
        writeEarly(*build, "the relit level");
        build = withCleanLight(std::move(*build), inputs->level, inputs->textures, job.settings, progress);
    }
    if (!build) {
        return std::nullopt;
    }
    outputIsDraft = false;
    return job.write(*inputs, *build, std::move(diagnostics));
}

} // namespace

Report watchAndCompile(const CompileJob& job) {
    std::signal(SIGINT, requestStop);
    std::signal(SIGTERM, requestStop);
    say(fmt::format("Watching {}; Ctrl+C stops", job.map.string()));

    LevelBuilder builder;
    bool outputIsDraft = false;
    Report last{.diagnostics = {{Severity::Error, "stopped before a compile had finished", {job.map.string()}}}};
    while (!stopRequested) {
        const Stamp compiling = stampOf(job.map);
        Progress progress;
        const std::jthread worker([&] {
            if (std::optional<Report> report = compileOnce(job, builder, progress, outputIsDraft)) {
                last = std::move(*report);
                for (const Diagnostic& diagnostic : last.diagnostics) {
                    say(describe(diagnostic));
                }
                say(last.text.empty() ? "Waiting for the next save" : last.text);
            }
        });
        // Until the file has changed and then held still, so that a save in progress is not read.
        for (Stamp before = compiling; !stopRequested;) {
            std::this_thread::sleep_for(kPollInterval);
            const Stamp now = stampOf(job.map);
            if (std::exchange(before, now) == now && now != compiling) {
                break;
            }
        }
        progress.cancel();
    }
    if (outputIsDraft) {
        return Report().failWith(
            {Severity::Error,
             "stopped while this was still a draft, without its finished light or visibility; compile again",
             {job.output.string()}});
    }
    return last;
}

} // namespace trichord

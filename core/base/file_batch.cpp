// A batch goes: write the journal as planned; put each new file, and a link to each old one, beside its target; rename
// the journal to ready, which is the point of no return; rename the new files; clear away.
#include "core/base/file_batch.h"

#include "core/base/file_limits.h"
#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/platform/system_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <random>
#include <set>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPlannedJournal = ".trichord-save.planned";
constexpr std::string_view kReadyJournal = ".trichord-save.ready";
constexpr std::string_view kJournalHeading = "trichord-save 1";
constexpr SizeLimit kJournalSize{"a save's journal", 64};

/// For as long as the result lives. A folder that cannot be opened is saved into without a lock.
SystemResult<SystemFile> lockFolder(const fs::path& path) {
    SystemResult<SystemFile> folder = SystemFile::openFolder(path);
    if (folder) {
        folder->lock();
    }
    return folder;
}

void waitForFolder(const fs::path& path) {
    if (const SystemResult<SystemFile> folder = SystemFile::openFolder(path)) {
        folder->waitForDisk();
    }
}

bool isPresent(const fs::path& path) {
    std::error_code absent;
    return fs::exists(fs::symlink_status(path, absent));
}

tl::unexpected<Diagnostic> cannotWrite(const fs::path& path, const std::error_code& cause) {
    return fail("cannot write the file: " + cause.message(), {path.string()});
}

Result<> moveFile(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    return error ? cannotWrite(to, error) : Result<>();
}

/// 0 if it cannot be read.
std::uint64_t hashOfFile(const fs::path& path) {
    const Result<std::string> bytes = readFile(path);
    std::uint64_t hash = bytes ? 1 : 0;
    for (const char byte : bytes ? std::string_view(*bytes) : std::string_view()) {
        hash = hashWord(hash, static_cast<unsigned char>(byte));
    }
    return hash;
}

/// A journal may come with a stranger's project. So a step is taken only on the evidence of a hidden file beside its
/// target, which nobody can ship outside the project's own folders.
struct SaveStep {
    fs::path target;
    /// Names the hidden files.
    std::uint64_t tag = 0;
    std::uint64_t oldHash = 0;
    /// Not in the journal.
    const std::string* bytes = nullptr;

    [[nodiscard]] fs::path beside(std::string_view role) const {
        return target.parent_path() / fmt::format(".trichord-{:016x}.{}", tag, role);
    }
    [[nodiscard]] fs::path newFile() const { return beside("new"); }
    [[nodiscard]] fs::path oldFile() const { return beside("old"); }
    [[nodiscard]] fs::path removalMark() const { return beside("remove"); }
};

/// Each field ends with a zero, which no path holds. Paths are relative, so that the folder may be moved.
std::string formatJournal(std::span<const SaveStep> steps, const fs::path& folder) {
    std::string text = std::string(kJournalHeading) + '\0';
    for (const SaveStep& step : steps) {
        text +=
            fmt::format("{:016x}{:016x}{}", step.tag, step.oldHash, step.target.lexically_relative(folder).string());
        text += '\0';
    }
    return text;
}

Result<std::vector<SaveStep>> readJournal(const fs::path& path) {
    constexpr std::size_t kDigits = 16;
    const Result<std::string> text = readFileWithin(path, kJournalSize);
    if (!text) {
        return fail(text.error());
    }
    const auto readHex = [](std::string_view digits, std::uint64_t& number) {
        return std::from_chars(digits.data(), digits.data() + kDigits, number, 16).ptr == digits.data() + kDigits;
    };
    std::vector<SaveStep> steps;
    bool sound = text->ends_with('\0') && text->substr(0, text->find('\0')) == kJournalHeading;
    for (std::size_t at = kJournalHeading.size() + 1; sound && at < text->size();) {
        const std::string_view field(text->c_str() + at);
        SaveStep& step = steps.emplace_back();
        sound = field.size() > 2 * kDigits && readHex(field, step.tag) && readHex(field.substr(kDigits), step.oldHash);
        step.target = sound ? path.parent_path() / field.substr(2 * kDigits) : fs::path();
        at += field.size() + 1;
    }
    if (!sound) {
        return fail("this journal is damaged; delete it to use the files as they are", {path.string()});
    }
    return steps;
}

/// Writes through symbolic links. Of two changes to one file, the later counts.
Result<std::vector<SaveStep>> planSteps(std::span<const FileChange> changes) {
    std::vector<SaveStep> steps;
    std::map<fs::path, std::size_t> stepOfTarget;
    std::random_device device;
    std::uint64_t tag = hashWord(device(), device());
    for (const auto& [path, bytes] : changes) {
        std::error_code error;
        const fs::path whole = fs::absolute(path, error);
        const fs::path target = bytes != nullptr ? fs::weakly_canonical(whole, error)
                                                 : fs::weakly_canonical(whole.parent_path(), error) / path.filename();
        if (error) {
            return cannotWrite(path, error);
        }
        if (bytes != nullptr && fs::exists(target, error)) {
            if (!fs::is_regular_file(target, error)) {
                return fail("cannot write the file: the name belongs to a folder or a device", {path.string()});
            }
            if (const std::error_code refusal = writeRefusal(target)) {
                return cannotWrite(path, refusal);
            }
        }
        const auto [known, isNew] = stepOfTarget.try_emplace(target, steps.size());
        if (isNew) {
            steps.push_back({target, ++tag, hashOfFile(target)});
        }
        steps[known->second].bytes = bytes;
    }
    return steps;
}

/// The name must be free. Errors name `shown`.
Result<> createFile(const fs::path& path, std::string_view bytes, const fs::path& shown) {
    SystemResult<SystemFile> file = SystemFile::create(path);
    const std::error_code error = file ? file->writeAndClose(bytes, true) : file.error();
    return error ? cannotWrite(shown, error) : Result<>();
}

Result<> prepareStep(const SaveStep& step) {
    if (step.bytes == nullptr) {
        // A file that cannot be removed is left, which does no harm.
        std::ignore = createFile(step.removalMark(), "\n", step.target);
        return {};
    }
    return createFile(step.newFile(), *step.bytes, step.target).and_then([&]() -> Result<> {
        std::error_code error;
        const fs::file_status old = fs::status(step.target, error);
        if (!fs::exists(old)) {
            return {};
        }
        fs::permissions(step.newFile(), old.permissions(), error);
        // A link costs no space, but FAT has none, and one to another user's file may be impossible to remove.
        const bool mayLink = belongsToThisUser(step.target);
        if (mayLink) {
            fs::create_hard_link(step.target, step.oldFile(), error);
        }
        if (!mayLink || error) {
            fs::copy_file(step.target, step.oldFile(), error);
            return error ? cannotWrite(step.target, error) : Result<>();
        }
        return {};
    });
}

void waitForFolders(std::span<const SaveStep> steps) {
    std::set<fs::path> folders;
    for (const SaveStep& step : steps) {
        if (folders.insert(step.target.parent_path()).second) {
            waitForFolder(step.target.parent_path());
        }
    }
}

/// The journal goes last, so that this too can be interrupted.
void clearAway(std::span<const SaveStep> steps, const fs::path& journal) {
    for (const SaveStep& step : steps) {
        for (const fs::path& path : {step.newFile(), step.oldFile(), step.removalMark()}) {
            removePlainFile(path);
        }
    }
    removePlainFile(journal);
}

/// Once every new file is in place.
void concludeSave(std::span<const SaveStep> steps, const fs::path& folder) {
    for (const SaveStep& step : steps) {
        if (isPresent(step.removalMark()) && hashOfFile(step.target) == step.oldHash) {
            removePlainFile(step.target);
        }
    }
    waitForFolders(steps);
    clearAway(steps, folder / kReadyJournal);
}

/// Each new file goes back to its hidden name, so that the save can still be completed if this is interrupted.
Result<> takeBack(std::span<const SaveStep> steps) {
    Result<> result;
    for (const SaveStep& step : steps) {
        if (result && step.bytes != nullptr && !isPresent(step.newFile())) {
            result = moveFile(step.target, step.newFile()).and_then([&] {
                return isPresent(step.oldFile()) ? moveFile(step.oldFile(), step.target) : Result<>();
            });
        }
    }
    waitForFolders(steps);
    return result;
}

Result<> completeSave(std::span<const SaveStep> steps, const fs::path& folder, Diagnostics& diagnostics) {
    for (const SaveStep& step : steps) {
        if (!isPresent(step.newFile())) {
            continue;
        }
        if (std::error_code absent;
            fs::is_regular_file(step.target, absent) && hashOfFile(step.target) != step.oldHash) {
            const fs::path kept = changedElsewhereName(step.target);
            if (Result<> moved = moveFile(step.target, kept); !moved) {
                return moved;
            }
            diagnostics.push_back({Severity::Warning,
                                   "this file changed after a save of it was interrupted; that version is kept as " +
                                       kept.filename().string(),
                                   {step.target.string()}});
        }
        if (Result<> moved = moveFile(step.newFile(), step.target); !moved) {
            return moved;
        }
    }
    concludeSave(steps, folder);
    diagnostics.push_back({Severity::Info, "the last save was interrupted, and is now complete", {folder.string()}});
    return {};
}

Result<> settleWhileLocked(const fs::path& folder, Diagnostics& diagnostics) {
    if (const fs::path planned = folder / kPlannedJournal; isPresent(planned)) {
        // One that is cut short has no hidden files yet.
        clearAway(readJournal(planned).value_or(std::vector<SaveStep>()), planned);
        diagnostics.push_back({Severity::Warning,
                               "the last save was interrupted before it changed anything; the files are as before it",
                               {folder.string()}});
    }
    if (!isPresent(folder / kReadyJournal)) {
        return {};
    }
    return readJournal(folder / kReadyJournal)
        .and_then([&](const std::vector<SaveStep>& steps) { return completeSave(steps, folder, diagnostics); })
        .map_error([](Diagnostic error) {
            error.message = "an interrupted save must be completed first: " + error.message;
            return error;
        });
}

Result<> takeSteps(std::span<const SaveStep> steps, const fs::path& folder) {
    const fs::path planned = folder / kPlannedJournal;
    const fs::path ready = folder / kReadyJournal;
    Result<> result = createFile(planned, formatJournal(steps, folder), folder);
    for (const SaveStep& step : steps) {
        result = result.and_then([&] { return prepareStep(step); });
    }
    waitForFolders(steps);
    result = result.and_then([&] { return moveFile(planned, ready); });
    if (!result) {
        clearAway(steps, planned);
        return result;
    }
    waitForFolder(folder);
    for (const SaveStep& step : steps) {
        if (result && step.bytes != nullptr) {
            result = moveFile(step.newFile(), step.target);
        }
    }
    if (result) {
        concludeSave(steps, folder);
    } else if (takeBack(steps) && moveFile(ready, planned)) {
        waitForFolder(folder);
        clearAway(steps, planned);
    } else {
        result.error().message += "; the next open or save will complete this one";
    }
    return result;
}

fs::path realFolder(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder.empty() ? "." : folder, error);
    return error ? folder : real;
}

} // namespace

Result<> changeFilesTogether(std::span<const FileChange> changes, const fs::path& journalFolder,
                             Diagnostics& diagnostics) {
    if (changes.size() == 1 && changes.front().bytes != nullptr) {
        return writeFileAtomically(changes.front().path, *changes.front().bytes);
    }
    if (changes.empty()) {
        return {};
    }
    const fs::path folder = realFolder(journalFolder);
    const auto held = lockFolder(folder);
    return settleWhileLocked(folder, diagnostics)
        .and_then([&] { return planSteps(changes); })
        .and_then([&](const std::vector<SaveStep>& steps) { return takeSteps(steps, folder); });
}

Result<> settleInterruptedSave(const fs::path& journalFolder, Diagnostics& diagnostics) {
    if (!isPresent(journalFolder / kPlannedJournal) && !isPresent(journalFolder / kReadyJournal)) {
        return {};
    }
    const fs::path folder = realFolder(journalFolder);
    const auto held = lockFolder(folder);
    return settleWhileLocked(folder, diagnostics);
}

fs::path changedElsewhereName(const fs::path& path) {
    for (int number = 1;; ++number) {
        fs::path copy = path;
        copy.replace_extension(fmt::format("changed-elsewhere-{}{}", number, path.extension().string()));
        if (!isPresent(copy)) {
            return copy;
        }
    }
}

} // namespace trichord

// Saves that meet real faults, each in a process of its own.
#include "core/base/files.h"
#include "core/document/table_edits.h"
#include "core/terrain/landscapes.h"
#include "importers/project/missed_renames.h"
#include "importers/project/pending_files.h"
#include "importers/project/project_io.h"
#include "importers/scenario/scenario_reader.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

using FolderContents = std::map<std::string, std::string>;
using ChildWork = std::function<bool()>;

constexpr uid_t kNobody = 65534;

bool succeedsInChild(const ChildWork& work) {
    const pid_t child = ::fork();
    if (child == 0) {
        ::_exit(work() ? 0 : 1);
    }
    int status = -1;
    ::waitpid(child, &status, 0);
    return status == 0;
}

/// Calls for memory do not count, since their number can differ between two runs.
bool isEnteringCountedCall(pid_t child) {
    constexpr std::array<std::uint64_t, 5> kMemoryCalls{SYS_brk, SYS_madvise, SYS_mmap, SYS_mprotect, SYS_munmap};
    __ptrace_syscall_info call{};
    ::ptrace(PTRACE_GET_SYSCALL_INFO, child, sizeof call, &call);
    return call.op == PTRACE_SYSCALL_INFO_ENTRY && std::ranges::count(kMemoryCalls, call.entry.nr) == 0;
}

/// Halts the child before each system call, and kills it if `due` says so of that call's number. False if it finished.
bool killedWhen(const std::function<bool(int)>& due, const ChildWork& work) {
    const pid_t child = ::fork();
    if (child == 0) {
        ::ptrace(PTRACE_TRACEME, 0, nullptr, nullptr);
        std::raise(SIGSTOP);
        ::_exit(work() ? 0 : 1);
    }
    int status = 0;
    ::waitpid(child, &status, WUNTRACED);
    ::ptrace(PTRACE_SETOPTIONS, child, nullptr, PTRACE_O_TRACESYSGOOD);
    for (int calls = 0; WIFSTOPPED(status) && !(isEnteringCountedCall(child) && due(calls++));) {
        if (::ptrace(PTRACE_SYSCALL, child, nullptr, nullptr) != 0) {
            break;
        }
        ::waitpid(child, &status, 0);
    }
    if (!WIFSTOPPED(status)) {
        return false;
    }
    ::kill(child, SIGKILL);
    ::waitpid(child, &status, 0);
    return true;
}

bool canTraceChildren() {
    return succeedsInChild([] { return ::ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0; });
}

/// Root may write anywhere.
bool becomeOrdinaryUser() {
    return ::geteuid() != 0 || ::setuid(kNobody) == 0;
}

/// An edit of a level, its landscape and a table, which deletes a table and renames a row that other files use.
class FaultySave : public testing::Test {
protected:
    void SetUp() override {
        restore(before);
        saved = must(open());
        edited = saved;
        must(setCell(edited, "robots", "Guard", "Name", "Warden"));
        must(setCell(edited, "ships", "Phoenix", "mass", "61"));
        edited.tables.removeGeneric("loot");
        Landscape hill = *findLandscape(edited.level, "a.dmf");
        hill.setHeights({0, 0, 0, 0}, std::array{75.0F});
        setLandscape(edited.level, "a.dmf", hill);
        must(save());
        after = contents();
        restore(before);
    }

    static std::string mapWith(const std::string& more) {
        return "{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"robot\"\n\"robot\" \"Guard\"\n}\n" + more;
    }

    Result<Project> open(const fs::path& relative = "") { return openProject(dir.path() / relative, formats, notes); }
    Result<std::vector<fs::path>> save() { return saveProject(edited, saved, formats); }
    ChildWork saving() {
        return [this] { return save().has_value(); };
    }

    /// Hidden files too.
    [[nodiscard]] FolderContents contents() const {
        FolderContents files;
        for (const auto& entry : fs::recursive_directory_iterator(dir.path())) {
            if (entry.is_regular_file()) {
                files[entry.path().lexically_relative(dir.path()).string()] = must(readFile(entry.path()));
            }
        }
        return files;
    }

    void restore(const FolderContents& files) {
        for (const auto& [name, bytes] : contents()) {
            fs::remove(dir.path() / name);
        }
        for (const auto& [name, bytes] : files) {
            dir.write(name, bytes);
        }
    }

    void openToEveryone() {
        fs::permissions(dir.path(), fs::perms::all);
        for (const auto& entry : fs::recursive_directory_iterator(dir.path())) {
            fs::permissions(entry.path(), fs::perms::all);
        }
    }

    /// With the first level saved, and the scenario not.
    void killBetweenRenames() {
        const auto levelSaved = [&](int) {
            return must(readFile(dir.path() / "levels/a.map")) != before.at("levels/a.map");
        };
        ASSERT_TRUE(killedWhen(levelSaved, saving()));
        ASSERT_EQ(contents().at("scenarios/s.json"), before.at("scenarios/s.json"));
    }

    /// The system calls that follow a change to any file.
    std::vector<int> stepsOf(const ChildWork& prepare, const ChildWork& work) {
        std::vector<int> steps;
        FolderContents last;
        const auto note = [&](int call) {
            if (FolderContents now = contents(); now != last) {
                last = std::move(now);
                steps.push_back(call);
            }
            return false;
        };
        EXPECT_TRUE(prepare() && !killedWhen(note, work));
        return steps;
    }

    /// Returns how many kills left files that were neither all old nor all new until the project was opened.
    int killAtEveryStep(const ChildWork& prepare, const ChildWork& work, const fs::path& opened = "") {
        int halfApplied = 0;
        for (const int calls : stepsOf(prepare, work)) {
            EXPECT_TRUE(prepare() && killedWhen([&](int call) { return call == calls; }, work));
            FolderContents left = contents();
            std::erase_if(left, [](const auto& file) { return containsText(file.first, ".trichord-"); });
            halfApplied += left != before && left != after ? 1 : 0;
            EXPECT_EQ(errorOf(open(opened)), "no error");
            if (const FolderContents settled = contents(); settled != before && settled != after) {
                ADD_FAILURE() << "after " << calls << " calls: " << testing::PrintToString(settled);
                break;
            }
        }
        return halfApplied;
    }

    const FolderContents before{
        {"project.json", R"({"level": "levels/a.map", "tables": ["tables/robots.json", "tables/loot.json"]})"},
        {"levels/a.map", mapWith("{\n\"classname\" \"landscape\"\n\"file\" \"a.dmf\"\n}\n")},
        {"levels/a.dmf", "trichord-landscape 1\ncolumns 2\nrows 2\nheights\n0 0\n0 0\ntrees 0\nend\n"},
        {"levels/b.map", mapWith("// " + std::string(5000, '-') + "\n")},
        {"tables/robots.json", R"([{"Name": "Guard", "size": 7}])"},
        {"tables/loot.json", R"([{"Name": "Gold", "worth": 5}])"},
        {"scenarios/s.json", R"({"seconds": 1, "actors": [{"robot": "Guard"}]})"}};
    FolderContents after;
    TempDir dir;
    FormatRegistry formats;
    Diagnostics notes;
    Project saved;
    Project edited;
};

class KilledSave : public FaultySave {
protected:
    void SetUp() override {
        if (!canTraceChildren()) {
            GTEST_SKIP() << "needs ptrace";
        }
        FaultySave::SetUp();
    }
};

TEST_F(FaultySave, WithNoFaultChangesEveryFileAndLeavesNoOther) {
    EXPECT_EQ(after.size(), before.size());
    EXPECT_TRUE(after.contains("tables/ships.json"));
    for (const auto& [name, bytes] : before) {
        EXPECT_TRUE(name == "tables/loot.json" ? !after.contains(name) : after.at(name) != bytes) << name;
    }
}

TEST_F(FaultySave, KeepsLinksAndPermissions) {
    const TempDir elsewhere;
    fs::rename(dir.path() / "levels/b.map", elsewhere.path() / "b.map");
    fs::create_symlink(elsewhere.path() / "b.map", dir.path() / "levels/b.map");
    fs::permissions(elsewhere.path() / "b.map", fs::perms::owner_all);
    must(save());
    EXPECT_EQ(must(readFile(elsewhere.path() / "b.map")), after.at("levels/b.map"));
    EXPECT_EQ(fs::status(elsewhere.path() / "b.map").permissions(), fs::perms::owner_all);
}

TEST_F(KilledSave, IsCompletedOrUndoneByTheNextOpen) {
    const auto fromTheStart = [&] {
        restore(before);
        return true;
    };
    EXPECT_GE(killAtEveryStep(fromTheStart, saving()), 6);
    EXPECT_EQ(contents(), after);
}

TEST_F(KilledSave, SurvivesAKillOfTheOpenThatCompletesIt) {
    killBetweenRenames();
    const FolderContents interrupted = contents();
    const auto fromTheKill = [&] {
        restore(interrupted);
        return true;
    };
    EXPECT_GE(killAtEveryStep(fromTheKill, [&] { return open().has_value(); }), 4);
    EXPECT_EQ(contents(), after);
}

TEST_F(KilledSave, IsCompletedInACopyOfTheFolderAndKeepsALaterEdit) {
    killBetweenRenames();
    const FolderContents interrupted = contents();
    TempDir copy;
    fs::copy(dir.path(), copy.path(), fs::copy_options::recursive);
    copy.write("levels/b.map", "// by hand\n");
    const Scenario scenario = must(readScenario(copy.path() / "scenarios/s.json", notes));
    EXPECT_TRUE(scenario.project.tables.findRow("robots", "Warden"));
    EXPECT_EQ(must(readFile(copy.path() / "levels/b.map")), after.at("levels/b.map"));
    EXPECT_EQ(must(readFile(copy.path() / "levels/b.changed-elsewhere-1.map")), "// by hand\n");
    EXPECT_CONTAINS(describe(notes.back()), "interrupted, and is now complete");
    EXPECT_EQ(contents(), interrupted);
}

TEST_F(FaultySave, AFullDiskLeavesTheOldFiles) {
    // Too little for the journal, and enough for all but the largest file.
    for (const rlim_t room : {0, 100, 4000}) {
        EXPECT_TRUE(succeedsInChild([&] {
            const rlimit limit{room, room};
            ::setrlimit(RLIMIT_FSIZE, &limit);
            const std::array one{PendingFile{dir.path() / "levels/a.map", std::string(5000, ' ')}};
            return containsText(errorOf(save()), room == 4000 ? "b.map: error: cannot write" : "cannot write") &&
                   !writeFiles(one);
        }));
        EXPECT_EQ(contents(), before);
    }
}

TEST_F(FaultySave, AReadOnlyFolderOrFileLeavesTheOldFiles) {
    for (const char* locked : {"", "tables", "scenarios", "scenarios/s.json"}) {
        openToEveryone();
        fs::permissions(dir.path() / locked, static_cast<fs::perms>(0555));
        EXPECT_TRUE(succeedsInChild([&] {
            return becomeOrdinaryUser() && containsText(errorOf(save()), "Permission denied");
        })) << locked;
        EXPECT_EQ(contents(), before) << locked;
    }
    openToEveryone();
}

TEST_F(KilledSave, ARefusedLastRenameTakesBackTheOthersEvenIfKilled) {
    if (::geteuid() != 0) {
        GTEST_SKIP() << "needs a file of another user's";
    }
    // In a sticky folder, only its owner may replace a file.
    const auto prepare = [&] {
        restore(before);
        openToEveryone();
        fs::permissions(dir.path() / "scenarios", fs::perms::sticky_bit, fs::perm_options::add);
        return true;
    };
    const auto refused = [&] { return becomeOrdinaryUser() && containsText(errorOf(save()), "s.json: error"); };
    EXPECT_TRUE(prepare() && succeedsInChild(refused));
    EXPECT_EQ(contents(), before);
    EXPECT_GE(killAtEveryStep(prepare, refused, "levels/b.map"), 12);
}

TEST_F(FaultySave, AStrangersJournalTouchesNothingOutsideAndADamagedOneIsNamed) {
    TempDir elsewhere;
    const fs::path other = elsewhere.write("empty", "");
    // The hash is that of an empty file.
    dir.write(".trichord-save.ready",
              std::string("trichord-save 1") + '\0' + "00000000000000070000000000000001" + other.string() + '\0');
    dir.write(".trichord-0000000000000007.new", "planted");
    dir.write(".trichord-0000000000000007.remove", "");
    must(open());
    EXPECT_EQ(must(readFile(other)), "");
    dir.write(".trichord-save.ready", "trichord-sa");
    EXPECT_CONTAINS(errorOf(open()), "journal is damaged; delete it");
}

TEST_F(FaultySave, FilesThatARenameCannotReachAreNamed) {
    EXPECT_EQ(filesMissedByRenames(edited, saved, formats), Diagnostics());
    dir.write("levels/b.map", "{\n\"classname\" \"worldspawn\"\n");
    dir.write("scenarios/s.json", "{\n\"actors\": [{\"robot\": \"Guard\"},]}");
    const Diagnostics missed = filesMissedByRenames(edited, saved, formats);
    ASSERT_EQ(missed.size(), 2);
    EXPECT_CONTAINS(describe(missed[0]), "b.map:3:1: warning: any renamed rows keep their old names");
    EXPECT_CONTAINS(describe(missed[1]), "s.json:2:");
    EXPECT_EQ(filesMissedByRenames(saved, saved, formats), Diagnostics());
}

TEST(LeftTemporaries, GoWithALaterSaveOnceOldAndNeverBlockOne) {
    TempDir dir;
    const fs::path old = dir.write(".trichord-1-0.tmp", "half a fi");
    const fs::path usersOwn = dir.write("notes.tmp", "mine");
    for (const fs::path& path : {old, usersOwn}) {
        fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours(2));
    }
    const fs::path young = dir.write(".trichord-" + std::to_string(::getpid()) + "-0.tmp", "under way");
    must(writeFileAtomically(dir.path() / "a.map", "saved"));
    EXPECT_EQ(must(readFile(dir.path() / "a.map")), "saved");
    EXPECT_FALSE(fs::exists(old));
    EXPECT_TRUE(fs::exists(usersOwn));
    EXPECT_EQ(must(readFile(young)), "under way");
}

} // namespace
} // namespace trichord::test

#include "importers/models/reader_process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>

namespace trichord {
namespace {

constexpr std::chrono::seconds kReaderPatience{60};

/// Beside this library.
std::string readerProgram() {
    static const int kInThisLibrary = 0;
    Dl_info library{};
    const std::filesystem::path here = dladdr(&kInThisLibrary, &library) != 0 ? library.dli_fname : "";
    return (here.parent_path() / "trichord-model-reader").string();
}

/// False if it gave up before the end.
bool drainPipe(int pipe, const Progress& progress, std::string& bytes) {
    const auto deadline = std::chrono::steady_clock::now() + kReaderPatience;
    std::vector<char> buffer(1 << 16);
    while (!progress.cancelled() && std::chrono::steady_clock::now() < deadline) {
        pollfd waiting{pipe, POLLIN, 0};
        if (poll(&waiting, 1, 50) <= 0) {
            continue;
        }
        const ssize_t count = read(pipe, buffer.data(), buffer.size());
        if (count > 0) {
            bytes.append(buffer.data(), count);
        } else if (count == 0 || errno != EINTR) {
            return true;
        }
    }
    return false;
}

} // namespace

RawModel runModelReader(const std::filesystem::path& file, const Progress& progress) {
    std::string program = readerProgram();
    std::string argument = file.string();
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        return {.error = "cannot run " + program + ": " + std::strerror(errno)};
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
    pid_t child = 0;
    const int failure = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    std::string bytes;
    const bool ended = failure == 0 && drainPipe(ends[0], progress, bytes);
    close(ends[0]);
    if (failure != 0) {
        return {.error = "cannot run " + program + ": " + std::strerror(failure)};
    }
    if (!ended) {
        kill(child, SIGKILL);
    }
    while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
    if (!ended) {
        return {.error = "reading the model did not end within a minute; it may be damaged"};
    }
    return unpackRawModel(bytes).value_or(RawModel{.error = "the model is damaged: its reader crashed on it"});
}

} // namespace trichord

#include "core/platform/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <vector>

namespace trichord {
namespace {

std::string environmentValue(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

void limitResource(int resource, rlim_t most) {
    const rlimit limit{most, most};
    setrlimit(resource, &limit);
}

std::optional<std::string> drainPipe(int pipe, const std::function<bool()>& keepsWaiting) {
    std::string bytes;
    std::vector<char> buffer(1 << 16);
    while (keepsWaiting()) {
        pollfd waiting{pipe, POLLIN, 0};
        if (poll(&waiting, 1, 50) <= 0) {
            continue;
        }
        const ssize_t count = read(pipe, buffer.data(), buffer.size());
        if (count > 0) {
            bytes.append(buffer.data(), count);
        } else if (count == 0 || errno != EINTR) {
            return bytes;
        }
    }
    return std::nullopt;
}

} // namespace

long ownProcessNumber() {
    return getpid();
}

std::filesystem::path ownProgramPath() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::filesystem::path userDataFolder() {
    if (std::filesystem::path data = environmentValue("XDG_DATA_HOME"); data.is_absolute()) {
        return data;
    }
    const std::filesystem::path home = environmentValue("HOME");
    return home.is_absolute() ? home / ".local/share" : "";
}

bool errorStreamIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

bool hasDisplay() {
    return !(environmentValue("DISPLAY") + environmentValue("WAYLAND_DISPLAY") + environmentValue("QT_QPA_PLATFORM"))
                .empty();
}

void confineOwnProcess([[maybe_unused]] std::size_t mostBytes) {
    limitResource(RLIMIT_CORE, 0);
    // A sanitizer's shadow memory would count against the limit.
#ifndef TRICHORD_SANITIZED
    limitResource(RLIMIT_DATA, mostBytes);
#endif
}

SystemResult<std::optional<std::string>> outputOfProgram(const std::filesystem::path& program, std::string argument,
                                                         const std::function<bool()>& keepsWaiting) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        return tl::unexpected(std::error_code(errno, std::generic_category()));
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    std::string name = program.string();
    const std::array<char*, 3> arguments{name.data(), argument.data(), nullptr};
    pid_t child = 0;
    const int failure = posix_spawn(&child, name.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    std::optional<std::string> output = failure == 0 ? drainPipe(ends[0], keepsWaiting) : std::nullopt;
    close(ends[0]);
    if (failure != 0) {
        return tl::unexpected(std::error_code(failure, std::generic_category()));
    }
    if (!output) {
        kill(child, SIGKILL);
    }
    while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
    return output;
}

} // namespace trichord

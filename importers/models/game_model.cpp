#include "importers/models/game_model.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/entities/key_expression.h"
#include "importers/pak/game_files.h"
#include "importers/paths/file_finder.h"

#include <fmt/format.h>

#include <cstdlib>
#include <cstring>

namespace trichord {
namespace {

namespace fs = std::filesystem;

/// The skin, the frame, the model's file and the palette's follow, each on a line of its own.
constexpr std::string_view kGameModelPrefix = "game:\n";

/// Cuts a Quake MDL down to one skin and one frame, since Assimp shows only the first of each.
class MdlCutter {
public:
    explicit MdlCutter(std::string_view bytes) : m_bytes(bytes) {}

    /// Nothing if it is no whole MDL. As in the game, a skin or a frame that it lacks means the first.
    std::optional<std::string> cut(std::uint64_t skin, std::uint64_t frame) {
        constexpr std::size_t kSkinCount = 48;
        constexpr std::size_t kFrameCount = 68;
        std::string result(take(84));
        if (!result.starts_with("IDPO")) {
            return std::nullopt;
        }
        const std::uint64_t vertices = wordAt(60);
        result += choose(wordAt(kSkinCount), skin, wordAt(52) * wordAt(56), 0);
        result += take(12 * vertices + 16 * wordAt(64));
        result += choose(wordAt(kFrameCount), frame, 24 + 4 * vertices, 8);
        for (const std::size_t count : {kSkinCount, kFrameCount}) {
            result.replace(count, 4, "\1\0\0\0", 4);
        }
        return m_short ? std::nullopt : std::optional(result);
    }

private:
    [[nodiscard]] std::uint64_t wordAt(std::size_t at) const {
        std::uint32_t word = 0;
        if (at + sizeof(word) <= m_bytes.size()) {
            std::memcpy(&word, m_bytes.data() + at, sizeof(word));
        }
        return word;
    }

    std::string_view take(std::uint64_t size) {
        m_short = m_short || size > m_bytes.size() - m_at;
        return m_short ? std::string_view() : m_bytes.substr(std::exchange(m_at, m_at + size), size);
    }

    std::uint64_t takeWord() { return take(4).empty() ? 0 : wordAt(m_at - 4); }

    /// Each item is one picture or pose, or a timed group of them, of which the first is kept.
    std::string choose(std::uint64_t count, std::uint64_t wanted, std::uint64_t size, std::uint64_t groupHeader) {
        std::string chosen;
        for (std::uint64_t item = 0; item < count && !m_short; ++item) {
            std::uint64_t members = 1;
            if (takeWord() != 0) {
                members = takeWord();
                take(groupHeader + 4 * members);
            }
            for (std::uint64_t member = 0; member < members && !m_short; ++member) {
                if (const std::string_view data = take(size); member == 0 && (item == 0 || item == wanted)) {
                    chosen = std::string(4, '\0').append(data);
                }
            }
        }
        m_short = m_short || chosen.empty();
        return chosen;
    }

    std::string_view m_bytes;
    std::size_t m_at = 0;
    bool m_short = false;
};

/// The model reader is another program, so it needs real files.
class ScratchFolder {
public:
    ScratchFolder() {
        std::error_code error;
        std::string pattern = (fs::temp_directory_path(error) / "trichord-model-XXXXXX").string();
        m_path = mkdtemp(pattern.data()) != nullptr ? pattern : "";
    }
    ~ScratchFolder() {
        std::error_code harmless;
        fs::remove_all(m_path, harmless);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] const fs::path& path() const { return m_path; }
    [[nodiscard]] Result<> write(const fs::path& name, std::string_view bytes) const {
        if (m_path.empty()) {
            return fail("cannot make a temporary folder to unpack it in");
        }
        return writeDerivedFile(m_path / name, bytes);
    }

private:
    fs::path m_path;
};

} // namespace

std::string gameModelName(const GameFiles& game, const EntityModel& model) {
    const std::optional<fs::path> file = isModelFile(model.path) ? game.find(model.path) : std::nullopt;
    if (!file || (isFile(*file) && !hasExtension(*file, ".mdl"))) {
        return file.value_or("").string();
    }
    return fmt::format("{}{}\n{}\n{}\n{}", kGameModelPrefix, std::max(model.skin, 0), std::max(model.frame, 0),
                       file->string(), game.find("gfx/palette.lmp").value_or("").string());
}

bool isGameModelName(std::string_view name) {
    return name.starts_with(kGameModelPrefix);
}

LoadedModel loadGameModel(std::string_view name, const Progress& progress) {
    const auto nextLine = [&] {
        name.remove_prefix(std::min(name.find('\n'), name.size()));
        name.remove_prefix(name.empty() ? 0 : 1);
        return name.substr(0, name.find('\n'));
    };
    const auto nextIndex = [&] {
        return static_cast<std::uint64_t>(std::clamp(parseNumber(nextLine()).value_or(0), 0.0, 1e9));
    };
    const std::uint64_t skin = nextIndex();
    const std::uint64_t frame = nextIndex();
    const fs::path file = nextLine();
    const Result<std::string> palette = readGameFile(nextLine());
    const ScratchFolder scratch;
    const Result<> unpacked = readGameFile(file).and_then([&](const std::string& bytes) -> Result<> {
        const std::optional<std::string> kept = hasExtension(file, ".mdl") ? MdlCutter(bytes).cut(skin, frame) : bytes;
        if (!kept) {
            return fail("the model is cut short, or is not one of Quake's");
        }
        // Assimp looks for a palette under this name, and otherwise uses Quake's.
        return scratch.write(file.filename(), *kept).and_then([&] {
            return palette ? scratch.write("colormap.lmp", *palette) : Result<>();
        });
    });
    LoadedModel model = unpacked ? loadModel(file.filename().string(), scratch.path(), progress)
                                 : LoadedModel{.diagnostics = {unpacked.error()}};
    model.files = {file};
    for (Diagnostic& fault : model.diagnostics) {
        fault.place = {file.string()};
    }
    return model;
}

} // namespace trichord

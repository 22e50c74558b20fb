#include "importers/fgd/fgd_reader.h"

#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "core/model/project.h"
#include "core/model/project_settings.h"
#include "importers/fgd/fgd_class.h"
#include "importers/paths/file_finder.h"
#include "importers/text/encoding.h"
#include "importers/wad/wad_paths.h"

#include <fmt/core.h>

#include <ranges>
#include <set>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr int kDeepestFgdInclude = 32;
constexpr int kDeepestFgdBase = 64;
constexpr SizeLimit kFgdSize{"an FGD file with its includes", 16};
constexpr std::size_t kMostFgdFiles = 2000;
constexpr std::size_t kMostFgdClasses = 20'000;
constexpr std::size_t kMostInheritedKeys = 500'000;

class FgdFiles {
public:
    explicit FgdFiles(Diagnostics& diagnostics) : m_diagnostics(diagnostics) {}

    Result<> read(const fs::path& file, int depth) {
        std::error_code ignored;
        if (!m_files.insert(fs::weakly_canonical(file, ignored)).second) {
            return {};
        }
        if (m_files.size() > kMostFgdFiles) {
            return fail(fmt::format("includes may name at most {} files", kMostFgdFiles), {file.string()});
        }
        const Result<DecodedText> text = readFileWithin(file, kFgdSize).and_then([&](std::string bytes) {
            m_bytes += bytes.size();
            return kFgdSize.check(m_bytes, file.string()).and_then([&] {
                return decodeText(std::move(bytes), file.string());
            });
        });
        if (!text) {
            return fail(text.error());
        }
        FgdTokens tokens(text->text, file.string());
        if (tokens.at(FgdToken::Kind::End)) {
            return fail("the file defines no classes", {file.string()});
        }
        while (!tokens.at(FgdToken::Kind::End)) {
            const std::size_t start = tokens.position();
            try {
                readDeclaration(tokens, file, depth);
            } catch (const FgdFault& fault) {
                m_diagnostics.emplace_back(fault.diagnostic).message += "; this declaration is left out";
                tokens.seek(start + 1);
                skipDeclaration(tokens);
            }
            if (m_classes.size() > kMostFgdClasses) {
                return fail(fmt::format("an FGD file may define at most {} classes", kMostFgdClasses), tokens.place());
            }
        }
        return {};
    }

    Result<std::vector<EntityDefinition>> definitions() {
        std::vector<EntityDefinition> all;
        for (std::size_t index = 0; index < m_classes.size(); ++index) {
            inherit(index, 0);
            if (m_inheritedKeys > kMostInheritedKeys) {
                return fail(fmt::format("classes may inherit at most {} keys in all", kMostInheritedKeys),
                            m_classes[index].own.place);
            }
            if (m_classes[index].kind == FgdClass::Kind::Base) {
                continue;
            }
            EntityDefinition& definition = all.emplace_back(m_classes[index].own);
            if (m_classes[index].kind == FgdClass::Kind::Solid) {
                definition.bounds = {};
            } else if (definition.bounds.empty()) {
                definition.bounds = {Vec3(-8), Vec3(8)};
            }
        }
        return all;
    }

private:
    static void skipDeclaration(FgdTokens& tokens) {
        while (!tokens.at(FgdToken::Kind::End) && !tokens.at("@")) {
            tokens.next();
        }
    }

    void readDeclaration(FgdTokens& tokens, const fs::path& file, int depth) {
        tokens.expect("@");
        const std::string word = lowercase(tokens.expect(FgdToken::Kind::Word, "a kind of class").text);
        if (word == "include") {
            const Place place = tokens.place();
            include(tokens.expect(FgdToken::Kind::Text, "a file's name in quotes").text, file, depth + 1, place);
        } else if (word.ends_with("class")) {
            const FgdClass::Kind kind = word == "solidclass" ? FgdClass::Kind::Solid : FgdClass::Kind::Point;
            m_classes.push_back(readFgdClass(tokens, word == "baseclass" ? FgdClass::Kind::Base : kind, m_diagnostics));
            m_byName.emplace(lowercase(m_classes.back().own.name), m_classes.size() - 1);
        } else {
            // Such as @mapsize, which only Hammer reads.
            skipDeclaration(tokens);
        }
    }

    void include(const std::string& written, const fs::path& from, int depth, const Place& place) {
        const std::optional<fs::path> found = m_finder.resolve(written, from.parent_path());
        if (!found || depth > kDeepestFgdInclude) {
            warn(found ? fmt::format("includes may nest at most {} deep", kDeepestFgdInclude)
                       : fmt::format("cannot find the included file {}", written),
                 place);
        } else if (const Result<> done = read(*found, depth); !done) {
            warn(done.error().message, done.error().place);
        }
    }

    /// A base class wins over a placed class of the same name, and a later one over an earlier.
    [[nodiscard]] std::optional<std::size_t> baseNamed(std::string_view name, std::size_t child) const {
        std::optional<std::size_t> best;
        const auto [first, last] = m_byName.equal_range(lowercase(name));
        for (auto each = first; each != last; ++each) {
            if (each->second != child && (!best || m_classes[each->second].kind == FgdClass::Kind::Base)) {
                best = each->second;
            }
        }
        return best;
    }

    /// The class's own settings win, then those of its first base. Bases are taken as they are used, which ends a loop.
    void inherit(std::size_t index, int depth) {
        FgdClass& child = m_classes[index];
        std::vector<KeyDefinition> own = std::exchange(child.own.keys, {});
        std::vector<const FgdClass*> bases;
        for (const std::string& name : std::exchange(child.bases, {})) {
            const std::optional<std::size_t> base = baseNamed(name, index);
            if (base && depth < kDeepestFgdBase) {
                inherit(*base, depth + 1);
                bases.push_back(&m_classes[*base]);
            } else {
                warn(base ? fmt::format("{}: classes may inherit at most {} deep", child.own.name, kDeepestFgdBase)
                          : fmt::format("{}: there is no base class {}", child.own.name, name),
                     child.own.place);
            }
        }
        for (const FgdClass* base : bases) {
            child.own.bounds = child.own.bounds.empty() ? base->own.bounds : child.own.bounds;
            child.own.color = child.hasColor ? child.own.color : base->own.color;
            child.hasColor = child.hasColor || base->hasColor;
            if (child.own.model.operands.empty()) {
                child.own.model = base->own.model;
            }
        }
        for (const FgdClass* base : std::views::reverse(bases)) {
            m_inheritedKeys += base->own.keys.size();
            if (m_inheritedKeys > kMostInheritedKeys) {
                return;
            }
            for (const KeyDefinition& key : base->own.keys) {
                child.own.define(key);
            }
        }
        for (KeyDefinition& key : own) {
            child.own.define(std::move(key));
        }
    }

    void warn(std::string message, const Place& place) {
        m_diagnostics.push_back({Severity::Warning, std::move(message), place});
    }

    Diagnostics& m_diagnostics;
    FileFinder m_finder;
    std::set<fs::path> m_files;
    std::size_t m_bytes = 0;
    std::size_t m_inheritedKeys = 0;
    std::vector<FgdClass> m_classes;
    std::multimap<std::string, std::size_t> m_byName;
};

} // namespace

Result<std::vector<EntityDefinition>> readFgd(const fs::path& file, Diagnostics& diagnostics) {
    FgdFiles files(diagnostics);
    return files.read(file, 0).and_then([&] { return files.definitions(); });
}

EntityDefinitions loadEntityDefinitions(const Project& project, Diagnostics& diagnostics) {
    FileFinder finder;
    const fs::path folder = project.settings->folder;
    std::vector<fs::path> files;
    for (const std::string& written : project.settings->fgdPaths) {
        files.push_back(finder.resolve(written, folder).value_or(folder / written));
    }
    // "builtin:Quake.fgd" or "external:C:\quake\mod.fgd". Most people have neither here, which is no fault.
    const Entity* world = project.level.entities.find(project.level.worldspawn());
    if (const std::string_view chosen = world != nullptr ? world->get("_tb_def") : ""; hasExtension(chosen, ".fgd")) {
        if (const auto found = finder.search(chosen.substr(chosen.find(':') + 1), foldersNear(project.level.file))) {
            files.push_back(*found);
        }
    }
    EntityDefinitions definitions;
    for (const fs::path& file : files) {
        Result<std::vector<EntityDefinition>> read = readFgd(file, diagnostics);
        if (!read) {
            diagnostics.emplace_back(read.error()).severity = Severity::Warning;
            continue;
        }
        for (EntityDefinition& definition : *read) {
            definitions.add(std::move(definition));
        }
    }
    return definitions;
}

} // namespace trichord

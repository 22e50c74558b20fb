#include "importers/map/map_clipboard.h"

#include "core/authoring/copying.h"
#include "core/authoring/organise.h"
#include "core/authoring/texture_lock.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "importers/map/map_parser.h"
#include "importers/map/map_writer.h"
#include "importers/t3d/t3d_blocks.h"
#include "importers/t3d/t3d_reader.h"
#include "importers/text/encoding.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

std::string_view afterFirstLine(std::string_view text) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    return text.substr(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
}

std::string_view afterMapComments(std::string_view text) {
    for (;; text = afterFirstLine(text)) {
        text = {std::ranges::find_if(text, [](unsigned char letter) { return letter > ' '; }), text.end()};
        if (!text.starts_with("//") && !text.starts_with(';')) {
            return text;
        }
    }
}

bool startsWithBrush(std::string_view text) {
    text = afterMapComments(text);
    return text.starts_with('{') && afterMapComments(text.substr(1)).starts_with('(');
}

/// Reads until something is wrong, and then starts again at the next line that opens a brush or an entity.
class FragmentReader {
public:
    FragmentReader(const std::string& file, Diagnostics& diagnostics) : m_diagnostics(diagnostics) {
        m_level.file = file;
        m_world = m_level.add(Entity{{{"classname", "worldspawn"}}});
        m_owner = m_world;
    }

    Level read(std::string_view rest) && {
        while (!afterMapComments(rest).empty()) {
            const int badLine = readRun(rest);
            if (badLine == 0) {
                break;
            }
            for (int line = 1; !rest.empty() && (line < std::max(badLine, 2) || !trimmed(rest).starts_with('{'));
                 ++line) {
                rest = afterFirstLine(rest);
                ++m_linesBefore;
            }
        }
        closeEntity();
        return std::move(m_level);
    }

private:
    /// The line within `text` at which it stopped, or 0 if it read it all.
    int readRun(std::string_view text) {
        Diagnostics warnings;
        MapParser parser(text, m_level.file, warnings);
        int badLine = 0;
        try {
            MapPiece piece = startsWithBrush(text) ? parser.nextInEntity() : parser.next();
            for (; piece.kind != MapPiece::Kind::End; piece = parser.next()) {
                take(piece, parser, warnings);
                if (m_owner == m_world && afterMapComments({piece.text.end(), text.end()}).empty()) {
                    break;
                }
            }
        } catch (const MapSyntaxError& error) {
            badLine = error.diagnostic.place.line;
            warnings.push_back(
                {Severity::Warning, error.diagnostic.message + "; that part was left out", error.diagnostic.place});
        }
        for (Diagnostic& warning : warnings) {
            warning.place.line += m_linesBefore;
            m_diagnostics.push_back(std::move(warning));
        }
        return badLine;
    }

    void take(const MapPiece& piece, MapParser& parser, Diagnostics& warnings) {
        if (piece.kind == MapPiece::Kind::EntityStart) {
            closeEntity();
            m_owner = EntityId{++m_level.lastId};
            m_entity.source.line = piece.line + m_linesBefore;
        } else if (piece.kind == MapPiece::Kind::Property) {
            m_entity.properties.push_back(std::move(parser.property()));
        } else if (piece.kind == MapPiece::Kind::Brush) {
            m_brushes.push_back({.faces = std::move(parser.faces()), .source = {.line = piece.line + m_linesBefore}});
        } else if (piece.kind == MapPiece::Kind::Foreign) {
            warnings.push_back({Severity::Warning,
                                fmt::format("a {} block was left out", parser.foreignKeyword()),
                                {m_level.file, piece.line}});
        } else {
            closeEntity();
        }
    }

    void closeEntity() {
        if (m_owner != m_world && m_entity.classname().empty()) {
            m_diagnostics.push_back({Severity::Warning,
                                     "an entity has no classname, so only its brushes were kept",
                                     {m_level.file, m_entity.source.line}});
            m_owner = m_world;
        }
        if (m_owner != m_world) {
            m_level.entities.set(m_owner, m_entity);
        }
        for (Brush& brush : std::exchange(m_brushes, {})) {
            brush.owner = m_owner;
            m_level.add(std::move(brush));
        }
        m_entity = {};
        m_owner = m_world;
    }

    Diagnostics& m_diagnostics;
    Level m_level;
    EntityId m_world;
    EntityId m_owner;
    Entity m_entity;
    std::vector<Brush> m_brushes;
    int m_linesBefore = 0;
};

} // namespace

Result<std::string> copyAsText(const Level& level, const Selection& selection) {
    return extractSelection(level, selection).and_then(formatMap);
}

Result<Level> parseMapFragment(std::string bytes, const std::string& file, Diagnostics& diagnostics) {
    return decodeText(std::move(bytes), file).and_then([&](const DecodedText& decoded) -> Result<Level> {
        if (looksLikeT3d(decoded.text)) {
            return parseT3d(decoded.text, file, diagnostics);
        }
        Diagnostics warnings;
        Level level = FragmentReader(file, warnings).read(decoded.text);
        if (level.entities.size() == 1 && level.brushes.empty()) {
            return fail("this text has no brush or entity in it, as a .map or T3D would write them",
                        warnings.empty() ? Place{file} : warnings.front().place);
        }
        diagnostics.insert(diagnostics.end(), warnings.begin(), warnings.end());
        return level;
    });
}

Result<Selection> insertFragment(Level& level, const Level& fragment, EntityId container, Diagnostics& diagnostics) {
    std::size_t slipped = 0;
    if (!hierarchyOf(level).usesValveFaces()) {
        fragment.brushes.forEach([&](BrushId, const Brush& brush) {
            slipped += std::ranges::count_if(brush.faces, [](BrushFace face) { return !setFaceFormat(face, false); });
        });
    }
    if (slipped > 0) {
        diagnostics.push_back({Severity::Warning,
                               fmt::format("the textures of {} faces slipped, since this level's Standard faces cannot "
                                           "hold their alignment; convert it to Valve 220 first to keep that",
                                           slipped),
                               {fragment.file}});
    }
    return insertLevel(level, fragment, container, diagnostics);
}

Result<Selection> pasteText(Level& level, std::string text, EntityId container, Diagnostics& diagnostics) {
    return parseMapFragment(std::move(text), "clipboard", diagnostics).and_then([&](const Level& fragment) {
        return insertFragment(level, fragment, container, diagnostics);
    });
}

Result<> savePrefab(const Level& level, const Selection& selection, const std::filesystem::path& path) {
    return copyAsText(level, selection).and_then([&](const std::string& text) {
        // If this fails, so does the write, which says why.
        std::error_code ignored;
        std::filesystem::create_directories(path.parent_path(), ignored);
        return writeFileAtomically(path, text);
    });
}

Result<Selection> placePrefab(Level& level, const std::filesystem::path& path, const PrefabPlace& place,
                              Diagnostics& diagnostics) {
    return readFile(path)
        .and_then([&](std::string bytes) { return parseMapFragment(std::move(bytes), path.string(), diagnostics); })
        .and_then([&](const Level& prefab) { return insertLevel(level, prefab, place.container, diagnostics); })
        .and_then([&](const Selection& added) -> Result<EntityId> {
            const bool oneGroup = added.brushes.empty() && added.entities.size() == 1 &&
                                  isGroup(*level.entities.find(*added.entities.begin()));
            return oneGroup ? *added.entities.begin() : groupSelection(level, added, path.stem().string());
        })
        .and_then([&](EntityId group) {
            Selection placed{.entities = {group}};
            return placeSelection(level, placed, place.point, place.normal, place.grid).map([&] { return placed; });
        });
}

} // namespace trichord

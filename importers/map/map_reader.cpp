#include "importers/map/map_reader.h"

#include "core/base/file_limits.h"
#include "importers/map/map_parser.h"
#include "importers/text/encoding.h"

#include <fmt/core.h>

#include <map>

namespace trichord {
namespace {

constexpr SizeLimit kMapSize{"a map", 256};
constexpr std::size_t kMostMapEntities = 500'000;
constexpr std::size_t kMostMapBrushes = 1'000'000;
constexpr std::size_t kMostEntityKeys = 10'000;

struct ForeignBlocks {
    int count = 0;
    int firstLine = 0;
};

/// Leaves `scratch` its capacity, and gives the result none to spare.
template <typename Item>
std::vector<Item> takeAll(std::vector<Item>& scratch) {
    std::vector<Item> items(std::make_move_iterator(scratch.begin()), std::make_move_iterator(scratch.end()));
    scratch.clear();
    return items;
}

void readEntities(const std::shared_ptr<const std::string>& text, Level& level, Diagnostics& diagnostics) {
    MapParser parser(*text, level.file, diagnostics);
    std::map<std::string_view, ForeignBlocks> foreign;
    std::vector<Property> properties;
    EntityId entity;
    MapPiece opening;
    for (bool more = true; more;) {
        const MapPiece piece = parser.next();
        const auto checkRoom = [&](std::size_t count, std::size_t most, std::string_view owner, std::string_view what) {
            if (count >= most) {
                throw MapSyntaxError({Severity::Error,
                                      fmt::format("{} may have at most {} {}", owner, most, what),
                                      {level.file, piece.line}});
            }
        };
        switch (piece.kind) {
        case MapPiece::Kind::EntityStart:
            checkRoom(level.entities.size(), kMostMapEntities, "a map", "entities");
            entity = EntityId{++level.lastId};
            opening = piece;
            break;
        case MapPiece::Kind::Property:
            checkRoom(properties.size(), kMostEntityKeys, "an entity", "keys");
            properties.push_back(std::move(parser.property()));
            break;
        case MapPiece::Kind::Brush:
            checkRoom(level.brushes.size(), kMostMapBrushes, "a map", "brushes");
            level.add(Brush{entity, takeAll(parser.faces()), {text, piece.text, piece.line}});
            break;
        case MapPiece::Kind::Foreign:
            ++foreign.try_emplace(parser.foreignKeyword(), ForeignBlocks{0, piece.line}).first->second.count;
            break;
        case MapPiece::Kind::EntityEnd:
            level.entities.set(entity,
                               {takeAll(properties), {text, {opening.text.begin(), piece.text.end()}, opening.line}});
            break;
        case MapPiece::Kind::End:
            level.tail = {text, piece.text, piece.line};
            more = false;
            break;
        }
    }
    for (const auto& [keyword, blocks] : foreign) {
        diagnostics.push_back({Severity::Warning,
                               fmt::format("{} blocks are kept on save but not drawn or compiled ({} in this map)",
                                           keyword, blocks.count),
                               {level.file, blocks.firstLine}});
    }
}

} // namespace

Result<Level> parseMap(std::string bytes, const std::string& file, Diagnostics& diagnostics) {
    Result<DecodedText> decoded =
        kMapSize.check(bytes.size(), file).and_then([&] { return decodeText(std::move(bytes), file); });
    if (!decoded) {
        return fail(decoded.error());
    }
    Level level;
    level.file = file;
    level.encoding = decoded->encoding;
    try {
        readEntities(std::make_shared<const std::string>(std::move(decoded->text)), level, diagnostics);
    } catch (const MapSyntaxError& error) {
        return fail(error.diagnostic);
    }
    return level;
}

Result<Level> readMap(const std::filesystem::path& path, Diagnostics& diagnostics) {
    Result<std::string> bytes = readFileWithin(path, kMapSize);
    if (!bytes) {
        return fail(bytes.error());
    }
    return parseMap(std::move(*bytes), path.string(), diagnostics);
}

} // namespace trichord

#include "importers/map/map_reader.h"

#include "core/base/files.h"
#include "importers/map/map_parser.h"
#include "importers/text/encoding.h"

#include <fmt/core.h>

#include <map>

namespace trichord {
namespace {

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
        switch (piece.kind) {
        case MapPiece::Kind::EntityStart:
            entity = EntityId{++level.lastId};
            opening = piece;
            break;
        case MapPiece::Kind::Property:
            properties.push_back(std::move(parser.property()));
            break;
        case MapPiece::Kind::Brush:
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
    Result<DecodedText> decoded = decodeText(std::move(bytes), file);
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
    Result<std::string> bytes = readFile(path);
    if (!bytes) {
        return fail(bytes.error());
    }
    return parseMap(std::move(*bytes), path.string(), diagnostics);
}

} // namespace trichord

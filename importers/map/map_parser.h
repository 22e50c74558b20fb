#pragma once

#include "core/base/diagnostic.h"
#include "core/model/level.h"

#include <exception>

namespace trichord {

/// Unwinds a parse. The reader turns it into a result.
struct MapSyntaxError : std::exception {
    explicit MapSyntaxError(Diagnostic cause) : diagnostic(std::move(cause)) {}
    Diagnostic diagnostic;
};

/// A run of `.map` text. Pieces leave no gaps: each has the comments before it and the rest of its last line.
struct MapPiece {
    enum class Kind : std::uint8_t {
        EntityStart,
        Property,
        Brush,
        /// A block that we keep but do not understand, such as a Quake 3 patch.
        Foreign,
        EntityEnd,
        End
    };
    Kind kind = Kind::End;
    std::string_view text;
    /// Where in `text` the first token is.
    std::size_t start = 0;
    int line = 0;
};

/// Cuts `.map` text into pieces: the reader builds a level from them, and the writer reuses them.
class MapParser {
public:
    /// `text` must be part of a `std::string`, whose final zero stops the inner loops, and end where a piece does.
    MapParser(std::string_view text, std::string file, Diagnostics& warnings);

    /// Throws `MapSyntaxError`.
    MapPiece next();
    /// Reads text that is one brush, as `Brush::source` holds it.
    MapPiece nextInEntity();

    /// What the latest piece of that kind held. The caller may move from them.
    [[nodiscard]] Property& property() { return m_property; }
    [[nodiscard]] std::vector<BrushFace>& faces() { return m_faces; }
    [[nodiscard]] std::string_view foreignKeyword() const { return m_foreignKeyword; }

private:
    MapPiece::Kind readTopLevel();
    MapPiece::Kind readEntityPart();
    MapPiece::Kind readBlock();
    void skipForeignBlock(int line);

    void readProperty();
    std::string_view readName(std::string_view what);
    std::string_view readValue();

    void readFace(BrushFace& face);
    std::string_view readTextureName();
    void readProjection(TextureProjection& projection);
    std::optional<SurfaceFlags> readSurfaceFlags();
    double readNumber();
    double readUnusualNumber();

    void skipSpace();
    void skipSpaceAndComments();
    void skipRestOfLine();
    void advanceTo(const char* target);
    void expect(char symbol, std::string_view what);

    [[nodiscard]] std::string_view rest() const { return {m_at, m_end}; }
    [[nodiscard]] std::string_view restOfLine() const;
    [[nodiscard]] std::string_view word() const;
    [[nodiscard]] Place here() const;
    [[noreturn]] void unexpected(std::string_view what) const;

    const char* m_begin;
    const char* m_at;
    const char* m_end;
    int m_line = 1;
    /// Where the open entity began, or 0 between entities.
    int m_entityLine = 0;
    std::string m_file;
    Diagnostics& m_warnings;
    Property m_property;
    std::vector<BrushFace> m_faces;
    std::string_view m_foreignKeyword;
};

} // namespace trichord

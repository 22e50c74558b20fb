#pragma once

#include "core/schema/schema.h"

namespace trichord {

/// Reads the cells that a spreadsheet wrote in any locale, where "1,234" means what the other cells suggest.
class NumberStyle {
public:
    /// `commaUsual` decides when no cell does, as it should in a file with semicolons between its cells.
    explicit NumberStyle(bool commaUsual = false) : m_commaUsual(commaUsual) {}

    /// Show it every cell before reading any.
    void learnFrom(std::string_view cell);

    /// `parseCell`, with decimal commas, and for a field of numbers also separators between thousands. It refuses
    /// a number that could mean two things.
    [[nodiscard]] Result<Value> read(const Field* field, std::string_view cell) const;

private:
    bool m_commaUsual;
    bool m_sawComma = false;
    bool m_sawPoint = false;
};

} // namespace trichord

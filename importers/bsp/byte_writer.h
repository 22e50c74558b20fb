#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>

namespace trichord {

/// Builds a little-endian binary file.
class ByteWriter {
public:
    static_assert(std::endian::native == std::endian::little);

    /// Appends each value as a `T`.
    template <typename T, typename... Values>
    void put(Values... values) {
        static_assert(std::is_arithmetic_v<T>);
        const T converted[] = {static_cast<T>(values)...}; // NOLINT(modernize-avoid-c-arrays)
        putBytes(converted, sizeof converted);
    }

    void putBytes(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }
    void padTo(std::size_t multiple) { bytes.resize((bytes.size() + multiple - 1) / multiple * multiple); }

    void overwrite32(std::size_t offset, std::size_t value) {
        const auto word = static_cast<std::uint32_t>(value);
        std::memcpy(&bytes[offset], &word, sizeof word);
    }

    std::string bytes;
};

} // namespace trichord

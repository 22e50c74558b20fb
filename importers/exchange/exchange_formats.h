#pragma once

#include "importers/exchange/exchange_format.h"

// Choosing among exchange formats. Of two that would do, the later wins.
namespace trichord {

enum class Exchange : std::uint8_t { ImportLevel, ExportLevel, ImportTables, ExportRows, Convert };

[[nodiscard]] std::vector<ExchangeFormat> builtInExchangeFormats();

[[nodiscard]] bool canExchange(const ExchangeFormat& format, Exchange exchange);
/// By the path's extension, ignoring case. Null if there is none.
[[nodiscard]] const ExchangeFormat* findExchangeFormat(std::span<const ExchangeFormat> formats,
                                                       const std::filesystem::path& path, Exchange exchange);
[[nodiscard]] const ExchangeFormat* findConversion(std::span<const ExchangeFormat> formats,
                                                   const std::filesystem::path& input,
                                                   const std::filesystem::path& output);
/// As in "Unreal T3D (*.t3d)".
[[nodiscard]] std::string dialogFilterOf(const std::string& name, std::span<const std::string> extensions);

/// Reads "KEY=VALUE" texts, each of which one of the formats must declare. Null formats are passed over.
[[nodiscard]] Result<ExchangeOptions> parseExchangeOptions(std::span<const std::string> assignments,
                                                           std::span<const ExchangeFormat* const> formats);
/// Those that the format declares.
[[nodiscard]] ExchangeOptions optionsFor(const ExchangeFormat& format, ExchangeOptions options);

} // namespace trichord

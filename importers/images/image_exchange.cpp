#include "importers/images/image_exchange.h"

#include "importers/images/image_file.h"
#include "importers/images/image_writer.h"

namespace trichord {

ExchangeFormat imageExchangeFormat() {
    ExchangeFormat format{.name = "Image", .extensions = {kImageExtensions.begin(), kImageExtensions.end()}};
    format.convertsTo = writtenImageExtensions();
    format.convert = [](const std::filesystem::path& input, const std::filesystem::path& output, const ExchangeOptions&,
                        Diagnostics& diagnostics) {
        return convertImage(input, output, diagnostics).map([&](std::string bytes) {
            return PendingFiles{{output, std::move(bytes)}};
        });
    };
    return format;
}

} // namespace trichord

#include "editor/plugins/textures/texture_list.h"

#include "core/authoring/surfaces.h"
#include "core/base/text.h"
#include "core/model/project.h"
#include "editor/api/editor_context.h"
#include "editor/api/panel_parts.h"
#include "editor/render/texture_image.h"

#include <QPainter>
#include <QTimer>

namespace trichord {
namespace {

/// Twice the size shown, for dense screens.
constexpr int kTexturePictureSide = 2 * TextureList::kPictureSide;

struct ToolTexture {
    std::string_view name;
    QRgb colour;
    const char* help;
};

constexpr std::array<ToolTexture, 6> kToolTextures{{
    {"clip", 0x8a3d8f, "Stops ships, robots and players, but not shots"},
    {"skip", 0x6b7280, "A face that is not drawn"},
    {"hint", 0xa88a1e, "Divides the level for visibility"},
    {"trigger", 0xb8611f, "For the brushes of a trigger"},
    {"zoneportal", 0x1f8f8a, "Parts one zone from the next"},
    {"origin", 0x3f8f3a, "Marks what a brush entity turns about"},
}};

const ToolTexture* toolTextureNamed(std::string_view name) {
    const auto* found = std::ranges::find(kToolTextures, name, &ToolTexture::name);
    return found != kToolTextures.end() ? found : nullptr;
}

QIcon untintedIcon(const QImage& image) {
    const QPixmap picture = QPixmap::fromImage(image);
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

QIcon textureTile(QRgb colour, const QString& word) {
    QImage image(kTexturePictureSide, kTexturePictureSide, QImage::Format_RGB32);
    image.fill(QColor(colour));
    QPainter painter(&image);
    QFont font = painter.font();
    font.setPixelSize(word.size() > 7 ? 18 : 24);
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(QColor(255, 255, 255, 220));
    painter.drawText(image.rect(), Qt::AlignCenter, word);
    painter.end();
    return untintedIcon(image);
}

/// Centred on a clear square, so that names line up whatever the textures' shapes.
QImage texturePicture(Texture texture, const std::string& name, const Palette& palette) {
    const TextureSet alone{{{name, std::make_shared<const Texture>(std::move(texture))}}, palette};
    const TextureImage source = textureImage(&alone, name);
    QImage image(source.width, source.height, QImage::Format_ARGB32);
    for (int y = 0; y < source.height; ++y) {
        for (int x = 0; x < source.width; ++x) {
            const std::size_t at = std::size_t{1} * y * source.width + x;
            const Rgba& pixel = source.pixels[at];
            image.setPixel(
                x, y,
                qRgba(pixel.red, pixel.green, pixel.blue, source.coverage.empty() ? 255 : source.coverage[at].red));
        }
    }
    const bool shrinks = std::max(source.width, source.height) > kTexturePictureSide;
    image = image.scaled(kTexturePictureSide, kTexturePictureSide, Qt::KeepAspectRatio,
                         shrinks ? Qt::SmoothTransformation : Qt::FastTransformation);
    return image.copy((image.width() - kTexturePictureSide) / 2, (image.height() - kTexturePictureSide) / 2,
                      kTexturePictureSide, kTexturePictureSide);
}

} // namespace

void TextureList::rescan(const Project& project) {
    // Loading the level's own textures reports the same faults.
    Diagnostics ignored;
    m_job.cancel();
    m_reading = false;
    m_wanted.clear();
    m_pictures.clear();
    m_index = indexTextures(project.level, textureSearchOf(*project.settings), ignored);
}

void TextureList::show(const Level& level, const TextureFilter& filter) {
    m_uses = texturesInUse(level);
    const QStringList words = filter.search.toLower().split(' ', Qt::SkipEmptyParts);
    std::vector<std::string> shown;
    const auto offer = [&](const std::string& name, std::string_view source) {
        const auto isInName = [text = toQString(name)](const QString& word) { return text.contains(word); };
        if ((filter.source.empty() || source == filter.source) && (!filter.inUseOnly || m_uses.contains(name)) &&
            std::ranges::all_of(words, isInName)) {
            shown.push_back(name);
        }
    };
    for (const ToolTexture& tool : kToolTextures) {
        offer(std::string(tool.name), filter.source);
    }
    for (const auto& [name, count] : m_uses) {
        if (!m_index.entries.contains(name) && toolTextureNamed(name) == nullptr) {
            offer(name, {});
        }
    }
    for (const auto& [name, entry] : m_index.entries) {
        if (toolTextureNamed(name) == nullptr) {
            offer(name, entry.source);
        }
    }
    if (shown != m_shown) {
        beginResetModel();
        m_shown = std::move(shown);
        endResetModel();
    } else if (!m_shown.empty()) {
        Q_EMIT dataChanged(index(0), index(rowCount({}) - 1));
    }
}

QModelIndex TextureList::indexOf(std::string_view name) const {
    return index(static_cast<int>(std::ranges::find(m_shown, lowercase(name)) - m_shown.begin()));
}

int TextureList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

QVariant TextureList::data(const QModelIndex& index, int role) const {
    const std::string& name = m_shown[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return toQString(name);
    case Qt::DecorationRole:
        return iconOf(name);
    case Qt::SizeHintRole:
        return QSize(kPictureSide + 22, kPictureSide + 24);
    case Qt::ForegroundRole:
        return m_uses.contains(name) ? QColor(0xe8b04a) : QVariant();
    case Qt::ToolTipRole:
        return plainTip(describeTexture(name));
    case kPicturedRole:
        return m_pictures.contains(toQString(name));
    default:
        return {};
    }
}

QString TextureList::describeTexture(const std::string& name) const {
    QStringList lines{toQString(name)};
    if (const ToolTexture* tool = toolTextureNamed(name)) {
        lines << tool->help;
    } else if (const auto entry = m_index.entries.find(name); entry != m_index.entries.end()) {
        const Picture* picture = m_pictures.object(lines.front());
        lines << (picture != nullptr ? picture->facts : "Being read") << toQString(entry->second.source);
    } else {
        lines << "In none of the sources";
    }
    if (const auto used = m_uses.find(name); used != m_uses.end()) {
        lines << QString(used->second == 1 ? "On %L1 face" : "On %L1 faces").arg(used->second);
    }
    return lines.join('\n');
}

QIcon TextureList::iconOf(const std::string& name) const {
    if (const Picture* picture = m_pictures.object(toQString(name))) {
        return picture->icon;
    }
    const ToolTexture* tool = toolTextureNamed(name);
    if (tool != nullptr || !m_index.entries.contains(name)) {
        QIcon tile = tool != nullptr ? textureTile(tool->colour, toQString(name)) : textureTile(0x5a2623, "missing");
        m_pictures.insert(toQString(name), new Picture{tile});
        return tile;
    }
    std::erase(m_wanted, name);
    m_wanted.push_back(name);
    if (!std::exchange(m_reading, true)) {
        QTimer::singleShot(0, this, [self = const_cast<TextureList*>(this)] { self->readWanted(); });
    }
    return textureTile(0x2a2d34, {});
}

void TextureList::readWanted() {
    constexpr std::size_t kBatch = 24;
    if (m_job.busy()) {
        return;
    }
    std::map<std::string, TextureEntry> batch;
    for (; !m_wanted.empty() && batch.size() < kBatch; m_wanted.pop_back()) {
        if (!m_pictures.contains(toQString(m_wanted.back()))) {
            batch.insert(*m_index.entries.find(m_wanted.back()));
        }
    }
    m_reading = !batch.empty();
    if (!m_reading) {
        return;
    }
    m_job.start([this, batch, palette = m_index.palette](const Progress&) -> std::function<void()> {
        std::vector<std::tuple<QString, QImage, QString>> read;
        for (const auto& [name, entry] : batch) {
            const Result<Texture> texture = entry.read();
            read.emplace_back(toQString(name), texture ? texturePicture(*texture, name, palette) : QImage(),
                              texture ? QString("%1 × %2").arg(texture->width).arg(texture->height)
                                      : toQString(texture.error().message));
        }
        return [this, read] {
            for (const auto& [name, image, facts] : read) {
                m_pictures.insert(
                    name, new Picture{image.isNull() ? textureTile(0x5a2623, "damaged") : untintedIcon(image), facts});
            }
            if (!m_shown.empty()) {
                Q_EMIT dataChanged(index(0), index(rowCount({}) - 1), {Qt::DecorationRole});
            }
            QTimer::singleShot(0, this, [this] { readWanted(); });
        };
    });
}

} // namespace trichord

#include "editor/render/thumbnail.h"

#include "editor/render/camera.h"

#include <glm/matrix.hpp>

namespace trichord {
namespace {

/// In pixels: twice what is shown, for smooth edges.
constexpr int kThumbnailSide = 128;

double twiceArea(const Vec3& a, const Vec3& b, const Vec3& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

Vec3 texelAt(const RgbaImage& image, const Vec2& uv) {
    const glm::ivec2 at =
        glm::min(glm::ivec2(glm::fract(uv) * Vec2(image.width, image.height)), {image.width - 1, image.height - 1});
    const std::uint8_t* texel = &image.bytes[std::size_t{4} * (at.y * image.width + at.x)];
    return Vec3(texel[0], texel[1], texel[2]) / 255.0;
}

class ThumbnailRaster {
public:
    explicit ThumbnailRaster(const ModelAsset& asset) {
        const Camera camera = Camera::at(Vec3(0), 220, -25);
        m_toPixels =
            glm::transpose(glm::dmat3(camera.right(), -camera.up, camera.forward)) * fitModel(asset, {}, 1).linear;
        Box seen;
        for (const ModelPart& part : asset.parts) {
            for (const ModelVertex& vertex : part.vertices) {
                seen.add(m_toPixels * Vec3(vertex.position));
            }
        }
        const double scale = (kThumbnailSide - 8) / std::max({seen.size().x, seen.size().y, 1e-9});
        m_toPixels *= scale;
        m_offset = kThumbnailSide / 2.0 - seen.centre() * scale;
        image.fill(Qt::transparent);
    }

    void triangle(const ModelPart& part, std::size_t firstIndex, const Vec3& colour) {
        const auto vertex = [&](std::size_t corner) -> const ModelVertex& {
            return part.vertices[part.indices[firstIndex + corner]];
        };
        std::array<Vec3, 3> at{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            at[corner] = m_toPixels * Vec3(vertex(corner).position) + m_offset;
        }
        const double area = twiceArea(at[0], at[1], at[2]);
        if (std::abs(area) < 1e-12) {
            return;
        }
        const Vec3 facing = glm::normalize(glm::cross(at[1] - at[0], at[2] - at[0]));
        const double light = part.glows ? 1 : 0.35 + 0.75 * std::abs(glm::dot(facing, Vec3(0.36, 0.48, 0.8)));
        const Vec3 lit = colour * light * Vec3(vertex(0).color[0], vertex(0).color[1], vertex(0).color[2]);
        const Box box = boundsOf(at);
        for (int y = std::max(0, static_cast<int>(box.min.y)); y <= box.max.y && y < kThumbnailSide; ++y) {
            for (int x = std::max(0, static_cast<int>(box.min.x)); x <= box.max.x && x < kThumbnailSide; ++x) {
                const Vec3 point(x, y, 0);
                const Vec3 share = Vec3(twiceArea(point, at[1], at[2]), twiceArea(at[0], point, at[2]),
                                        twiceArea(at[0], at[1], point)) /
                                   area;
                const double depth = glm::dot(share, Vec3(at[0].z, at[1].z, at[2].z));
                double& nearest = m_depths[y * kThumbnailSide + x];
                if (std::min({share.x, share.y, share.z}) >= 0 && depth < nearest) {
                    nearest = depth;
                    const Vec2 uv =
                        Vec2(vertex(0).uv) * share.x + Vec2(vertex(1).uv) * share.y + Vec2(vertex(2).uv) * share.z;
                    const glm::ivec3 rgb = glm::min(part.texture ? lit * texelAt(*part.texture, uv) : lit, 255.0);
                    image.setPixel(x, y, qRgb(rgb.x, rgb.y, rgb.z));
                }
            }
        }
    }

    QImage image{kThumbnailSide, kThumbnailSide, QImage::Format_ARGB32_Premultiplied};

private:
    glm::dmat3 m_toPixels{1};
    Vec3 m_offset{0};
    std::vector<double> m_depths =
        std::vector<double>(kThumbnailSide * kThumbnailSide, std::numeric_limits<double>::infinity());
};

} // namespace

QImage modelThumbnail(const ModelAsset& asset, const Vec3& rowColour) {
    ThumbnailRaster raster(asset);
    for (const ModelPart& part : asset.parts) {
        for (std::size_t first = 0; first + 2 < part.indices.size(); first += 3) {
            raster.triangle(part, first, part.takesRowColor ? part.color * rowColour : part.color);
        }
    }
    return raster.image;
}

} // namespace trichord

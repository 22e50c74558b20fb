#include "importers/models/raw_model.h"

#include <cstring>

namespace trichord {
namespace {

/// Packs or unpacks, so that one list of members serves both ways.
class ModelPacker {
public:
    ModelPacker() = default;
    explicit ModelPacker(std::string_view input) : m_input(input), m_unpacking(true) {}

    template <typename... Members>
    void operator()(Members&... members) {
        (carry(members), ...);
    }

    [[nodiscard]] bool complete() const { return !m_short && m_input.empty(); }
    [[nodiscard]] std::string output() && { return std::move(m_output); }

private:
    void carry(RawModel& model) {
        (*this)(model.error, model.asset.axes, model.asset.parts, model.embedded, model.companions, model.missing);
    }
    void carry(ModelPart& part) {
        (*this)(part.name, part.material, part.vertices, part.indices, part.color, part.opacity, part.textureName,
                part.cutOut, part.glows);
    }
    void carry(EmbeddedTexture& texture) { (*this)(texture.name, texture.width, texture.bytes); }

    template <typename Member>
    void carry(Member& member) {
        if constexpr (std::is_trivially_copyable_v<Member>) {
            carryBytes(&member, sizeof member);
        } else {
            std::size_t count = member.size();
            carry(count);
            member.resize(m_unpacking ? std::min(count, m_input.size()) : count);
            m_short = m_short || member.size() != count;
            using Element = typename Member::value_type;
            if constexpr (std::is_trivially_copyable_v<Element>) {
                carryBytes(member.data(), member.size() * sizeof(Element));
            } else {
                for (Element& element : member) {
                    carry(element);
                }
            }
        }
    }

    void carryBytes(void* data, std::size_t size) {
        if (size == 0) {
            return;
        }
        if (!m_unpacking) {
            m_output.append(static_cast<const char*>(data), size);
        } else if (size <= m_input.size()) {
            std::memcpy(data, m_input.data(), size);
            m_input.remove_prefix(size);
        } else {
            m_short = true;
        }
    }

    std::string m_output;
    std::string_view m_input;
    bool m_unpacking = false;
    bool m_short = false;
};

} // namespace

std::string packRawModel(RawModel model) {
    ModelPacker packer;
    packer(model);
    return std::move(packer).output();
}

std::optional<RawModel> unpackRawModel(std::string_view bytes) {
    RawModel model;
    ModelPacker packer(bytes);
    packer(model);
    return packer.complete() ? std::optional(std::move(model)) : std::nullopt;
}

} // namespace trichord

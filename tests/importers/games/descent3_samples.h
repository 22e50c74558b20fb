#pragma once

#include "importers/bsp/byte_writer.h"

#include <vector>

// Descent 3's pages and archives, written field by field from the format's description. No reader's code is used, and
// the fields that no row takes hold values that would show if they were taken.
namespace trichord::test {

class PageWriter : public ByteWriter {
public:
    void texts(std::size_t count, const std::string& text = "unused") {
        for (; count > 0; --count) {
            bytes.append(text).push_back('\0');
        }
    }
    void filler(std::size_t count) { bytes.append(count, '\x55'); }
    [[nodiscard]] std::string page(int type) const {
        ByteWriter framed;
        framed.put<std::uint8_t>(type);
        framed.put<std::int32_t>(bytes.size() + 4);
        return framed.bytes + bytes;
    }
};

struct SamplePhysics {
    float mass = 31;
    float drag = 91;
    float thrust = 5401.5F;
    std::uint32_t flags = 0x49;

    void write(PageWriter& out) const {
        out.put<float>(mass, drag, thrust);
        out.put<std::uint32_t>(flags);
        out.put<float>(226, 7100000);
        out.put<std::int32_t>(-1);
        out.put<float>(133, 901, 902, 903, 0.17, 0.9, 0.75, 904, 8001, 0.13);
    }
};

/// With no weapon it has no masks in use. Otherwise it fires gun 0, and then guns 0 and 1.
struct SampleBattery {
    std::string weapon;
    float wait = 0.25F;
    int flags = 0;

    void write(PageWriter& out, bool wide) const {
        out.put<float>(0.5, 1);
        out.filler(16);
        for (int mask = 0; mask < 8; ++mask) {
            out.put<std::uint8_t>(mask == 0 ? 1 : mask == 1 ? 3 : 255);
            out.put<float>(mask == 0 ? wait : 1.5F, 911, 912, 913, 914);
        }
        out.put<std::uint8_t>(weapon.empty() ? 0 : 2);
        out.filler(3);
        out.put<float>(0.85, 300, 915);
        wide ? out.put<std::uint16_t>(flags) : out.put<std::uint8_t>(flags);
        out.filler(1);
    }
    void writeWeapons(PageWriter& out) const {
        out.texts(2, weapon.empty() ? "Laser" : weapon);
        out.texts(6, "Laser");
    }
};

struct SampleShip {
    std::string name = "Pyro-GL";
    int version = 6;
    SamplePhysics physics;
    float missileWait = 0.5F;

    [[nodiscard]] std::string page() const {
        PageWriter out;
        out.put<std::int16_t>(version);
        out.texts(1, name);
        out.texts(6);
        out.put<float>(75, 120);
        physics.write(out);
        out.put<float>(6.7, 1.15);
        out.filler(4);
        for (int slot = 0; slot < 21; ++slot) {
            const SampleBattery battery{slot == 4 || slot == 11 ? "Homing" : "", slot == 11 ? missileWait : 9};
            out.filler(1);
            out.texts(3);
            out.put<std::int32_t>(10);
            battery.write(out, version >= 6);
            out.texts(8, "");
            battery.writeWeapons(out);
        }
        return out.page(6);
    }
};

struct SampleWeapon {
    std::string name = "Homing";
    int version = 8;
    SamplePhysics physics{2, 3, 600, 0x80440};
    float homingFov = 0.4F;
    float playerDamage = 20;
    float genericDamage = 35;
    float blastSize = 25;
    float blastDamage = 12;
    std::uint32_t flags = 0;

    [[nodiscard]] std::string page() const {
        PageWriter out;
        out.put<std::int16_t>(version);
        out.texts(1, name);
        out.texts(3);
        out.filler(9);
        out.put<std::uint32_t>(flags);
        out.texts(1, "");
        out.filler(1);
        out.texts(2);
        out.filler(1);
        out.put<float>(921, 922, homingFov, 2.5, 1.25, 6);
        physics.write(out);
        out.filler(9);
        out.texts(1);
        out.put<float>(923, 924, playerDamage);
        version >= 7 ? out.put<float>(genericDamage) : void();
        out.put<float>(blastSize, 925, blastDamage);
        version >= 7 ? out.put<float>(blastDamage) : void();
        out.put<float>(926, 7);
        out.filler(50 + (version >= 8 ? 4 : 0));
        out.texts(9);
        out.put<float>(927);
        out.texts(1);
        return out.page(2);
    }
};

struct SampleGeneric {
    std::string name = "Gyro";
    int version = 27;
    int kind = 2;
    int hitPoints = 55;
    std::uint32_t aiFlags = 0x201c0;
    SampleBattery battery{"Spark", 0.25F, 8 + 128};
    int deathCount = 2;

    [[nodiscard]] std::string page() const {
        PageWriter out;
        out.put<std::int16_t>(version);
        out.put<std::uint8_t>(kind);
        out.texts(1, name);
        out.texts(3);
        out.filler(12 + (version >= 24 ? 2 : 1) + (kind == 7 && version >= 25 ? 2 : 0));
        out.texts(1 + (version >= 18 ? 1 : 0) + (version >= 19 ? 1 : 0));
        out.put<std::uint8_t>(version % 2);
        out.texts(version % 2, "A description");
        out.texts(1);
        out.put<float>(75, 120);
        SamplePhysics().write(out);
        out.put<float>(4.5);
        out.filler(50);
        out.put<std::uint32_t>(hitPoints, 7, aiFlags);
        out.put<std::uint8_t>(9, 1, 1, 9);
        out.put<float>(0.25, 41, 42, 16000);
        out.filler(4);
        out.put<float>(931, 43, 1.1, 0.6, 1.2, 1.3, 932, 933, 934, 935);
        out.put<float>(941, 942, 943, 0.7, 944, 0.15, 945, 946, 947, 1.4, 948, 949, 0.35);
        version >= 16 ? out.put<float>(9) : void();
        out.filler(version >= 17 ? 12 : 0);
        for (int drop = 0; drop < 2; ++drop) {
            out.filler(7);
            out.texts(1);
        }
        out.filler(120 * (version >= 20 ? 8 : 6));
        for (int index = 0; index < 21; ++index) {
            (index == 1 ? battery : SampleBattery()).write(out, version >= 15);
        }
        for (int index = 0; index < 21; ++index) {
            (index == 1 ? battery : SampleBattery()).writeWeapons(out);
        }
        out.texts(version >= 26 ? 7 : 8);
        out.texts(168 + 120, "");
        out.filler(version >= 21 ? 4 : 0);
        if (version >= 22) {
            out.put<std::int16_t>(deathCount);
            out.filler(26);
        }
        return out.page(10);
    }
};

inline std::string sampleSoundPage() {
    PageWriter out;
    out.put<std::int16_t>(1);
    out.texts(3);
    return out.page(7);
}

inline std::string sampleTableFile() {
    return sampleSoundPage() + SampleShip().page() + SampleWeapon().page() + SampleWeapon{"Spark"}.page() +
           SampleGeneric().page() + SampleGeneric{"Shield", 27, 7}.page();
}

inline std::string sampleHog(const std::vector<std::pair<std::string, std::string>>& entries) {
    ByteWriter out{"HOG2"};
    out.put<std::uint32_t>(entries.size(), 68 + 48 * entries.size());
    out.bytes.resize(68, '\xff');
    for (auto [name, bytes] : entries) {
        name.resize(36);
        out.bytes += name;
        out.put<std::uint32_t>(0, bytes.size(), 123456);
    }
    for (const auto& [name, bytes] : entries) {
        out.bytes += bytes;
    }
    return out.bytes;
}

} // namespace trichord::test

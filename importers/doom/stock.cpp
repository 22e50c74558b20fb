#include "importers/doom/stock.h"

#include "core/base/text.h"
#include "importers/doom/stock_data.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace trichord::doom {
namespace {

constexpr int kInvisibleSprite = 138;
constexpr int kNumberedSpares = 100;

struct Stock {
    std::vector<std::string> sprites;
    std::vector<PatchFrame> frames;
    std::vector<PatchThing> things;
    /// In lower case.
    std::map<std::string, int> thingNames;
    std::map<std::string, int> frameNames;
};

std::vector<std::string> wordsOf(std::string_view text) {
    std::istringstream stream{std::string(text)};
    std::vector<std::string> words;
    for (std::string word; stream >> word;) {
        words.push_back(word);
    }
    return words;
}

void readFrames(Stock& stock) {
    int sprite = 0;
    for (const std::string& word : wordsOf(kStockFrames)) {
        if (word.ends_with(':')) {
            sprite = static_cast<int>(std::ranges::find(stock.sprites, word.substr(0, 4)) - stock.sprites.begin());
            continue;
        }
        const std::size_t letter = word.starts_with('*') ? 1 : 0;
        const std::size_t action = word.find('=');
        const std::size_t next = word.find('>');
        stock.frames.push_back({.sprite = sprite,
                                .subnumber = word[letter] - 'A' + (letter == 1 ? kFullbright : 0),
                                .duration = std::stoi(word.substr(letter + 1)),
                                .next = next != std::string::npos ? std::stoi(word.substr(next + 1))
                                                                  : static_cast<int>(stock.frames.size()) + 1,
                                .action = action != std::string::npos ? word.substr(0, next).substr(action + 1) : ""});
    }
}

void readFrameNames(Stock& stock) {
    int number = 0;
    for (const std::string& word : wordsOf(lowercase(kStockFrameNames))) {
        const std::size_t dash = word.find('-');
        if (dash == std::string::npos) {
            stock.frameNames["s_" + word] = number++;
            continue;
        }
        const std::size_t digits = word.find_last_not_of("0123456789", dash - 1) + 1;
        for (int index = std::stoi(word.substr(digits)); index <= std::stoi(word.substr(dash + 1)); ++index) {
            stock.frameNames[fmt::format("s_{}{}", word.substr(0, digits), index)] = number++;
        }
    }
    stock.frameNames["lightdone"] = stock.frameNames["s_lightdone"];
    stock.frameNames["s_free_start"] = kFirstSpareFrame;
    stock.frameNames["s_free_end"] = kLastSpareFrame;
}

void readThings(Stock& stock) {
    constexpr std::array kLabels = {"spawn", "see", "pain", "melee", "missile", "death", "xdeath", "raise"};
    constexpr std::size_t kFirstLabel = 8;
    std::istringstream lines(lowercase(trimmed(kStockThings)));
    for (std::string line; std::getline(lines, line);) {
        const std::vector<std::string> words = wordsOf(line);
        PatchThing& thing = stock.things.emplace_back();
        for (const std::string& name : {"mt_" + words[0], "mtf_" + words[1], words[2]}) {
            stock.thingNames[name] = static_cast<int>(stock.things.size());
        }
        thing.bits = static_cast<std::uint32_t>(std::stoul(words[7], nullptr, 16));
        thing.speed = std::stoi(words[3]) << (thing.isMissile() ? 16 : 0);
        thing.radius = std::stoi(words[4]) << 16;
        thing.height = std::stoi(words[5]) << 16;
        thing.damage = std::stoi(words[6]);
        for (std::size_t at = kFirstLabel; at < words.size(); ++at) {
            thing.labels[kLabels.at(at - kFirstLabel)] = std::stoi(words[at]);
        }
    }
    stock.thingNames["mt_null"] = 0;
}

const Stock& stock() {
    static const Stock kStock = [] {
        Stock read{wordsOf(kStockSprites)};
        for (int spare = 0; spare < kNumberedSpares; ++spare) {
            read.sprites.push_back(fmt::format("SP{:02}", spare));
            read.thingNames[fmt::format("mt_extra{:02}", spare)] = kFirstSpareThing + spare;
            read.thingNames[fmt::format("mtf_extra{:02}", spare)] = kFirstSpareThing + spare;
        }
        readFrames(read);
        readFrameNames(read);
        readThings(read);
        return read;
    }();
    return kStock;
}

std::optional<int> numberIn(const std::map<std::string, int>& names, std::string_view name) {
    const auto found = names.find(lowercase(name));
    return found != names.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace

PatchThing stockThing(int number) {
    return number >= 1 && number <= std::ssize(stock().things) ? stock().things[number - 1] : PatchThing();
}

PatchFrame stockFrame(int number) {
    return number >= 0 && number < std::ssize(stock().frames) ? stock().frames[number]
                                                              : PatchFrame{.sprite = kInvisibleSprite, .next = number};
}

std::span<const std::string> stockSprites() {
    return stock().sprites;
}

std::optional<int> stockThingNamed(std::string_view name) {
    return numberIn(stock().thingNames, name);
}

std::optional<int> stockFrameNamed(std::string_view name) {
    return numberIn(stock().frameNames, name);
}

std::string stockMissileName(int number) {
    static const std::map<int, std::string> kNames = {
        {kRevenantMissile, "Revenant Missile"},
        {10, "Mancubus Fireball"},
        {17, "Baron Fireball"},
        {32, "Imp Fireball"},
        {33, "Cacodemon Fireball"},
        {34, "Doom Rocket"},
        {35, "Doom Plasma"},
        {36, "BFG Ball"},
        {37, "Arachnotron Plasma"},
    };
    const auto found = kNames.find(number);
    return found != kNames.end() ? found->second : "";
}

bool isThingFlag(std::string_view name) {
    static const std::vector<std::string> kFlags = wordsOf(
        "special solid shootable nosector noblockmap ambush justhit justattacked spawnceiling nogravity dropoff "
        "pickup noclip slide float teleport missile dropped shadow noblood corpse infloat countkill countitem "
        "skullfly notdmatch notdeathmatch translation translation1 translation2 unused1 unused2 unused3 unused4 "
        "touchy bounces friend translucent lograv shortmrange dmgignored noradiusdmg forceradiusdmg highermprob "
        "rangehalf nothreshold longmelee boss map07boss1 map07boss2 e1m8boss e2m8boss e3m8boss e4m6boss e4m8boss "
        "rip fullvolsounds norespawn specialstayssingle specialstayscoop specialstaysdm");
    return std::ranges::count(kFlags, lowercase(name)) > 0;
}

std::uint32_t thingBitNamed(std::string_view name) {
    static const std::map<std::string, int> kBits = {
        {"missile", kMissileBit}, {"nogravity", kNoGravityBit}, {"bounces", kBouncesBit}, {"unused3", kBouncesBit}};
    return static_cast<std::uint32_t>(numberIn(kBits, name).value_or(0));
}

std::uint32_t mbf21BitNamed(std::string_view name) {
    return equalsIgnoringCase(name, "rip") ? kRipBit : 0;
}

} // namespace trichord::doom

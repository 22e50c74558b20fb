#include "importers/doom/patch.h"

#include "core/base/text.h"
#include "importers/doom/stock.h"
#include "importers/text/encoding.h"

#include <algorithm>

namespace trichord::doom {

bool PatchFrame::calls(std::string_view name) const {
    return equalsIgnoringCase(action, name);
}

bool PatchFrame::sameAs(const PatchFrame& other) const {
    return sprite == other.sprite && subnumber == other.subnumber && duration == other.duration && next == other.next &&
           calls(other.action) && args == other.args;
}

int PatchThing::frameAt(std::string_view label) const {
    const auto found = labels.find(label);
    return found != labels.end() ? found->second : 0;
}

PatchThing Patch::thing(int number) const {
    const auto found = things.find(number);
    return found != things.end() ? found->second : stockThing(number);
}

PatchFrame Patch::frame(int number) const {
    const auto found = frames.find(number);
    return found != frames.end() ? found->second : stockFrame(number);
}

PatchThing& Patch::editThing(int number) {
    return things.contains(number) ? things[number] : things[number] = stockThing(number);
}

PatchFrame& Patch::editFrame(int number) {
    return frames.contains(number) ? frames[number] : frames[number] = stockFrame(number);
}

std::string Patch::spriteName(int sprite) const {
    if (const auto found = spriteNames.find(sprite); found != spriteNames.end()) {
        return found->second;
    }
    return sprite >= 0 && sprite < std::ssize(stockSprites()) ? stockSprites()[sprite] : std::to_string(sprite);
}

int Patch::spriteNumber(std::string_view name) {
    const auto isNamed = [&](const std::string& each) { return equalsIgnoringCase(each, name); };
    for (const auto& [number, each] : spriteNames) {
        if (isNamed(each)) {
            return number;
        }
    }
    const std::span<const std::string> stock = stockSprites();
    if (const auto found = std::ranges::find_if(stock, isNamed); found != stock.end()) {
        return static_cast<int>(found - stock.begin());
    }
    if (!name.empty() && name.size() < 10 && name.find_first_not_of("0123456789") == std::string_view::npos) {
        return std::stoi(std::string(name));
    }
    const int number =
        std::max(static_cast<int>(stock.size()), spriteNames.empty() ? 0 : spriteNames.rbegin()->first + 1);
    spriteNames[number] = name;
    return number;
}

std::vector<PatchChange> changesBetween(const Patch& before, const Patch& after) {
    std::vector<PatchChange> changes;
    EntryKey key;
    const auto compare = [&](std::string_view name, std::optional<int> was, std::optional<int> is) {
        if (is && was != is) {
            changes.push_back({{key.kind, key.number, name}, *is});
        }
    };
    for (const auto& [number, is] : after.things) {
        const PatchThing was = before.thing(number);
        key = {EntryKind::Thing, number};
        compare("Initial frame", was.frameAt("spawn"), is.frameAt("spawn"));
        compare("Death frame", was.frameAt("death"), is.frameAt("death"));
        compare("Speed", was.speed, is.speed);
        compare("Width", was.radius, is.radius);
        compare("Height", was.height, is.height);
        compare("Missile damage", was.damage, is.damage);
        compare("Bits", static_cast<int>(was.bits), static_cast<int>(is.bits));
    }
    for (const auto& [number, is] : after.frames) {
        const PatchFrame was = before.frame(number);
        key = {EntryKind::Frame, number};
        compare("Sprite number", was.sprite, is.sprite);
        compare("Sprite subnumber", was.subnumber, is.subnumber);
        compare("Duration", was.duration, is.duration);
        compare("Next frame", was.next, is.next);
        for (std::size_t arg = 0; arg < kArgKeys.size(); ++arg) {
            compare(kArgKeys[arg], was.args[arg], is.args[arg]);
        }
        compare(kActionKey, 0, was.calls(is.action) ? 0 : 1);
    }
    return changes;
}

std::string withEdits(std::string_view text, std::vector<TextEdit> edits) {
    std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) { return edit.span.begin; });
    std::string result;
    std::size_t at = 0;
    for (const TextEdit& edit : edits) {
        if (edit.span.begin >= at) {
            result.append(text.substr(at, edit.span.begin - at)).append(edit.text);
            at = edit.span.end;
        }
    }
    return result.append(text.substr(at));
}

std::string withAppended(std::string text, std::string_view addition) {
    if (addition.empty()) {
        return text;
    }
    const std::string lineEnd(lineEndOf(text));
    while (!text.ends_with(lineEnd + lineEnd)) {
        text += lineEnd;
    }
    for (const char each : addition) {
        text += each == '\n' ? lineEnd : std::string(1, each);
    }
    return text;
}

} // namespace trichord::doom

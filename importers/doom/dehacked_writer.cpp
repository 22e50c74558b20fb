#include "importers/doom/dehacked_writer.h"

#include "importers/doom/stock.h"
#include "importers/text/encoding.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord::doom {
namespace {

std::string headingOf(const EntryKey& key, const Patch& patch) {
    if (key.kind == EntryKind::Frame) {
        return fmt::format("Frame {}\n", key.number);
    }
    const PatchThing thing = patch.thing(key.number);
    const std::string name = plainName(thing.name.empty() ? stockMissileName(key.number) : thing.name);
    return name.empty() ? fmt::format("Thing {}\n", key.number) : fmt::format("Thing {} ({})\n", key.number, name);
}

} // namespace

std::string rewriteDehacked(std::string_view text, const Patch& before, const Patch& after) {
    std::vector<TextEdit> edits;
    std::map<EntryKey, std::string> blocks;
    std::string pointers;
    for (const auto& [key, number] : changesBetween(before, after)) {
        std::string value = std::to_string(number);
        if (key.name == kActionKey) {
            const std::string action = after.frame(key.number).action;
            value = action.empty() ? "NULL" : action;
        }
        const EntryKey block{key.kind, key.number};
        if (const auto span = before.spans.find(key); span != before.spans.end()) {
            edits.push_back({span->second, value});
        } else if (key.name == kActionKey) {
            pointers += fmt::format("FRAME {} = {}\n", key.number, value);
        } else if (const auto end = before.spans.find(block); end != before.spans.end()) {
            edits.push_back({end->second, fmt::format("{}{} = {}", lineEndOf(text), key.name, value)});
        } else {
            blocks.try_emplace(block, headingOf(key, after)).first->second += fmt::format("{} = {}\n", key.name, value);
        }
    }
    std::string sprites;
    for (const auto& [number, name] : after.spriteNames) {
        sprites += before.spriteNames.contains(number) ? "" : fmt::format("{} = {}\n", number, name);
    }
    std::string result = withEdits(text, std::move(edits));
    for (const auto& [key, block] : blocks) {
        result = withAppended(std::move(result), block);
    }
    result = withAppended(std::move(result), pointers.empty() ? "" : "[CODEPTR]\n" + pointers);
    return withAppended(std::move(result), sprites.empty() ? "" : "[SPRITES]\n" + sprites);
}

std::string dehackedHeaderFor(const Patch& patch) {
    return fmt::format("Patch File for DeHackEd v3.0\nDoom version = {}\nPatch format = 6\n",
                       needsDsdhacked(patch) ? 2021 : 21);
}

bool needsDsdhacked(const Patch& patch) {
    const auto exceeds = [](const auto& entries, int firstSpare, int lastSpare) {
        return !entries.empty() &&
               (entries.rbegin()->first > lastSpare || -entries.begin()->first > lastSpare - firstSpare);
    };
    return exceeds(patch.things, kFirstSpareThing, kLastSpareThing) ||
           exceeds(patch.frames, kFirstSpareFrame, kLastSpareFrame) ||
           exceeds(patch.spriteNames, 0, static_cast<int>(stockSprites().size()) - 1);
}

std::string plainName(std::string_view name) {
    std::string plain;
    std::ranges::copy_if(name.substr(0, kLongestPatchName / 2), std::back_inserter(plain),
                         [](char each) { return each >= ' ' && each <= '~' && each != '"' && each != '\\'; });
    return plain;
}

} // namespace trichord::doom

#include "importers/doom/decohack_states.h"

#include "core/base/text.h"
#include "importers/doom/missiles.h"
#include "importers/doom/stock.h"

#include <fmt/core.h>

namespace trichord::doom {
namespace {

using Kind = DecohackToken::Kind;

/// Doom's letters run from A to ].
constexpr int kSpriteLetters = 29;
constexpr std::size_t kMostSprites = 5000;

bool isAction(const DecohackToken& token) {
    return token.kind == Kind::Word && equalsIgnoringCase(token.text.substr(0, 2), "a_");
}

} // namespace

std::optional<int> DecohackStates::thingNamed(const DecohackToken& token) const {
    if (token.kind == Kind::Number) {
        const double number = parseNumber(token.text).value_or(-1);
        return number >= 0 && number <= kHighestPatchNumber ? std::optional(static_cast<int>(number)) : std::nullopt;
    }
    const auto alias = thingAliases.find(lowercase(token.name()));
    return alias != thingAliases.end() ? alias->second : stockThingNamed(token.name());
}

int DecohackStates::takeThing() {
    const std::optional<int> number = thingNamed(m_cursor.peek());
    if (!number) {
        m_cursor.refuseUnexpected("a thing's number, or a name that has been declared");
    }
    m_cursor.take();
    return number.value_or(0);
}

DecohackStates::Target DecohackStates::takeTarget() {
    if (m_cursor.peek().kind == Kind::Number) {
        const DecohackToken& token = m_cursor.peek();
        const int number = m_cursor.takeInteger("a state").value;
        if (number < 0 || number > kHighestPatchNumber) {
            m_cursor.refuse(fmt::format("states are numbered from 0 to {}", kHighestPatchNumber), token);
        }
        return {number};
    }
    if (m_cursor.accept("weapon")) {
        // Weapons are not read, and no missile flies through their frames.
        m_cursor.take();
        m_cursor.takeName("a label");
        return {};
    }
    if (m_cursor.accept("thing")) {
        const PatchThing other = m_patch.thing(takeThing());
        m_cursor.spend(other.labels.size());
        const DecohackToken& label = m_cursor.peek();
        m_cursor.takeName("a label");
        return {resolve({0, &label}, &other)};
    }
    const DecohackToken& name = m_cursor.peek();
    m_cursor.takeName("a label or a state's number");
    return {0, &name};
}

int DecohackStates::resolve(const Target& target, const PatchThing* owner) {
    if (target.name == nullptr) {
        return target.number;
    }
    const std::string name = lowercase(target.name->name());
    if (owner != nullptr && owner->labels.contains(name)) {
        return owner->frameAt(name);
    }
    if (const auto found = m_autoStates.find(name); found != m_autoStates.end()) {
        return found->second;
    }
    const std::optional<int> stock = stockFrameNamed(name);
    if (!stock) {
        m_cursor.refuse(fmt::format("there is no label or state named {}", target.name->name()), *target.name);
    }
    return stock.value_or(0);
}

int DecohackStates::takeFrame(const PatchThing* owner) {
    return resolve(takeTarget(), owner);
}

void DecohackStates::resolveLinks(const PatchThing* owner) {
    for (const Link& link : std::exchange(m_links, {})) {
        *link.slot = resolve(link.target, owner);
    }
}

int DecohackStates::newFrame() {
    if (m_patch.frames.size() >= kMostPatchFrames) {
        m_cursor.refuse(fmt::format("a patch may have at most {} frames", kMostPatchFrames), m_cursor.peek());
    }
    return --m_lastFrame;
}

void DecohackStates::noteSpan(int number, std::string_view key, const std::optional<TextSpan>& span) {
    if (span) {
        m_patch.spans[{EntryKind::Frame, number, key}] = *span;
    } else {
        m_patch.spans.erase({EntryKind::Frame, number, key});
    }
}

int DecohackStates::takeSprite() {
    const DecohackToken& token = m_cursor.peek();
    if (token.name().size() != 4 || token.kind == Kind::Symbol) {
        m_cursor.refuseUnexpected("a sprite's name of four letters");
    } else if (m_sprites.size() > kMostSprites) {
        m_cursor.refuse(fmt::format("a patch may name at most {} sprites", kMostSprites), token);
    }
    const auto [known, isNew] = m_sprites.try_emplace(lowercase(m_cursor.take().name()));
    return isNew ? known->second = m_patch.spriteNumber(token.name()) : known->second;
}

int DecohackStates::letterOf(char letter, const DecohackToken& at) {
    const int index = letter >= 'a' ? letter - 'a' : letter - 'A';
    if (index < 0 || index >= kSpriteLetters) {
        m_cursor.refuse(fmt::format("\"{}\" should be a sprite's frames, each a letter", at.name().substr(0, 40)), at);
    }
    return index;
}

bool DecohackStates::readModifier(int& subnumber) {
    if (m_cursor.peek(1).is(":")) {
        return false;
    }
    if (m_cursor.peek().is("bright") || m_cursor.peek().is("notbright")) {
        subnumber = (subnumber & ~kFullbright) | (m_cursor.take().is("bright") ? kFullbright : 0);
        return true;
    }
    if (m_cursor.peek(1).is("(") && (m_cursor.accept("offset") || m_cursor.accept("tranmap"))) {
        m_cursor.skipBrackets();
        return true;
    }
    return m_cursor.accept("fast") || m_cursor.accept("notfast");
}

void DecohackStates::readArgument(int number, std::size_t index) {
    PatchFrame& frame = m_patch.editFrame(number);
    const DoomAction action = actionOf(frame);
    const std::string what = fmt::format("argument {} of A_{}", index + 1, frame.action);
    if (action != DoomAction::None && index >= argumentCountOf(action)) {
        m_cursor.refuse(fmt::format("A_{} takes {} arguments", frame.action, argumentCountOf(action)), m_cursor.peek());
    } else if (action == DoomAction::JumpIfTracerInSight && index == 0) {
        m_links.push_back({&frame.args[0].emplace(), takeTarget()});
    } else if (action != DoomAction::None || (frame.calls("RadiusDamage") && index < 2)) {
        const DecohackCursor::Number read =
            isAngleArgument(action, index) ? m_cursor.takeFixed(what, 360) : m_cursor.takeInteger(what);
        frame.args[index] = read.value;
        noteSpan(number, kArgKeys[index], read.span);
    } else {
        // Of other actions' arguments, only the thing that one fires matters.
        frame.args[0] = index == 0 ? thingNamed(m_cursor.peek(m_cursor.peek().is("thing") ? 1 : 0)) : frame.args[0];
        while (!m_cursor.done() && !m_cursor.peek().is(",") && !m_cursor.peek().is(")") && !m_cursor.peek().is("}")) {
            m_cursor.peek().is("(") ? m_cursor.skipBrackets() : void(m_cursor.take());
        }
    }
}

void DecohackStates::readAction(int number) {
    PatchFrame& frame = m_patch.editFrame(number);
    const std::size_t begin = m_cursor.position();
    if (!isAction(m_cursor.peek())) {
        m_cursor.refuseUnexpected("an action, whose name begins with A_");
        return;
    }
    frame.action = m_cursor.take().text.substr(2);
    frame.action = frame.calls("null") ? "" : frame.action;
    frame.args = {};
    noteSpan(number, kArgKeys[0], std::nullopt);
    noteSpan(number, kArgKeys[1], std::nullopt);
    if (m_cursor.accept("(") && !m_cursor.accept(")")) {
        std::size_t index = 0;
        do {
            readArgument(number, index++);
        } while (m_cursor.accept(","));
        m_cursor.expect(")");
    }
    frame.call = m_cursor.textSince(begin);
    if (frame.call.size() > kLongestPatchName) {
        m_cursor.refuse(fmt::format("an action may have at most {} characters", kLongestPatchName), m_cursor.peek());
    }
}

std::vector<int> DecohackStates::readLine(int first) {
    PatchFrame look{.place = m_cursor.peek().place()};
    look.sprite = takeSprite();
    const DecohackToken& letters = m_cursor.peek();
    m_cursor.takeName("a sprite's frames, each a letter");
    const DecohackCursor::Number duration = m_cursor.takeInteger("the duration");
    while (readModifier(look.subnumber)) {
    }
    const std::size_t actions = m_cursor.position();
    std::vector<int> numbers;
    const auto add = [&](char letter) {
        const int number = numbers.empty() && first != 0 ? first : newFrame();
        PatchFrame& frame = m_patch.editFrame(number);
        const int next = frame.next;
        frame = look;
        frame.subnumber += letterOf(letter, letters);
        frame.duration = 0;
        frame.next = number > 0 ? next : 0;
        if (!numbers.empty()) {
            m_patch.editFrame(numbers.back()).next = number;
        }
        m_cursor.spend(1);
        return numbers.emplace_back(number);
    };
    for (const char letter : letters.name()) {
        if (m_cursor.fault()) {
            break;
        }
        m_cursor.rewind(actions);
        add(letter);
        if (isAction(m_cursor.peek())) {
            readAction(numbers.back());
        } else if (m_cursor.accept("{")) {
            for (bool isFirst = true; m_cursor.inBlock(); isFirst = false) {
                readAction(isFirst ? numbers.back() : add(letter));
            }
        }
        m_patch.editFrame(numbers.back()).duration = duration.value;
        noteSpan(numbers.back(), "Duration", duration.span);
    }
    if (numbers.empty()) {
        m_cursor.refuse("a sprite needs at least one frame letter", letters);
    }
    return numbers;
}

int DecohackStates::readSequence(PatchThing* owner, int first) {
    m_cursor.expect("{");
    // What leads to the next frame that is written: labels, and the frame before it.
    std::vector<int*> waiting;
    bool labelled = true;
    int start = 0;
    int loopStart = 0;
    int last = 0;
    while (m_cursor.inBlock()) {
        if (owner != nullptr && m_cursor.peek(1).is(":")) {
            waiting.push_back(&owner->labels[m_cursor.takeName("a label")]);
            labelled = true;
            m_cursor.take();
            continue;
        }
        const DecohackToken& word = m_cursor.peek();
        if (word.is("goto") || word.is("stop") || word.is("wait") || word.is("loop")) {
            m_cursor.take();
            const Target target = word.is("goto") ? takeTarget()
                                                  : Target{word.is("stop")   ? 0
                                                           : word.is("wait") ? last
                                                                             : loopStart};
            for (int* slot : std::exchange(waiting, {})) {
                // A label that only leads elsewhere is settled first, since frames may lead to it.
                m_links.insert(labelled ? m_links.begin() : m_links.end(), {slot, target});
                m_cursor.spend(labelled ? m_links.size() / 64 : 0);
            }
            continue;
        }
        const std::vector<int> line = readLine(start == 0 ? first : 0);
        if (line.empty()) {
            break;
        }
        for (int* slot : waiting) {
            *slot = line.front();
        }
        start = start == 0 ? line.front() : start;
        loopStart = std::exchange(labelled, false) ? line.front() : loopStart;
        last = line.back();
        waiting = {&m_patch.editFrame(last).next};
    }
    return start;
}

void DecohackStates::readThingStates(PatchThing& thing) {
    readSequence(&thing, 0);
    resolveLinks(&thing);
}

void DecohackStates::readFill(int number) {
    readSequence(nullptr, number);
    resolveLinks(nullptr);
}

void DecohackStates::readAutoState(const std::string& name) {
    m_autoStates[name] = readSequence(nullptr, 0);
    resolveLinks(nullptr);
}

bool DecohackStates::readStateProperty(int number) {
    PatchFrame& frame = m_patch.editFrame(number);
    if (m_cursor.accept("goto") || m_cursor.accept("nextstate")) {
        frame.next = takeFrame(nullptr);
    } else if (m_cursor.peek().is("stop") || m_cursor.peek().is("wait") || m_cursor.peek().is("loop")) {
        frame.next = m_cursor.take().is("stop") ? 0 : number;
    } else if (m_cursor.accept("spritename")) {
        frame.sprite = takeSprite();
    } else if (m_cursor.accept("frame")) {
        const DecohackToken& letter = m_cursor.peek();
        const std::string name = m_cursor.takeName("a frame's letter");
        frame.subnumber = (frame.subnumber & kFullbright) + letterOf(name.size() == 1 ? name[0] : ' ', letter);
    } else if (m_cursor.accept("duration")) {
        const DecohackCursor::Number duration = m_cursor.takeInteger("the duration");
        frame.duration = duration.value;
        noteSpan(number, "Duration", duration.span);
    } else if (m_cursor.accept("pointer")) {
        frame.action.clear();
        frame.args = {};
        if (!m_cursor.accept("null")) {
            readAction(number);
        }
    } else if (m_cursor.accept("force")) {
        m_cursor.expect("output");
    } else {
        return readModifier(frame.subnumber);
    }
    return true;
}

void DecohackStates::readState(int number) {
    m_patch.editFrame(number).place = m_cursor.peek().place();
    m_cursor.expect("{");
    // Several actions make several frames, and what follows them is about the last.
    for (int last = number; m_cursor.inBlock(); resolveLinks(nullptr)) {
        if (!readStateProperty(last)) {
            const int next = m_patch.frame(last).next;
            const std::vector<int> line = readLine(last);
            last = line.empty() ? last : line.back();
            m_patch.editFrame(last).next = next;
        }
    }
}

} // namespace trichord::doom

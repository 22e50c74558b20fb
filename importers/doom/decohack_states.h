#pragma once

#include "importers/doom/decohack_cursor.h"

namespace trichord::doom {

/// Reads DECOHack's state syntax into a patch's frames, and knows the names that things and frames have been given.
class DecohackStates {
public:
    DecohackStates(DecohackCursor& cursor, Patch& patch) : m_cursor(cursor), m_patch(patch) {}

    /// In lower case.
    std::map<std::string, int> thingAliases;

    [[nodiscard]] std::optional<int> thingNamed(const DecohackToken& token) const;
    int takeThing();
    /// A number, a name or "thing X label". `owner` has the labels that a bare name may mean, and may be null.
    int takeFrame(const PatchThing* owner);
    /// A number for a frame that DECOHack would place.
    int newFrame();

    /// Each reads a block, from its opening brace.
    void readThingStates(PatchThing& thing);
    void readState(int number);
    void readFill(int number);
    void readAutoState(const std::string& name);

private:
    /// A frame's number, or a name that is looked up once the block is over, since it may be a later label.
    struct Target {
        int number = 0;
        const DecohackToken* name = nullptr;
    };
    struct Link {
        int* slot;
        Target target;
    };

    Target takeTarget();
    int resolve(const Target& target, const PatchThing* owner);
    void resolveLinks(const PatchThing* owner);
    /// Returns the first frame, which is `first` unless that is 0.
    int readSequence(PatchThing* owner, int first);
    std::vector<int> readLine(int first);
    bool readModifier(int& subnumber);
    void readAction(int number);
    void readArgument(int number, std::size_t index);
    bool readStateProperty(int number);
    int takeSprite();
    int letterOf(char letter, const DecohackToken& at);
    void noteSpan(int number, std::string_view key, const std::optional<TextSpan>& span);

    DecohackCursor& m_cursor;
    Patch& m_patch;
    std::map<std::string, int> m_autoStates;
    std::map<std::string, int> m_sprites;
    std::vector<Link> m_links;
    int m_lastFrame = 0;
};

} // namespace trichord::doom

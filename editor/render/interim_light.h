#pragma once

#include "core/compile/light/lighting.h"

// What the viewport shows between an edit and the end of its lighting, so that the picture does not flash.
namespace trichord {

/// An earlier build's light on a newer build's faces. A face that did not change keeps its lightmap, and any other
/// takes the light of the old faces nearest to it.
[[nodiscard]] Lighting carryLighting(const CompiledLevel& from, const Lighting& lighting, const CompiledLevel& to);

/// Adds to a draft the difference that finishing an earlier draft made, such as bounce. All three light the same
/// faces. Where the draft has not changed, the result is the earlier finished light.
[[nodiscard]] Lighting refineDraft(Lighting draft, const Lighting& earlierDraft, const Lighting& earlierFinished);

} // namespace trichord

#pragma once

#include "core/sim/world.h"

namespace trichord {

/// What the three fear tests go by.
struct FearInputs {
    double lifePreservation = 0;
    double hitPoints = 0;
    FearRecord now;
    FearRecord then;
    bool dodged = false;

    /// The share of its shields then that it has lost since; 0 if it had none.
    [[nodiscard]] double loss() const { return then.shields > 0 ? (then.shields - now.shields) / then.shields : 0; }
    [[nodiscard]] double bearableLoss() const { return 0.25 * (1 - lifePreservation); }
    /// Whether a test, from 1 to 3, needs only its roll to pass. The third has none.
    [[nodiscard]] bool primes(int test) const;
};

/// How many checks ago "then" is.
[[nodiscard]] std::size_t fearLookBack(double lifePreservation);
[[nodiscard]] double fleeSeconds(double lifePreservation);

/// Half the side of the box in which a robot counts friends and enemies, in level units.
[[nodiscard]] double companyReach(const World& world);
/// Its shields, and the ships and thinking robots near it.
[[nodiscard]] FearRecord takeFearRecord(const World& world, const Actor& robot);
/// What a check would go by if it came now.
[[nodiscard]] FearInputs fearInputsOf(const World& world, const Actor& robot);

/// Fills a new robot's memory, and frightens it if it is to start so.
void beginFear(World& world, Actor& robot);
/// Ends a flight that is over, and runs the check if it is due.
void checkFear(World& world, Actor& robot);

} // namespace trichord

#pragma once

// Every geometric tolerance, in level units unless it says otherwise.
//
// Noise in a map is removed once, when planes are snapped. From then on the arithmetic is nearly exact, and the
// wide gap between `kOnPlane` and `kPlaneSnap` keeps two different planes from being ambiguously close.
namespace trichord::tolerance {

/// A point this close to a plane lies on it. Rounding at the largest coordinates is some 1e-9.
constexpr double kOnPlane = 1e-5;

/// A face moves onto an existing plane, or onto the grid, if none of its corners then moves further than this.
/// Editors that keep coordinates as floats leave errors of up to 1e-3.
constexpr double kPlaneSnap = 0.002;
/// The largest change, in each component of a unit normal, that snapping may make.
constexpr double kNormalSnap = 5e-4;

/// An opening narrower than this does not make a level leak. Published levels have holes of up to 0.2.
constexpr double kHairlineGap = 0.24;

/// Face corners closer than this become one vertex. A float near 16,384 resolves 0.002.
constexpr double kWeld = 0.004;
/// A vertex this close to an edge joins it. Welding may have moved both.
constexpr double kOnEdge = 2.5 * kWeld;

/// A clip hull omits a bevel that would shave less than this. Engines keep movers 1/32 from walls anyway.
constexpr double kShallowBevel = 1.0 / 16;

/// A line of sight that clears an edge by less than this is blocked, so that walls in line with one another hide.
constexpr double kGrazingSight = 0.02;
/// Sight is traced in single precision, so in a huge level that margin grows to this share of the level's size.
constexpr double kSightNoise = 1e-6;

/// In texels: how far an engine's single-precision texture coordinates may stray from ours.
constexpr double kTexelRounding = 0.05;

/// After an edit, a number this close to a whole one becomes it, so that repeated edits do not drift.
constexpr double kEditNoise = 1e-7;
/// No edit may leave a brush thinner than this, or the compiler's welding could flatten it.
constexpr double kThinnestBrush = 0.02;

/// No brush may reach this far from the origin.
constexpr double kWorldLimit = 1 << 20;

} // namespace trichord::tolerance

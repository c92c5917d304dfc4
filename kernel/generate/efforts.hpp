// How hard the generator tries. src/lampline/generate/efforts.py has the limits on a whole search.
//
// An effort is a count of work, in units of some ten nanoseconds. A patience is a number of idle rounds.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lampline::generate {

// Laying out a Light Up's blocks.

// A look gets this many layouts, so that those which seldom hit the level are not crowded out.
constexpr int kLayoutsPerLook = 6;
// A way round a new block is looked for among this many white cells.
constexpr size_t kLongestDetour = 300;
// To find a block that can move.
constexpr int kTriesForBlock = 80;

// Planting its bulbs.

// Mending starts afresh after this many rounds without progress. Each failure makes it more patient.
constexpr int kLeastMendingPatience = 16;
constexpr int kMostMendingPatience = 400;
// Blocks may move once this many rounds have brought no progress.
constexpr int kRoundsBeforeMoving = 12;
// A pattern that came out too easy is varied until this many variations in a row make it no harder.
constexpr int kVariations = 30;
constexpr int kPatienceWhileVarying = 8;

// Taking clues away.

// What techniques past the easy ones may spend on a large or an expert Light Up. Beyond it, an expert puzzle
// only gains more what-ifs and becomes a chore, and a large board takes time that outgrows its area.
constexpr size_t kLargeArea = 2500;
constexpr int64_t kLightUpAllowancePerCell = 500;
// Each search of a meander costs its area. Boards up to about 50x50 never use this up.
constexpr int64_t kMeanderAllowance = 40'000'000;
// A puzzle whose nested what-if takes longer is no pleasure, even as an extreme one.
constexpr int64_t kNestedWhatIfEffort = 100'000;
// Techniques past the easy ones pay for their search only where the result serves this many trials.
constexpr size_t kManyClues = 64;

// Annealing a Simple Loop.

constexpr int kLeastAnnealingPatience = 500;
constexpr int kAnnealingPatiencePerCell = 20;
// Once there is a fix, this much goes into a smaller one.
constexpr int64_t kPolishingEffort = 4'000'000;

}  // namespace lampline::generate

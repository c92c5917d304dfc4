// Makes a Light Up puzzle to order.
//
// Blocks are laid out, or come from a pattern. Bulbs are planted until the numbers next to them settle the
// board. Then numbers are taken away. A puzzle that comes out too easy is shaken a little at a time, for as
// long as that makes it harder.
#pragma once

#include "generate/planting.hpp"

namespace lampline::generate {

// Each gives up after about `most_effort`, but not while it takes numbers away from a mended board.
Draft generate_lightup(const LayoutOrder& order, unsigned digits, Level level, uint64_t seed,
                       int64_t most_effort, Effort& effort);

// Numbers for the blocks of a pattern, which keeps its own numbers and marks, at a level from `least` to
// `most`. Without any, the draft's solution is the planter's nearest one.
Draft number_lightup(const Cells& pattern, int width, unsigned digits, Level least, Level most, uint64_t seed,
                     int64_t most_effort, Effort& effort);

}  // namespace lampline::generate

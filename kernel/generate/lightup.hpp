// Makes a Light Up puzzle to order.
//
// Blocks are laid out, or come from a pattern. Bulbs are planted until the numbers next to them settle the
// board. Then numbers are taken away. A puzzle that comes out too easy is shaken a little at a time, for as
// long as that makes it harder.
#pragma once

#include "generate/planting.hpp"

namespace lampline::generate {

// Each gives up after about `most_effort`, but not while it takes numbers away from a mended board.
// At the level extreme they stop short, and give a mended board with all its numbers for Python to harden.
Draft generate_lightup(const LayoutOrder& order, unsigned digits, Level level, uint64_t seed,
                       int64_t most_effort, Effort& effort);

// Numbers for the blocks of a pattern, which keeps its own numbers and marks, at a level from `least` to
// `most`. Without any, the draft's solution is the planter's nearest one.
Draft number_lightup(const Cells& pattern, int width, unsigned digits, Level least, Level most, uint64_t seed,
                     int64_t most_effort, Effort& effort);

// Takes numbers away from a solution, for a puzzle that is to be extreme. Those of `kept` stay. It has no
// tally.
Draft strip_lightup(const Cells& solution, const Cells& kept, int width, Level level, uint64_t seed,
                    Effort& effort);

}  // namespace lampline::generate

// Simple Loops: boards whose only clues are holes.
//
// A hole changes the solution, so clues cannot be taken from a planted one. Instead the loop itself is
// annealed. A move flips a few corners between inside and outside, which adds, moves or fills holes and
// always leaves a solution. Its cost is the number of cells that the techniques leave open, and how the holes
// look.
#pragma once

#include "generate/minimize.hpp"

namespace lampline::generate {

// A puzzle with about a sixth of its cells as holes, grown from any loop without doubles. None on failure.
Draft generate_simple_loop(const Cells& loop, int width, Level level, uint64_t seed, int64_t most_effort,
                           Effort& effort);

// A puzzle whose holes are nearly those of `cells`, grown in the same way. It has no tally.
Draft mend_simple_loop(const Cells& cells, const Cells& loop, int width, uint64_t seed, int64_t most_effort,
                       Effort& effort);

}  // namespace lampline::generate

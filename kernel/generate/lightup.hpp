// Makes a Light Up puzzle to order.
//
// Blocks are scattered, bulbs planted and every block numbered. Where the techniques get stuck on that board,
// it is mended: the bulbs there are planted again, or a block is moved in. Then numbers are taken away. An
// extreme puzzle that comes out too easy is mended too, a block at a time.
#pragma once

#include "generate/minimize.hpp"

namespace lampline::generate {

struct LightUpOrder {
  int width, height, blocks, symmetry;
  Level level;
};

// Gives up after about `most_effort`, but not while it takes numbers away from a mended board.
Draft generate_lightup(const LightUpOrder& order, uint64_t seed, int64_t most_effort, Effort& effort);

}  // namespace lampline::generate

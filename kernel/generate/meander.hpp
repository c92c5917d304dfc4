// Makes a meander puzzle of a given loop, by taking away its tiles. An extreme one that comes out too easy
// gets a few tiles back, so that others can go instead.
#pragma once

#include "generate/minimize.hpp"

namespace lampline::generate {

struct MeanderOrder {
  const Cells& solution;
  int width;
  bool doubles;
  Level level;
};

// Gives none if this loop does not lead to the level with at most half of its tiles.
Draft generate_meander(const MeanderOrder& order, uint64_t seed, int64_t most_effort, Effort& effort);

}  // namespace lampline::generate

// Makes a meander puzzle of a given loop, by taking away its tiles.
#pragma once

#include "generate/minimize.hpp"

namespace lampline::generate {

struct MeanderOrder {
  const Cells& solution;
  int width;
  bool doubles;
  Level level;
};

// A puzzle of at most the level, with some of the tiles that `start` shows. None if it needs over half of
// all.
Draft generate_meander(const MeanderOrder& order, const Cells& start, uint64_t seed, Effort& effort);

}  // namespace lampline::generate

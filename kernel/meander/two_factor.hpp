// Without double tiles each cell has exactly two links, and each link joins a light square of a chessboard to
// a dark one. That is a bipartite matching, which augmenting paths find or refute. SAT is slow to refute it.
#pragma once

#include <optional>

#include "common/random.hpp"
#include "common/watch.hpp"
#include "meander/board.hpp"

namespace lampline::meander {

// A byte for each link, 1 where the path crosses it.
using Links = std::vector<uint8_t>;

// Links that give each cell of a propagated board two, in any number of loops; nothing if there are none.
std::optional<Links> two_factor(const Board& board, const Cells& cells, Random& random, Watch& watch);

}  // namespace lampline::meander

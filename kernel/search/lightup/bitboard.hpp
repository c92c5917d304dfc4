// Solves a puzzle of ordinary size with a machine word for each row, and no tables to set up.
//
// `Position` pays for each cell that it settles or takes back. Here a bulb clears its row at a stroke, all
// lanes of a row are checked by a few additions, and a guess is taken back by dropping a copy. That is the
// quicker way until a board is so large that most rows have no part in a guess.
#pragma once

#include <optional>
#include <vector>

#include "common/cells.hpp"
#include "common/watch.hpp"

namespace lampline::lightup {

// The board's only solution, or an empty list if it has none. It gives no list for a board that is large,
// hard or marked, or that has several solutions.
std::optional<std::vector<Cells>> solve_by_bitboard(const Cells& cells, int width, Watch& watch);

}  // namespace lampline::lightup

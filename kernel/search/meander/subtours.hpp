// Subtour elimination: which pieces of a meander's path are, or could be, connected.
#pragma once

#include <vector>

#include "common/containers.hpp"
#include "common/random.hpp"
#include "model/meander.hpp"

namespace lampline::meander {

// The arcs of a board that agrees with its rim and holes, joined across its links. Any cell but a settled 7
// or 8 is taken as one crossroads.
class Subtours {
 public:
  enum class Links { kPossible, kCertain };

  Subtours(const Board& board, const Cells& cells, Links links = Links::kPossible);

  int count() const { return count_; }
  // The same number, below twice the board's size, for all of one piece.
  int at(int cell, Side side) { return sets_.find(arc(cell, side)); }
  bool join(int cell, Side side, int other_cell, Side other_side);

 private:
  int arc(int cell, Side side) const;

  const Cells& cells_;
  DisjointSets sets_;
  int count_ = 0;
};

// Picks 7 or 8 wherever both are allowed, so that a connected board with all links known is one loop.
Cells close_loop(const Board& board, const Cells& shaped, Random& random);

// For a board whose `shaped` links leave several pieces, a clause for each that every solution of `cells`
// meets and `shaped` does not. A literal is link + 1, negative for a link that is off.
std::vector<std::vector<int>> subtour_cuts(const Board& board, const Cells& cells, const Cells& shaped);

}  // namespace lampline::meander

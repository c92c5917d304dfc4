// Without double tiles each cell has exactly two links, and each link joins a light square of a chessboard to
// a dark one. That is a bipartite matching, which alternating paths find, change or refute. SAT is slow to
// refute it, and flipping corners is slow to find it.
#pragma once

#include <optional>

#include "common/random.hpp"
#include "common/watch.hpp"
#include "model/meander.hpp"

namespace lampline::meander {

// A byte for each link, 1 where the path crosses it.
using Links = std::vector<uint8_t>;

class TwoFactor {
 public:
  // The cells must have been propagated, and any that can be a double tile must be one.
  TwoFactor(const Board& board, const Cells& cells, Random& random, Watch& watch);

  // Links that give each cell two, in any number of loops; nothing if there are none.
  std::optional<Links> find();
  // Turns a link on, if a cycle nearby, of links off and on by turns, lets each cell keep its two.
  void reroute(Links& links, int link);
  // The open links that lie on no such cycle, and so are the same however each cell gets its two.
  std::vector<int> rigid(const Links& links) const;

 private:
  void explore(const Links& links, int start, bool is_forward, std::vector<int>& root_of,
               std::vector<int>& finished) const;
  template <class IsGoal>
  int flip_path(Links& links, int start, int first_state, size_t reach, IsGoal is_goal);

  const Board& board_;
  const Cells& cells_;
  Random& random_;
  Watch& watch_;
  std::vector<int8_t> came_from_;
  std::vector<std::pair<int, int>> queue_;  // A cell, and the state of the link by which the path goes on.
};

}  // namespace lampline::meander

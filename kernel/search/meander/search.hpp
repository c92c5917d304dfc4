// Solves a meander with bounded effort, so that only stubborn boards are left for SAT.
#pragma once

#include "search/backtrack.hpp"
#include "search/meander/two_factor.hpp"

namespace lampline::meander {

// One solution, or two if `want_second`. A seed other than 0 makes them random.
Found search(const Cells& cells, int width, bool want_second, uint64_t seed, Watch& watch);

// The board with what propagation and probing settle, or nothing if they refute it.
std::optional<Cells> narrow(const Cells& cells, int width, Watch& watch);

Listed list(const Cells& cells, int width, size_t most, int64_t effort, Watch& watch);

// What SAT's links for a narrowed board come to.
struct Judgement {
  // Their loop. Where they make several pieces, perhaps a solution that lies near them.
  std::optional<Cells> solution;
  // Clauses that rule them out, as `subtour_cuts` gives them, if they make several pieces.
  std::vector<std::vector<int>> cuts;
};

Judgement judge(const Cells& cells, int width, const Links& links, Watch& watch);

}  // namespace lampline::meander

// Solves a Light Up board with bounded effort, so that only stubborn components are left for SAT.
#pragma once

#include "search/backtrack.hpp"

namespace lampline::lightup {

// One solution, or two if `want_second`. A seed other than 0 makes them random.
Found search(const Cells& cells, int width, bool want_second, uint64_t seed, Watch& watch);

// The board with what propagation and probing settle, or nothing if they refute it.
std::optional<Cells> narrow(const Cells& cells, int width, Watch& watch);

Listed list(const Cells& cells, int width, size_t most, int64_t effort, Watch& watch);

}  // namespace lampline::lightup

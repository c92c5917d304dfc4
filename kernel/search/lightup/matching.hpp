// Refutes a part whose lanes cannot all have the bulbs that they need.
//
// A lane needs a bulb if one of its cells can get light from nowhere else. Each such bulb takes a crossing
// lane of its own, so n rows that share n - 1 columns have no solution. Search and SAT take exponential time
// to see that, and alternating paths about one pass over the board.
#pragma once

#include "common/watch.hpp"
#include "search/lightup/components.hpp"

namespace lampline::lightup {

bool refuted_by_matching(const Position& position, const Part& part, Watch& watch);

}  // namespace lampline::lightup

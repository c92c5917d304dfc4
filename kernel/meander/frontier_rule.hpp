// Meanders for the frontier sweep.
//
// Settled cells are taken out, and the path through them becomes one tie between two open cells. A tie on the
// frontier is unused, or is the end of a piece of path and holds the slot of that piece's other end.
#pragma once

#include "count/rule.hpp"

namespace lampline::meander {

frontier::Problem frontier_problem(const Cells& cells, int width, Watch& watch);

}  // namespace lampline::meander

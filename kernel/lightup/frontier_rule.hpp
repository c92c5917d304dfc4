// Light Up for the frontier sweep.
//
// Whether a lane will have a bulb is guessed at its first cell, so that every dark cell can be judged on the
// spot. A lane is then bare, promised a bulb, or given it; a clue holds the number of its bulbs so far.
#pragma once

#include "count/rule.hpp"

namespace lampline::lightup {

frontier::Problem frontier_problem(const Cells& cells, int width, Watch& watch);

}  // namespace lampline::lightup

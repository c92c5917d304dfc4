// Guesses the bulbs of a board by belief propagation with reinforcement. It proves nothing.
//
// Each lane and each number tells each of its cells how it rates a bulb there, from what the other cells have
// told it. Every round, a cell leans a little further the way it already does, until all have made up their
// minds. On boards of scattered 1s, where any choice has effects far away, that comes within a few faults of
// a solution, and SAT that starts from there is spared most of its search. Only + - * / are used, so every
// machine guesses alike.
#pragma once

#include "common/cells.hpp"
#include "common/watch.hpp"

namespace lampline::lightup {

std::vector<int> likely_bulbs(const Cells& cells, int width, Watch& watch);

}  // namespace lampline::lightup

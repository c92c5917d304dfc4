// The way to the next bulb for a hint: by the easiest level that has one, and then with the least to read.
//
// Until a bulb is placed, steps only rule cells out, so none spoils another. That allows a shortest-path
// search (Knuth, "A generalization of Dijkstra's algorithm", 1977): list every step that applies, make the
// cheapest, and stop at the first that gives a bulb. A step costs its own length plus that of all steps it
// rests on.
#pragma once

#include "deduce/lightup/reasoner.hpp"

namespace lampline::deduce {

// Makes the steps of that way, each with its premises. The last gives a bulb, or leaves one to `propagate`.
// If single what-ifs lead to none, it makes all the steps that there are, and gives false.
bool approach_next_bulb(LightUpReasoner& reasoner, const Cells& witness);

}  // namespace lampline::deduce

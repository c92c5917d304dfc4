// Makes a Light Up puzzle extreme, which hardly one fresh puzzle in a few hundred is.
//
// This is hill climbing on the numbers, like the {-1 +1} search of Sudoku setters. A step takes out a number
// or two near the hardest place, picks any solution of what is left, and adds numbers until that is the only
// one. The solver does this, since the techniques would be too slow. A step stays unless it makes the puzzle
// easier.
#pragma once

#include "generate/planting.hpp"

namespace lampline::generate {

// Takes a puzzle with one solution to one on which single what-ifs get stuck. False if it found none.
bool harden(Draft& draft, const Numbering& numbering, Random& random, Effort& effort);

}  // namespace lampline::generate

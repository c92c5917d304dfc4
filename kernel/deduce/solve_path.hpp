// A whole solving path, always by the easiest step there is. Explaining, hinting and grading all read it.
#pragma once

#include <tuple>

#include "deduce/reasoner.hpp"

namespace lampline::deduce {

// What a solver knows of the puzzle. It says where to look for a what-if, and never enters a step.
struct Oracle {
  Cells witness;  // The symbols of one or more solutions.
  Cells forced;   // Rules out only what no solution has. Nested what-ifs aim at that.
  int64_t reach;  // The most effort to spend on one nested what-if.
};

// A grade needs no more than to know that a nested what-if is long. An explanation must find it.
constexpr int64_t kReachOfGrading = 15'000'000, kReachOfExplaining = 1'000'000'000;

enum class Ending { kSolved, kPaused, kNothingForced, kOutOfReach };

// Solves by steps up to a level. With `pause`, it picks steps for a hint, and stops soon after the first that
// is not obvious.
Ending solve_by_steps(Reasoner& reasoner, const Oracle& oracle, Level level = kExtreme, bool pause = false);

// How many steps there are of each technique and size: name, level, size and count.
using Tally = std::vector<std::tuple<const char*, int, int, int>>;
Tally tally_of(const Reasoner& reasoner);

// The level of each step, in order.
std::vector<int> levels_of(const Reasoner& reasoner);

}  // namespace lampline::deduce

// Refutes a part by counting: not even fractions of bulbs could meet its rules.
//
// This sees what a plain matching cannot, such as numbers that ask for more bulbs than their lanes hold,
// on which search and SAT take exponential time. The primal-dual method of Chambolle and Pock, run on an
// infeasible linear program, drifts along a set of multipliers that proves it so. Those are rounded and
// checked in integers, so floating point can miss a proof but never fake one.
#pragma once

#include "common/watch.hpp"
#include "search/lightup/components.hpp"

namespace lampline::lightup {

bool refuted_by_counting(const Position& position, const Part& part, int64_t effort, Watch& watch);

}  // namespace lampline::lightup

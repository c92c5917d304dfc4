// The order in which the transfer matrix takes its cells.
//
// Cells share ties (a lane, a clue, a link). A tie is on the frontier from its first cell to its last, and
// each one there multiplies the number of states. A straight sweep is seldom best: a frontier that bends
// through blocks or given tiles crosses fewer ties. So many greedy orders are tried, and the best is
// annealed, for as long as that is cheap beside the sweep itself. All of it is repeatable, since samples
// depend on the order.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/watch.hpp"

namespace lampline::count {

// What a tie on the frontier adds to the logarithm of the states, in sixteenths, once 1, 2, 3 or more of its
// items are done.
using Bits = std::array<uint8_t, 4>;

struct Graph {
  int width;                           // Of the board.
  std::vector<int> cells;              // The cell of each item.
  std::vector<std::vector<int>> ties;  // The ties of each item, none twice.
  std::vector<Bits> bits;              // Of each tie.
};

struct Order {
  std::vector<int> items;
  double states = 0;  // A rough total over all steps.
};

Order choose_order(const Graph& graph, Watch& watch);

// The part of a state that each tie has while it is on the frontier.
struct Slots {
  // Throws `TooWide`, or `invalid_argument` unless the order has each item once.
  Slots(const Graph& graph, const std::vector<int>& order);

  static constexpr int kMost = 240;
  std::vector<int> slot, first_step, last_step;  // For each tie. One with a single item has no slot.
  std::vector<uint8_t> in_use;                   // How many are, before each step.
  int count = 0;
};

struct TooWide {};

}  // namespace lampline::count

// What a puzzle supplies to the transfer matrix: the step from one state to the next.
#pragma once

#include <array>
#include <memory>

#include "common/cells.hpp"
#include "count/order.hpp"

namespace lampline::count {

// A few bits for each slot, from the lowest up. All are 0 at the start and at the end.
using State = std::array<uint64_t, 32>;

struct Move {
  State state;
  uint8_t symbol;  // What the step's cell holds.
};

using Moves = std::array<Move, 8>;

// The filling of one cell. Many threads may use it at once.
class Step {
 public:
  virtual ~Step() = default;

  // Writes the ways on from a state of so many words, and gives their number.
  virtual int expand(const uint64_t* state, size_t words, Moves& moves) const = 0;
};

class Rule {
 public:
  virtual ~Rule() = default;

  virtual const Graph& graph() const = 0;
  // It divides 8.
  virtual int slot_bits() const = 0;
  // For each slot in a word of a state, what stays the same until a step has that slot's tie.
  virtual uint64_t lasting_part(uint64_t word) const = 0;
  virtual std::unique_ptr<Step> step(const Slots& slots, int step, int item) const = 0;
};

// A board as the sweep takes it. Without a rule, propagation has shown that it has no solution.
struct Problem {
  Cells cells;
  std::unique_ptr<Rule> rule;
  uint8_t tallied = 0;  // The symbols that a distribution is by.
};

Problem lightup_problem(const Cells& cells, int width, Watch& watch);
Problem meander_problem(const Cells& cells, int width, Watch& watch);

}  // namespace lampline::count

// What a puzzle supplies to the transfer matrix: the step from one state to the next.
#pragma once

#include <array>
#include <memory>

#include "common/cells.hpp"
#include "count/order.hpp"

namespace lampline::count {

// A byte for each slot, all 0 at the start and at the end. Any byte is a safe index into it.
struct alignas(8) State : std::array<uint8_t, 256> {};

struct Move {
  State state;
  uint8_t symbol;  // What the step's cell holds.
};

using Moves = std::array<Move, 8>;

class Rule {
 public:
  virtual ~Rule() = default;

  virtual const Graph& graph() const = 0;
  // Readies `expand` for one step.
  virtual void prepare(const Slots& slots, int step, int item) = 0;
  // Writes the ways on from a state of `size` bytes, and gives their number.
  virtual int expand(const uint8_t* state, size_t size, Moves& moves) const = 0;
};

// A board as the sweep takes it. Without a rule, propagation has shown that it has no solution.
struct Problem {
  Cells cells;
  std::unique_ptr<Rule> rule;
};

Problem lightup_problem(const Cells& cells, int width, Watch& watch);
Problem meander_problem(const Cells& cells, int width, Watch& watch);

}  // namespace lampline::count

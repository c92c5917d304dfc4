// What-ifs: suppose something, make plain moves, and meet a contradiction.
//
// The moves after a supposition are made breadth first and then pruned, and the shortest of all such chains
// wins. Known solutions only spare us the suppositions that cannot fail: no chain rests on them.
#pragma once

#include <climits>
#include <optional>

#include "deduce/reasoner.hpp"

namespace lampline::deduce {

// Cuts the moves that follow a supposition down to those that a conclusion rests on.
class Pruner {
 public:
  explicit Pruner(const Reasoner& reasoner) : reasoner_(reasoner), needed_(reasoner.variables()) {}

  // Traces `goals` back to the move `first`. Gives the number of steps kept, those of inner chains included.
  int trace(size_t first, std::span<const Literal> goals);
  int trace_fault(size_t first);

  // Whether the last trace came down to the move `first` itself.
  bool used_first() const { return !kept_.empty() && kept_.back() == first_; }
  // Adds the last trace to a what-if: its steps to the chain, and what it took from before to the premises.
  void add_to(Step& what_if) const;

 private:
  void need(std::span<const Literal> literals);

  const Reasoner& reasoner_;
  Marks needed_;
  size_t first_ = 0;
  std::vector<size_t> kept_;  // Latest first.
  std::vector<Literal> outer_, scratch_, fault_;
};

class WhatIfs {
 public:
  // What a supposition leads to.
  struct Outcome {
    int steps;    // The length of its chain, or 0 if it meets no contradiction.
    int settled;  // How many variables it settles.
  };

  explicit WhatIfs(Reasoner& reasoner);

  // Gives up early on a chain that will hardly be shorter than `to_beat`. Uncounted, a chain has 1 step.
  Outcome probe(Literal literal, int to_beat = INT_MAX, bool counts_steps = true);
  // The step for a supposition that `probe` saw fail.
  Step refutation(Literal literal);
  // None if the supposition does not fail, or its chain will hardly be shorter than `to_beat`.
  std::optional<Step> refutation_within(Literal literal, int to_beat);

  // The shortest what-if or either-way. `witness` holds the symbols of some solutions.
  std::optional<Step> shortest(const Cells& witness);
  std::optional<Step> shortest_refutation(const Cells& witness);
  // Applies any what-if near a recent change, without its chain. For setting puzzles.
  bool apply_any(const Cells& solution);

 private:
  std::optional<Step> shortest_either_way(const Cells& witness, int to_beat);
  std::optional<Step> either_way(int variable, const Cells& witness, int to_beat);
  void add_case(Literal supposed, Literal goal, Step& step);

  Reasoner& reasoner_;
  Pruner pruner_;
  Marks harmless_, shared_;
  int resume_ = 0;
};

}  // namespace lampline::deduce

// What-ifs: suppose something, make plain moves, and meet a contradiction.
//
// The moves after a supposition are made breadth first and then pruned, and the shortest of all such chains
// wins. Known solutions only spare us the suppositions that cannot fail: no chain rests on them.
#pragma once

#include <climits>
#include <optional>

#include "teaching/pruning.hpp"

namespace lampline::teaching {

class WhatIfs {
 public:
  // What a supposition leads to.
  struct Outcome {
    int steps;    // The length of its chain, or 0 if it meets no contradiction.
    int settled;  // How many variables it settles.
  };

  explicit WhatIfs(Sheet& sheet);

  // Gives up early on a chain that will hardly be shorter than `to_beat`.
  Outcome probe(Literal literal, int to_beat = INT_MAX);
  // The step for a supposition that `probe` saw fail.
  Step refutation(Literal literal);

  // The shortest what-if or either-way. `witness` holds the symbols of some solutions.
  std::optional<Step> shortest(const Cells& witness);
  // Applies any what-if near a recent change, without its chain. For setting puzzles.
  bool apply_any(const Cells& solution);

 private:
  std::optional<Step> shortest_refutation(const Cells& witness);
  std::optional<Step> shortest_either_way(const Cells& witness, int to_beat);
  std::optional<Step> either_way(int variable, const Cells& witness, int to_beat);
  void add_case(Literal supposed, Literal goal, Step& step);

  Sheet& sheet_;
  Pruner pruner_;
  Marks harmless_, shared_;
  int resume_ = 0;
};

}  // namespace lampline::teaching

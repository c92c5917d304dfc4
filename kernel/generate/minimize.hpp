// Takes clues away from a puzzle for as long as the techniques of a level still solve it.
//
// Trying each clue from scratch would solve the board once for each. Instead the clues are halved, as in
// Junker's QuickXplain: what follows from one half is worked out once, and serves every trial in the other.
// A clue can go once the cells that it touches are settled without it. Most clues that must stay are known at
// once by a second solution, which spares a search through every technique.
#pragma once

#include "deduce/nested_what_if.hpp"
#include "deduce/solve_path.hpp"

namespace lampline::generate {

using namespace deduce;

// A puzzle on its way to an order. `cells` is empty if there is none.
struct Draft {
  Cells cells, solution;
  Tally tally = {};
  Level level = kEasy;
  int weight = -1;  // The sizes of its steps at that level, added up.

  std::pair<Level, int> hardness() const { return {level, weight}; }
};

class ClueMinimizer {
 public:
  // The reasoner and the solution must outlive the minimizer. Techniques that search the whole board may take
  // `allowance` in effort; after that, a clue goes only if propagation does without it.
  ClueMinimizer(Reasoner& reasoner, const Cells& solution, Level level, int64_t allowance = INT64_MAX);

  // Settles what the level can, quickly and without chains. Whether that solves the puzzle.
  bool advance();
  // Of clues that solve the puzzle together, those that must stay. The earlier ones are the first to go.
  std::vector<Literal> needed(std::span<const Literal> clues);

 private:
  void keep_needed(std::span<const Literal> clues, std::vector<Literal>& kept);
  void keep_needed_with(std::span<const Literal> given, std::span<const Literal> clues,
                        std::vector<Literal>& kept);
  bool is_needed(Literal clue);
  template <class Search>
  bool within_allowance(Search search, bool otherwise);
  bool make_move();
  bool make_search_move(const std::vector<int>& variables);
  bool has_other_solution(const std::vector<int>& variables);
  bool completes_greedily();
  Literal truth(int variable) const;

  Reasoner& reasoner_;
  const Cells& solution_;
  Level level_;
  int64_t allowance_;
  std::optional<WhatIfs> what_ifs_;
};

// The draft with its grade, from a fresh reasoner with its clues. None if it is harder than `level`.
Draft graded(Draft draft, Reasoner& reasoner, Level level);

}  // namespace lampline::generate

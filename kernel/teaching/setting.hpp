// Takes clues away from a puzzle for as long as the techniques of a level still solve it.
//
// Trying each clue from scratch would solve the board once for each. Instead the clues are halved, as in
// Junker's QuickXplain: what follows from one half is worked out once, and serves every trial in the other.
#pragma once

#include "teaching/lesson.hpp"
#include "teaching/nesting.hpp"

namespace lampline::teaching {

// A puzzle made to order. `cells` is empty if none was found.
struct Made {
  Cells cells, solution;
  Tally tally;
};

class Setter {
 public:
  // The sheet and the solution must outlive the setter.
  Setter(Sheet& sheet, const Cells& solution, Level level);

  // Settles what the level can, quickly and without chains. Whether that solves the puzzle.
  bool advance();
  // Of clues that solve the puzzle together, those that must stay. The earlier ones are the first to go.
  std::vector<Literal> needed(std::span<const Literal> clues);

 private:
  void keep_needed(std::span<const Literal> clues, std::vector<Literal>& kept);
  bool solved_with(std::span<const Literal> clues);
  bool solved_by_search();

  Sheet& sheet_;
  const Cells& solution_;
  Level level_;
  std::optional<WhatIfs> what_ifs_;
};

// The tally of a fresh sheet, if its grade is exactly this level.
std::optional<Tally> tally_if_graded(Sheet& sheet, const Cells& solution, Level level);

}  // namespace lampline::teaching

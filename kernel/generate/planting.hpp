// Finds bulbs for a layout such that, with every number on show, the techniques of a level find them again.
//
// This is local search. Where the techniques get stuck, the bulbs are taken up and planted afresh, and the
// change stays unless more cells are stuck. Blocks move only when that has failed for long, and only if there
// is a `Layout` to move them.
#pragma once

#include <algorithm>

#include "generate/layout.hpp"
#include "generate/minimize.hpp"

namespace lampline::generate {

constexpr unsigned kAllDigits = 31;

// How often to aim for each number.
using Taste = std::array<int, 5>;

// What a board's numbers must be like.
struct Numbering {
  int width;
  Level level;
  unsigned digits;  // A bit for each number that may be added.
  Taste taste;
  Cells given;  // A board whose numbers and marks stay, if there are any.

  bool is_given(int block) const { return !given.empty() && given[block] != lightup::kBlock; }
};

class Planter {
 public:
  // The numbering and the layout, which may be null, must outlive the planter.
  Planter(const Numbering& numbering, Layout* layout, Random& random, Effort& effort)
      : numbering_(numbering), layout_(layout), random_(random), effort_(effort) {}

  // Makes a solution with its numbers out of blocks and any bulbs. False after `patience` idle rounds.
  bool mend(Cells& solution, int patience);
  // Takes up the bulbs around a cell, and perhaps moves a block there.
  void shake(Cells& solution, int cell, bool with_block);
  // The solution that came nearest so far, with its stuck cells open. Empty if there was none at all.
  const Cells& nearest() const { return nearest_; }

 private:
  std::optional<std::vector<int>> plant(Cells& solution);
  lightup::Board& board_for(const Cells& solution);
  void light(const lightup::Board& board, Cells& solution);
  bool light_as_given(Cells& solution);
  void note(const Cells& solution, const std::vector<int>& stuck);

  const Numbering& numbering_;
  Layout* layout_;
  Random& random_;
  Effort& effort_;
  Cells drawing_;
  std::optional<lightup::Board> board_;  // Of that drawing, with every block as a clue.
  Cells nearest_;
  size_t least_stuck_ = SIZE_MAX;
};

inline int bulbs_at(const lightup::Clue& clue, const Cells& solution) {
  return std::ranges::count_if(clue.whites, [&](int cell) { return solution[cell] == lightup::kBulb; });
}

// The blocks and numbers of a solution, with the marks of `given`, which may be empty.
Cells puzzle_of(Cells solution, const Cells& given);

}  // namespace lampline::generate

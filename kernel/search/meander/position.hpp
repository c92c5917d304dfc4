// A part-filled meander that draws the plain consequences of each assumption, and can take them back.
//
// Neighbours agree on the link between them; corners take their colours (see model/meander.hpp); and no piece
// of path may close while anything is left out of it.
#pragma once

#include <vector>

#include "common/watch.hpp"
#include "model/meander.hpp"

namespace lampline::meander {

// A variable is a link, or 2 * size + cell for whether a cell that may be 7 or 8 is 7.
// After a contradiction, only `undo` is meaningful.
class Position {
 public:
  Position(const Board& board, const Cells& cells, Watch& watch);

  // Draws the consequences of the cells and the rim. False on a contradiction.
  bool start();
  // Settles an open variable and all that follows. False on a contradiction.
  bool assume(int variable, bool value);
  size_t mark() const { return trail_.size(); }
  void undo(size_t mark);

  const Cells& cells() const { return cells_; }
  int variable_count() const { return 3 * board_.size(); }
  bool is_open(int variable) const;
  std::vector<int> open_variables() const;
  int promise(int variable) const;
  // Whether the links that are still possible hold the board together. It takes a pass over the board.
  bool can_connect() const;
  bool is_solution() const { return !has_late_choice_ || can_connect(); }

  template <class Visit>
  void each_settled_since(size_t mark, Visit visit) const {
    for (; mark < trail_.size(); ++mark) {
      const auto [kind, cell, old] = trail_[mark];
      if (kind != Change::kTiles) continue;
      for (Side side : {kEast, kSouth}) {
        if (is_open_side(old, side) && !is_open_side(cells_[cell], side)) {
          visit(board_.link(cell, side), (cells_[cell] & kTouching[side]) != 0);
        }
      }
    }
  }

 private:
  struct Change {
    enum Kind : uint8_t { kTiles, kColour, kEnds, kParent, kShaped } kind;
    int at, old;
  };

  bool restrict(int cell, uint8_t tiles);
  void colour(int corner, uint8_t colours);
  void wake(int cell);
  bool propagate();
  bool revise(int cell);
  bool lay_path(int cell);
  bool join(int link, int other_link, int ends_used);
  int piece_of(int link) const;

  const Board& board_;
  Watch& watch_;
  Cells cells_;
  std::vector<uint8_t> colours_;  // For each corner: bit 0 if it may be outside, bit 1 if inside.
  std::vector<uint8_t> is_awake_, is_shaped_;
  std::vector<int> awake_;
  // Pieces of path, as a union-find over links: a parent, or minus the size. `ends_` is kept at the root.
  std::vector<int> parent_, ends_;
  int unshaped_count_ = 0;
  bool has_late_choice_ = false;
  std::vector<Change> trail_;
};

}  // namespace lampline::meander

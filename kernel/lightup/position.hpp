// A part-filled Light Up board that draws the plain consequences of each assumption, and can take them back.
#pragma once

#include <vector>

#include "lightup/board.hpp"

namespace lampline::lightup {

// A variable is a cell, true for a bulb. After a contradiction, only `undo` is meaningful.
class Position {
 public:
  // The board must outlive the position, which starts with the white cells open.
  Position(const Board& board, const Cells& cells);

  // Takes the settled cells of `given` and all that follows. False on a contradiction.
  bool start(const Cells& given);
  // Settles an open cell and all that follows. False on a contradiction.
  bool assume(int cell, bool bulb);
  // Goes back to when the trail had this size.
  void undo(size_t trail_size);

  const Board& board() const { return board_; }
  const Cells& cells() const { return cells_; }
  // The settled cells, oldest first.
  const std::vector<int>& trail() const { return trail_; }
  bool is_open(int cell) const { return cells_[cell] == kOpen; }
  bool value(int cell) const { return cells_[cell] == kBulb; }

  // What `Backtracker` asks for.
  int variable_count() const { return board_.size(); }
  size_t mark() const { return trail_.size(); }
  std::vector<int> open_variables() const;
  int promise(int cell) const;
  bool is_solution() const { return true; }
  template <class Visit>
  void each_settled_since(size_t mark, Visit visit) const {
    for (; mark < trail_.size(); ++mark) visit(trail_[mark], value(trail_[mark]));
  }

  bool has_bulb(int lane) const { return lanes_[lane].bulbs > 0; }
  bool is_lit(int cell) const {
    return has_bulb(board_.spots[cell].lanes[0]) || has_bulb(board_.spots[cell].lanes[1]);
  }
  int open_in_lane(int lane) const { return lanes_[lane].open; }
  int open_at_clue(int clue) const { return clues_[clue].open; }
  int missing_at_clue(int clue) const { return board_.clues[clue].number - clues_[clue].bulbs; }

 private:
  struct Tally {
    int open, bulbs;
  };

  void set(int cell, uint8_t symbol);
  bool propagate(size_t from);
  bool shine(int lane);
  bool light_lane(int lane);
  bool meet_clue(int clue);

  const Board& board_;
  Cells cells_;
  std::vector<Tally> lanes_, clues_;
  std::vector<int> trail_;
};

}  // namespace lampline::lightup

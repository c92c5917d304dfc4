// A part-filled Light Up board that draws the plain consequences of each assumption, and can take them back.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "model/lightup.hpp"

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
  size_t mark() const { return trail_.size(); }
  void undo(size_t mark);

  const Board& board() const { return board_; }
  Cells cells() const;
  bool is_open(int cell) const { return states_[cell] == State{kOpen}; }
  bool value(int cell) const { return states_[cell] == State{kBulb}; }

  int variable_count() const { return board_.size(); }
  std::vector<int> open_variables() const;
  int promise(int cell) const;
  bool is_solution() const { return true; }
  template <class Visit>
  void each_settled_since(size_t mark, Visit visit) const {
    for (int cell : trail_.since(mark)) visit(cell, value(cell));
  }

  bool has_bulb(int lane) const { return lanes_[lane] >= kLit; }
  bool is_lit(int cell) const {
    return has_bulb(board_.spots[cell].lanes[0]) || has_bulb(board_.spots[cell].lanes[1]);
  }
  int open_in_lane(int lane) const { return lanes_[lane] % kLit; }
  int missing_at_clue(int clue) const { return tally(clue).missing; }

 private:
  // A lane is the number of its open cells, plus this once it has its bulb.
  static constexpr unsigned kLit = 1 << 30;

  // How many of a clue's open cells will hold a bulb, and how many will not.
  struct Tally {
    int missing, spare;
  };

  // With room made beforehand, an item is added or not without a branch. Wrongly predicted branches are
  // much of the cost of propagation.
  class Stack {
   public:
    explicit Stack(size_t room) : items_(new int[room + 1]), top_(items_.get()) {}

    void add_if(bool is_wanted, int item) { *top_ = item, top_ += is_wanted; }
    int pop() { return *--top_; }
    void cut(size_t size) { top_ = items_.get() + size; }
    void clear() { cut(0); }
    size_t size() const { return top_ - items_.get(); }
    bool empty() const { return size() == 0; }
    std::span<const int> since(size_t size) const { return {items_.get() + size, top_}; }

   private:
    std::unique_ptr<int[]> items_;
    int* top_;
  };

  // A cell's bits. A plain byte could alias anything, so each write would have every pointer read again.
  enum class State : uint8_t {};

  const Tally& tally(int clue) const { return tallies_[clue + 1]; }
  Tally& tally(int clue) { return tallies_[clue + 1]; }
  void set_empty(int cell);
  void count_empty_since(size_t mark);
  void set_bulb(int cell);
  bool propagate();
  bool light_lane(int lane);
  bool meet_clue(int clue);

  const Board& board_;
  const Spot* spots_;
  std::vector<State> states_;
  std::vector<unsigned> lanes_;
  std::vector<Tally> tallies_;  // The first stands for no clue, and never runs low.
  Stack trail_, lanes_to_check_, clues_to_check_;
};

}  // namespace lampline::lightup

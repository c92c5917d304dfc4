// Light Up solved by hand, with the easy techniques. A variable is a cell: a bulb, or a number on show.
#pragma once

#include <memory>

#include "deduce/reasoner.hpp"
#include "model/lightup.hpp"

namespace lampline::deduce {

class LightUpPatterns;

class LightUpReasoner final : public Reasoner {
 public:
  // All white cells are open and all numbers hidden. The board must outlive the reasoner.
  LightUpReasoner(const lightup::Board& board, Effort& effort);
  ~LightUpReasoner() override;

  // Gives the numbers and the marks of these cells, which have the board's blocks.
  void give_all(const Cells& cells);

  bool propagate(size_t most_moves = SIZE_MAX) override;
  bool find(Level level) override;
  bool find_any(Level level) override;
  bool find_hint(const Cells& witness) override;
  bool allows(const Cells& cells, Literal literal) const override;
  Cells cells() const override;
  void add_nearby(int cell, std::vector<int>& nearby) const override;
  std::vector<int> touched_by(Literal clue) const override;

  const lightup::Board& board() const { return board_; }
  const std::array<int, 2>& lanes_of(int cell) const { return board_.spots[cell].lanes; }
  int open_in_lane(int lane) const { return static_cast<int>(lanes_[lane] % kBulbInLane); }
  bool has_bulb(int lane) const { return lanes_[lane] >= kBulbInLane; }
  bool is_dark(int cell) const {
    return board_.is_white(cell) && (lanes_[lanes_of(cell)[0]] | lanes_[lanes_of(cell)[1]]) < kBulbInLane;
  }
  // The number of open cells that could light this one.
  int spots_for(int cell) const {
    return open_in_lane(lanes_of(cell)[0]) + open_in_lane(lanes_of(cell)[1]) - is_open(cell);
  }

  // The clue on show at a cell, or -1.
  int clue_at(int cell) const { return holds(literal_of(cell, true)) ? clue_at_[cell] : -1; }
  bool is_shown(int clue) const { return state_of(clue).missing < kHidden / 2; }
  // These two are for a clue on show.
  int open_at_clue(int clue) const { return state_of(clue).spare + state_of(clue).missing; }
  int missing(int clue) const { return state_of(clue).missing; }

 private:
  // A lane is one number: its open cells, and this much for each bulb. So one test finds a dim lane.
  static constexpr uint64_t kBulbInLane = uint64_t{1} << 32;
  // A hidden clue has this much more of both, so that neither runs out.
  static constexpr int kHidden = 1 << 28;
  struct ClueState {
    int spare = kHidden;    // How many more of its cells may be left empty.
    int missing = kHidden;  // How many more bulbs it needs.
  };

  // The clue -1, which `each_padded` visits, is never shown.
  ClueState& state_of(int clue) { return clues_[clue + 1]; }
  const ClueState& state_of(int clue) const { return clues_[clue + 1]; }

  void settle(Literal literal) override;
  void unsettle(std::span<const Literal> literals) override;
  void add_reasons(const Move& move, size_t index, std::vector<Literal>& premises) const override;

  // Those that give a number give the effort that they took.
  void place_bulb(int cell);
  void leave_empty(int cell);
  void review_clue(int clue);
  void shift_clue(int clue, int amount);
  int shine(int bulb);
  void meet_clue(int clue);
  int light_lane(int lane);

  const lightup::Board& board_;
  std::vector<int> clue_at_;
  std::vector<uint64_t> lanes_;
  std::vector<ClueState> clues_;
  // What to look at, easiest first: new bulbs, then clues (as ~clue), then lanes. Inside a what-if lanes
  // wait with the clues, since breadth first gives shorter chains.
  Queue bulbs_, urgent_, dim_lanes_;
  std::unique_ptr<LightUpPatterns> patterns_;
};

}  // namespace lampline::deduce

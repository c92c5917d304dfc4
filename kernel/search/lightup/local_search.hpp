// Local search, which solves a large loose component in time proportional to its size. It proves nothing.
//
// Bulbs never see each other: placing one takes away any in its two lanes. Each step picks a dark cell or an
// unmet clue and makes the best move for it. Where no move helps, that rule's weight rises until one does
// (Morris's breakout method).
#pragma once

#include <vector>

#include "common/random.hpp"
#include "common/watch.hpp"
#include "search/lightup/components.hpp"

namespace lampline::lightup {

class LocalSearch {
 public:
  LocalSearch(const Position& position, Random& random, Watch& watch);

  // Whether it found bulbs for the component before `patience` units of work went by without a new best.
  // At first a number weighs as much as `clue_weight` dark cells.
  bool solve(const Component& component, int clue_weight, int64_t patience);
  bool has_bulb(int cell) const { return bulb_in_[board_.spots[cell].lanes[0]] == cell; }

 private:
  static constexpr int kNone = -1;

  void reset(const Component& component, int clue_weight);
  void scatter(const Component& component);
  void step();
  bool is_broken(int rule) const;
  void note(int rule);
  void raise_weight(int rule);
  template <class Visit>
  void each_move(int rule, Visit visit) const;
  int64_t cost_of_toggling(int cell);
  int64_t cost_at_clues(int cell, int change);
  void toggle(int cell);
  void set_bulb(int cell, bool on);

  const Position& position_;
  const Board& board_;
  Random& random_;
  Watch& watch_;
  // A rule is a cell that needs light, or board_.size() plus a clue. One that is not in play weighs 0.
  std::vector<int> weight_;
  std::vector<uint8_t> is_suspect_;
  std::vector<int> suspects_;  // All broken rules, and some that were.
  std::vector<int> bulb_in_;
  std::vector<int64_t> stake_;  // For each lane, the weight of the cells that nothing else lights.
  std::vector<int> missing_;
  int64_t broken_count_ = 0;
};

}  // namespace lampline::lightup

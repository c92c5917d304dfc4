// Local search, which solves a large loose component in time proportional to its size. It proves nothing.
//
// Bulbs never see each other: placing one takes away any in its two lanes. Each step picks a dark cell or an
// unmet clue, and there are two ways to go on.
//
// Morris's breakout method makes the best move for that rule. Where no move helps, the rule's weight rises
// until one does. That is the quick way on a loose board, but among long lanes it makes new faults as fast as
// it mends old ones.
//
// Focused Metropolis search (Seitz, Alava and Orponen) draws any move for the rule, and makes a harmful one
// only by chance. So the few faults of a tight board wander until they meet and cancel. We add a little
// weight, which fades again, to rules that stay broken.
#pragma once

#include <deque>
#include <vector>

#include "common/random.hpp"
#include "common/watch.hpp"
#include "search/lightup/components.hpp"

namespace lampline::lightup {

class LocalSearch {
 public:
  enum Method { kBreakout, kMetropolis };

  LocalSearch(const Position& position, Random& random, Watch& watch);

  // Whether it found bulbs for the component before `patience` units of work went by without a new best.
  bool solve(const Component& component, Method method, int64_t patience);
  bool has_bulb(int cell) const { return bulb_in_[board_.spots[cell].lanes[0]] == cell; }

 private:
  static constexpr int kNone = -1;

  void reset(const Component& component, int clue_weight);
  void scatter(const Component& component);
  int pick_broken();
  void break_out(int rule);
  void walk(int rule);
  int random_move(int rule);
  bool is_broken(int rule) const;
  void note(int rule);
  void add_weight(int rule, int change);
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
  std::deque<int> raised_;     // The rules whose weight has yet to fade, oldest first.
  std::vector<int> bulb_in_;
  std::vector<int64_t> stake_;  // For each lane, the weight of the cells that nothing else lights.
  std::vector<int> missing_;
  int64_t broken_count_ = 0;
};

}  // namespace lampline::lightup

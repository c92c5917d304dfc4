// The fewest double tiles, by core-guided search (OLL) on the oracle.
//
// A *wish* is a soft literal: breaking it costs a double. Each wish that the known solution breaks is assumed
// in turn, together with all the wishes that the solution meets. A model of those is another solution. If
// there is none, the solver gives a core: wishes of which at least one must break. That raises the lower
// bound, and the next round wishes that only one of them breaks.
//
// Unlike a general MaxSAT solver it knows where to look, and it always has a solution to show.
#pragma once

#include <map>
#include <memory>

#include "search/oracle.hpp"

namespace lampline::meander {

class FewestDoubles {
 public:
  FewestDoubles(const Cells& cells, int width, const Cells& solution, Watch& watch);

  // Asks once for each wish that is still open, and gives the work done, which is at most about `effort`.
  int64_t advance(int64_t effort, Watch& watch);
  // These two may be called after the watch has thrown.
  Cells solution() const { return oracle_->solution(); }
  int lower_bound() const { return lower_bound_; }

 private:
  using Literals = std::vector<Literal>;

  // A sequential counter. `enough[i]` follows when as many of the inputs up to i hold as it has counted to.
  struct Counter {
    Literals inputs, enough;
  };

  void begin_round(const Cells& solution, Watch& watch);
  bool settle(Literal wish, int64_t effort, Watch& watch);
  void relax(Literals core);
  void count_one_more(Counter& counter);
  void wish_for_no_more(Counter counter);

  Cells cells_;
  Formula formula_;
  int lower_bound_ = 0;
  std::map<Literal, Counter> wishes_;  // The counter is empty for the wish that a cell be single.

  // Of this round.
  std::unique_ptr<SatOracle> oracle_;
  Literals open_, granted_;
  std::vector<Literals> cores_;
  int64_t effort_per_wish_ = 0;
};

}  // namespace lampline::meander

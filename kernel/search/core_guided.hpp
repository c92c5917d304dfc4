// The fewest or the most bulbs or double tiles, by core-guided MaxSAT (OLL) on the oracle.
//
// A *wish* is a soft literal: we would like it to hold. Each wish that the known solution breaks is assumed
// in turn, together with all the wishes that the solution meets. A model of those is another solution. If
// there is none, the solver gives a core: wishes of which at least one must break. That moves the
// bound, and the next round wishes that only one of them breaks.
//
// Unlike a general MaxSAT solver it knows where to look, and it always has a solution to show.
#pragma once

#include <map>
#include <memory>

#include "search/oracle.hpp"

namespace lampline {

class CoreGuided {
 public:
  // Each wish that holds makes a solution better by `worth`.
  CoreGuided(Cells cells, Formula formula, std::span<const Literal> wishes, double worth,
             const Cells& solution, Watch& watch);

  // Asks once for each wish that is still open, with more effort than the last time. `shrinking` is the
  // effort of each try to drop a wish from a core.
  void advance(int64_t shrinking, Watch& watch);
  // These two may be called after the watch has thrown.
  Cells solution() const { return oracle_->solution(); }
  double most_gain() const { return most_gain_; }  // No solution beats the first by more.

 private:
  using Literals = std::vector<Literal>;

  // A sequential counter. `enough[i]` follows when as many of the inputs up to i hold as it has counted to.
  struct Counter {
    Literals inputs, enough;
  };

  void begin_round(const Cells& solution, Watch& watch);
  bool settle(Literal wish, int64_t shrinking, Watch& watch);
  void shrink(Literals& others, Literal wish, int64_t effort, Watch& watch);
  void relax(Literals core);
  void count_one_more(Counter& counter);
  void wish_for_no_more(Counter counter);

  Cells cells_;
  Formula formula_;
  double worth_, most_gain_ = 0;
  std::map<Literal, Counter> wishes_;  // The counter is empty for a wish of the puzzle's own.

  // Of this round.
  std::unique_ptr<SatOracle> oracle_;
  Literals open_, granted_;
  std::vector<Literals> cores_;
  int64_t effort_per_wish_ = 0;
};

CoreGuided lightup_optimizer(const Cells& cells, int width, const Cells& solution, bool most, Watch& watch);

// Of a chessboard, on which a meander's doubles are counted. One may be far the easier to prove.
enum class Colour : uint8_t { kFewerDoubles, kMoreDoubles };
CoreGuided meander_optimizer(const Cells& cells, int width, const Cells& solution, bool most, Watch& watch,
                             Colour colour);

}  // namespace lampline

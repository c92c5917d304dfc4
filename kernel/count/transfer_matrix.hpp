// Counts and samples the solutions of either puzzle by the transfer-matrix method, also known as
// frontier-based search: one sweep over the board, a cell at a time.
//
// All that the cells still to come need to know of those already filled is the state of the frontier between
// them, so fillings with equal states are counted together. Whenever one state is left, its count is a factor
// of the total and is set aside, which keeps numbers short on a board that falls into parts.
#pragma once

#include <optional>

#include "count/layer.hpp"
#include "count/rule.hpp"

namespace lampline::count {

class TransferMatrix {
 public:
  // Chooses an order unless it is given one. Throws `TooWide`.
  TransferMatrix(Problem problem, std::optional<std::vector<int>> order, Watch& watch);

  const Order& order() const { return order_; }
  int step() const { return step_; }
  bool is_done() const { return step_ == std::ssize(order_.items) || layer_.size() == 0; }
  const Layer& layer() const { return layer_; }
  // Takes up a sweep of the same board and order where it was left.
  void resume(int step, size_t limbs, std::vector<uint64_t> data);

  // Takes steps until about so many states are done, and adds to `factors`. Their product is the count once
  // the sweep is done. If this throws, the sweep and the factors are left after a whole step.
  void advance(int64_t states, std::vector<Natural>& factors, Watch& watch);

  // One exactly uniform solution for each seed, or none if there is none. The sweep must be at its start.
  std::vector<Cells> sample(const std::vector<uint64_t>& seeds, Watch& watch);

 private:
  // A solution traced from its end: the `rank`th of the ways to reach state `at` of the layer in hand.
  struct Trace {
    Random random;
    Cells cells;
    size_t at = 0;
    Natural rank = {};
  };

  Natural take_step(int step, const Layer& from, Layer& to, Watch& watch);
  void trace_back(int step, const Layer& from, const Layer& to, std::vector<Trace>& traces, Watch& watch);
  template <class Visit>
  void each_move(int step, const Layer& from, Watch& watch, Visit visit);

  Problem problem_;
  Order order_;
  std::optional<Slots> slots_;
  int step_ = 0;
  Layer layer_{1, 1, {}}, next_{1, 1, {}};
  Merger merger_;
};

}  // namespace lampline::count

// Counts and samples the solutions of either puzzle by the transfer-matrix method, also known as
// frontier-based search: one sweep over the board, a cell at a time.
//
// All that the cells still to come need to know of those already filled is the state of the frontier between
// them, so fillings with equal states are counted together. Whenever one state is left, its count is a factor
// of the total and is set aside, which keeps numbers short on a board that falls into parts.
//
// A few steps in a row, a *pass*, touch only some of the slots, and states that differ in the others cannot
// meet during it. So a large layer is cut into shards by those others. Each shard goes through the whole pass
// by itself, in the cache, on any thread.
#pragma once

#include <optional>

#include "count/rule.hpp"
#include "count/shards.hpp"

namespace lampline::count {

class TransferMatrix {
 public:
  // Chooses an order unless it is given one. Throws `TooWide`.
  TransferMatrix(Problem problem, std::optional<std::vector<int>> order, Watch& watch);

  const Order& order() const { return order_; }
  int step() const { return step_; }
  bool is_done() const { return step_ == std::ssize(order_.items) || states_in(shards_) == 0; }
  size_t layer_bytes() const { return bytes_in(shards_); }
  int slot_bits() const { return problem_.rule ? problem_.rule->slot_bits() : 8; }
  // Joins the shards into one.
  const Layer& whole_layer();
  // Takes up a sweep of the same board and order where it was left. Its slots may have been wider.
  void resume(int step, int slot_bits, size_t limbs, std::vector<uint64_t> data);

  // Makes a solution count x times over for each tallied symbol in an open cell, where x is 2^(64 * limbs).
  // Each factor is then a polynomial in x, packed as in Kronecker substitution. The sweep must be at its
  // start. Gives the number of tallied symbols in the other cells.
  int weigh(size_t limbs);

  // Takes steps until about so many states are done, and adds to `factors`. Their product is the count once
  // the sweep is done. If this throws, the sweep and the factors are left after a whole step.
  void advance(int64_t states, size_t threads, std::vector<Natural>& factors, Watch& watch);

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

  // One thread's memory, on cache lines of its own.
  struct alignas(128) Scratch {
    Merger merger;
    std::array<Layer, 2> layers;
    Moves moves{};
  };

  struct Pass {
    std::vector<std::unique_ptr<Step>> steps;
    State untouched;  // The bits of the slots that no step has.
  };

  std::unique_ptr<Step> step_at(int step) const;
  Pass next_pass(size_t states) const;
  void cut_for(const Pass& pass, size_t threads, std::vector<Natural>& factors, Watch& watch);
  void run(const Pass& pass, size_t threads, Watch& watch);
  void take_step(const Step& step, const Layer& from, Layer& to, Scratch& scratch, Watch& watch) const;
  template <size_t kWords>
  void merge_moves(const Step& step, const Layer& from, Scratch& scratch, Watch& watch) const;
  void trace_back(int step, const Layer& from, const Layer& to, std::vector<Trace>& traces, Watch& watch);

  Problem problem_;
  Order order_;
  std::optional<Slots> slots_;
  int step_ = 0;
  size_t weight_limbs_ = 0;
  Shards shards_{1};
  std::vector<Scratch> scratch_{1};
};

}  // namespace lampline::count

#include "count/transfer_matrix.hpp"

#include <cmath>

#include "count/effort.hpp"
#include "count/threads.hpp"

namespace lampline::count {
namespace {

// Enough for any count of the next layer: the sum of these, times the most moves from one state.
size_t limbs_after(const Layer& layer) {
  for (size_t limbs = layer.limbs;; --limbs) {
    uint64_t any = 0, high_halves = 0;
    for (size_t at = 0, size = layer.size(); at < size; ++at) {
      any |= layer.count(at)[limbs - 1];
      high_halves += (layer.count(at)[limbs - 1] >> 32) + 1;
      if (high_halves * std::tuple_size_v<Moves> >> 32) return limbs + 1;
    }
    if (any != 0 || limbs == 1) return limbs;
  }
}

// Sets aside the count of a lone state. The empty number stands for no factor.
Natural take_factor(Layer& layer) {
  if (layer.size() != 1) return {};
  const Natural factor(layer.count(0).begin(), layer.count(0).end());
  layer.limbs = 1;
  layer.data.resize(layer.words);
  layer.data.push_back(1);
  return factor;
}

Layer copy_of(const Layer& layer, Watch& watch) {
  watch.reserve(layer.data.size() * sizeof(uint64_t));
  return layer;
}

size_t words_for(int slots, int slot_bits) { return std::max(1, (slots * slot_bits + 63) / 64); }

uint64_t slot_mask(int slot_bits) { return (uint64_t{1} << slot_bits) - 1; }

Layer repacked(const Layer& layer, int slots, int old_bits, int new_bits) {
  Layer packed{words_for(slots, new_bits), layer.limbs};
  packed.data.resize(layer.size() * packed.stride());
  for (size_t at = 0, size = layer.size(); at < size; ++at) {
    uint64_t* state = &packed.data[at * packed.stride()];
    for (int slot = 0; slot < slots; ++slot) {
      const uint64_t value = layer.state(at)[slot * old_bits / 64] >> slot * old_bits % 64;
      state[slot * new_bits / 64] |= (value & slot_mask(new_bits)) << slot * new_bits % 64;
    }
    std::ranges::copy(layer.count(at), state + packed.words);
  }
  return packed;
}

}  // namespace

TransferMatrix::TransferMatrix(Problem problem, std::optional<std::vector<int>> order, Watch& watch)
    : problem_(std::move(problem)) {
  if (!problem_.rule) return;
  order_ = order ? Order{std::move(*order)} : choose_order(problem_.rule->graph(), watch);
  Layer& layer = shards_[0];
  layer.words = words_for(slots_.emplace(problem_.rule->graph(), order_.items).count, slot_bits());
  layer.data.resize(layer.words);
  layer.data.push_back(1);
}

const Layer& TransferMatrix::whole_layer() {
  if (shards_.size() > 1) {
    Watch idle;
    shards_ = regrouped(shards_, 1, [](const uint64_t*) { return 0; }, 0, 1, idle);
  }
  return shards_[0];
}

void TransferMatrix::resume(int step, int slot_bits, size_t limbs, std::vector<uint64_t> data) {
  const bool fits = slots_ && (slot_bits == 8 || slot_bits == this->slot_bits());
  if (!fits || step < 0 || step > std::ssize(order_.items) || limbs < 1 || limbs > data.size() ||
      data.size() % (words_for(slots_->count, slot_bits) + limbs)) {
    throw std::invalid_argument("the layer is not one of this sweep");
  }
  Layer layer{words_for(slots_->count, slot_bits), limbs, std::move(data)};
  if (slot_bits != this->slot_bits()) layer = repacked(layer, slots_->count, slot_bits, this->slot_bits());
  step_ = step;
  shards_.resize(1);
  shards_[0] = std::move(layer);
}

int TransferMatrix::weigh(size_t limbs) {
  if (step_ != 0 || limbs > INT32_MAX / 64) throw std::invalid_argument("this sweep cannot be so weighed");
  weight_limbs_ = limbs;
  return std::ranges::count_if(
      problem_.cells, [&](uint8_t cell) { return std::has_single_bit(cell) && (cell & problem_.tallied); });
}

void TransferMatrix::advance(int64_t states, size_t threads, std::vector<Natural>& factors, Watch& watch) {
  if (threads < 1) throw std::invalid_argument("a sweep needs a thread");
  while (states > 0 && !is_done()) {
    const size_t size = states_in(shards_);
    if (size < kLeastStatesToShard) {
      take_step(*step_at(step_), shards_[0], scratch_[0].layers[0], scratch_[0], watch);
      std::swap(shards_[0], scratch_[0].layers[0]);
      ++step_;
      states -= size + 8;
    } else {
      const Pass pass = next_pass(size);
      cut_for(pass, threads, factors, watch);
      run(pass, threads, watch);
      states -= size * pass.steps.size();
    }
    if (states_in(shards_) >= kLeastStatesToShard) continue;
    whole_layer();
    if (Natural factor = take_factor(shards_[0]); bit_length(factor) > 1)
      factors.push_back(std::move(factor));
  }
}

std::unique_ptr<Step> TransferMatrix::step_at(int step) const {
  return problem_.rule->step(*slots_, step, order_.items[step]);
}

// It depends on the states alone, so that a weighed sweep has the same factors as a plain one.
TransferMatrix::Pass TransferMatrix::next_pass(size_t states) const {
  const int end = std::min<int>(step_ + kMostStepsAPass, order_.items.size());
  int spare_slots = slots_->in_use[step_] * kGroupBits / static_cast<int>(std::bit_width(states));
  Pass pass;
  pass.untouched.fill(~uint64_t{0});
  for (int step = step_; step < end; ++step) {
    State untouched = pass.untouched;
    for (int tie : problem_.rule->graph().ties[order_.items[step]]) {
      if (slots_->slot[tie] < 0) continue;
      const int bit = slots_->slot[tie] * slot_bits();
      spare_slots -= slots_->first_step[tie] < step_ && (untouched[bit / 64] >> bit % 64 & 1);
      untouched[bit / 64] &= ~(slot_mask(slot_bits()) << bit % 64);
    }
    if (spare_slots < 0 && step > step_) break;
    pass.steps.push_back(step_at(step));
    pass.untouched = untouched;
  }
  return pass;
}

void TransferMatrix::cut_for(const Pass& pass, size_t threads, std::vector<Natural>& factors, Watch& watch) {
  const size_t count = std::min(1 + layer_bytes() / kShardBytes, kMostShards), words = shards_[0].words;
  const auto shard_of = [&](const uint64_t* state) {
    uint64_t hash = 0;
    for (size_t word = 0; word < words; ++word) {
      hash = Random(hash ^ problem_.rule->lasting_part(state[word] & pass.untouched[word])).next();
    }
    return static_cast<size_t>((hash >> 32) * count >> 32);
  };
  // A power of x that all the polynomials share is a factor too.
  const size_t dropped = weight_limbs_ ? low_zeros_in(shards_) / weight_limbs_ * weight_limbs_ : 0;
  shards_ = regrouped(shards_, count, shard_of, dropped, threads, watch);
  if (dropped > 0) factors.emplace_back(dropped + 1).back() = 1;
}

void TransferMatrix::run(const Pass& pass, size_t threads, Watch& watch) {
  scratch_.resize(std::min(threads, shards_.size()));
  Shards results(shards_.size());
  share_out(shards_.size(), threads, watch, [&](size_t shard, size_t thread, Watch& own_watch) {
    Scratch& scratch = scratch_[thread];
    const Layer* from = &shards_[shard];
    for (size_t at = 0; at < pass.steps.size(); ++at) {
      take_step(*pass.steps[at], *from, scratch.layers[at % 2], scratch, own_watch);
      from = &scratch.layers[at % 2];
    }
    results[shard] = copy_of(*from, own_watch);
  });
  shards_ = std::move(results);
  step_ += pass.steps.size();
}

void TransferMatrix::take_step(const Step& step, const Layer& from, Layer& to, Scratch& scratch,
                               Watch& watch) const {
  to.words = from.words;
  to.limbs = limbs_after(from) + weight_limbs_;
  scratch.merger.begin(to, from.size(), watch);
  if (from.words == 1) {
    merge_moves<1>(step, from, scratch, watch);
  } else if (from.words == 2) {
    merge_moves<2>(step, from, scratch, watch);
  } else {
    merge_moves<0>(step, from, scratch, watch);
  }
  scratch.merger.end();
}

// `kWords` is the layer's, or 0 for a loop that takes any number.
template <size_t kWords>
void TransferMatrix::merge_moves(const Step& step, const Layer& from, Scratch& scratch, Watch& watch) const {
  // Moves wait in a batch while their parts of the table are fetched.
  constexpr size_t kBatch = 64;
  struct Waiting {
    std::array<uint64_t, kWords ? kWords : std::tuple_size_v<State>> state;
    uint64_t hash;
    size_t source, shift;
  };
  std::array<Waiting, kBatch + std::tuple_size_v<Moves>> batch;
  const size_t words = kWords ? kWords : from.words, size = from.size();
  Merger& merger = scratch.merger;
  for (size_t source = 0; source < size;) {
    size_t waiting = 0;
    const size_t first = source;
    for (; source < size && waiting < kBatch; ++source) {
      const int count = step.expand(from.state(source), words, scratch.moves);
      for (const Move& move : std::span(scratch.moves).first(count)) {
        Waiting& next = batch[waiting++];
        std::copy_n(move.state.begin(), words, next.state.begin());
        next.hash = merger.hash<kWords>(move.state.data());
        next.source = source;
        next.shift = move.symbol & problem_.tallied ? weight_limbs_ : 0;
        merger.prefetch(next.hash);
      }
    }
    for (const Waiting& next : std::span(batch).first(waiting)) {
      merger.merge<kWords>(next.state.data(), next.hash, from.count(next.source), next.shift);
    }
    watch.tick((source - first) * (2 + from.stride() / 4));
  }
}

// Only every so many layers are kept. Those between are made again, one stretch at a time from the end.
std::vector<Cells> TransferMatrix::sample(const std::vector<uint64_t>& seeds, Watch& watch) {
  if (step_ != 0 || weight_limbs_ != 0) throw std::invalid_argument("the sweep is not at its start");
  const int steps = order_.items.size(), stretch = std::sqrt(steps) + 1;
  std::vector<Layer> kept;
  Layer layer = shards_[0], next;
  const auto factor_of_step = [&](int step, const Layer& from) {
    take_step(*step_at(step), from, next, scratch_[0], watch);
    return take_factor(next);
  };
  for (int step = 0; step < steps; ++step, std::swap(layer, next)) {
    if (step % stretch == 0) kept.push_back(copy_of(layer, watch));
    factor_of_step(step, layer);
  }
  if (layer.size() == 0) return {};
  watch.reserve(seeds.size() * problem_.cells.size());
  std::vector<Trace> traces;
  for (uint64_t seed : seeds) traces.push_back({Random(seed), problem_.cells});
  for (; !kept.empty(); kept.pop_back()) {
    const int first = (kept.size() - 1) * stretch, end = std::min(steps, first + stretch);
    std::vector<Layer> layers(1, std::move(kept.back()));
    std::vector<Natural> factors;
    for (int step = first; step < end; ++step) {
      factors.push_back(factor_of_step(step, layers.back()));
      layers.push_back(copy_of(next, watch));
    }
    for (int step = end - 1; step >= first; --step) {
      if (const Natural& factor = factors[step - first]; !factor.empty()) {
        for (Trace& trace : traces) trace.rank = random_below(factor, trace.random);
      }
      trace_back(step, layers[step - first], layers[step - first + 1], traces, watch);
    }
  }
  std::vector<Cells> solutions;
  for (Trace& trace : traces) solutions.push_back(std::move(trace.cells));
  return solutions;
}

void TransferMatrix::trace_back(int step, const Layer& from, const Layer& to, std::vector<Trace>& traces,
                                Watch& watch) {
  Merger& merger = scratch_[0].merger;
  Layer wanted{to.words};
  merger.begin(wanted, traces.size(), watch);
  std::vector<std::vector<Trace*>> waiting;
  for (Trace& trace : traces) {
    const size_t at = merger.merge(to.state(trace.at), merger.hash(to.state(trace.at)), {});
    waiting.resize(std::max(waiting.size(), at + 1));
    waiting[at].push_back(&trace);
  }
  watch.tick(8 * traces.size());
  const int cell = problem_.rule->graph().cells[order_.items[step]];
  const std::unique_ptr<Step> filling = step_at(step);
  Moves& moves = scratch_[0].moves;
  for (size_t source = 0, size = from.size(); source < size; ++source) {
    for (const Move& move : std::span(moves).first(filling->expand(from.state(source), from.words, moves))) {
      const size_t at = merger.find(move.state.data());
      if (at == Merger::kAbsent) continue;
      std::erase_if(waiting[at], [&](Trace* trace) {
        if (!is_less(trace->rank, from.count(source))) {
          subtract(trace->rank, from.count(source));
          return false;
        }
        trace->at = source;
        trace->cells[cell] = move.symbol;
        return true;
      });
    }
    watch.tick(4 + from.stride());
  }
}

}  // namespace lampline::count

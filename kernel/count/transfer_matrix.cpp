#include "count/transfer_matrix.hpp"

#include <cmath>
#include <cstring>

namespace lampline::count {
namespace {

// Enough for any count of the next layer: the sum of these, times the most moves from one state.
size_t limbs_after(const Layer& layer) {
  Natural sum(layer.limbs + 1);
  for (size_t at = 0; at < layer.size(); ++at) add(sum, layer.count(at));
  return (bit_length(sum) + std::bit_width(std::tuple_size_v<Moves>)) / 64 + 1;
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

}  // namespace

TransferMatrix::TransferMatrix(Problem problem, std::optional<std::vector<int>> order, Watch& watch)
    : problem_(std::move(problem)) {
  if (!problem_.rule) return;
  order_ = order ? Order{std::move(*order)} : choose_order(problem_.rule->graph(), watch);
  slots_.emplace(problem_.rule->graph(), order_.items);
  layer_.words = std::max(1, (slots_->count + 7) / 8);
  layer_.data.resize(layer_.words);
  layer_.data.push_back(1);
}

void TransferMatrix::resume(int step, size_t limbs, std::vector<uint64_t> data) {
  if (step < 0 || step > std::ssize(order_.items) || limbs < 1 || limbs > data.size() ||
      data.size() % (layer_.words + limbs)) {
    throw std::invalid_argument("the layer is not one of this sweep");
  }
  step_ = step, layer_.limbs = limbs, layer_.data = std::move(data);
}

void TransferMatrix::advance(int64_t states, std::vector<Natural>& factors, Watch& watch) {
  while (states > 0 && !is_done()) {
    states -= layer_.size() + 8;
    Natural factor = take_step(step_, layer_, next_, watch);
    if (bit_length(factor) > 1) factors.push_back(std::move(factor));
    std::swap(layer_, next_), ++step_;
  }
}

template <class Visit>
void TransferMatrix::each_move(int step, const Layer& from, Watch& watch, Visit visit) {
  problem_.rule->prepare(*slots_, step, order_.items[step]);
  Moves moves{};
  std::array<uint64_t, sizeof(State) / 8> state;
  for (size_t at = 0, size = from.size(); at < size; ++at) {
    const int count =
        problem_.rule->expand(reinterpret_cast<const uint8_t*>(from.state(at)), 8 * from.words, moves);
    for (const Move& move : std::span(moves).first(count)) {
      for (size_t word = 0; word < from.words; ++word) std::memcpy(&state[word], &move.state[8 * word], 8);
      visit(at, state.data(), move.symbol);
    }
    watch.tick(4 + from.stride());
  }
}

Natural TransferMatrix::take_step(int step, const Layer& from, Layer& to, Watch& watch) {
  to.words = from.words, to.limbs = limbs_after(from);
  merger_.begin(to, from.size(), watch);
  // States wait in a queue while their part of the table is fetched.
  constexpr size_t kQueued = 16;
  std::array<uint64_t, kQueued * sizeof(State) / 8> states;
  std::array<std::pair<uint64_t, size_t>, kQueued> queue;
  size_t queued = 0;
  const auto merge = [&](size_t at) {
    merger_.merge(&states[at * to.words], queue[at].first, from.count(queue[at].second));
  };
  each_move(step, from, watch, [&](size_t source, const uint64_t* state, uint8_t) {
    const size_t at = queued++ % kQueued;
    if (queued > kQueued) merge(at);
    for (size_t word = 0; word < to.words; ++word) states[at * to.words + word] = state[word];
    queue[at] = {merger_.hash(state), source};
    merger_.prefetch(queue[at].first);
  });
  for (size_t at = queued - std::min(queued, kQueued); at < queued; ++at) merge(at % kQueued);
  return take_factor(to);
}

// Only every so many layers are kept. Those between are made again, one stretch at a time from the end.
std::vector<Cells> TransferMatrix::sample(const std::vector<uint64_t>& seeds, Watch& watch) {
  if (step_ != 0) throw std::invalid_argument("the sweep is not at its start");
  const int steps = order_.items.size(), stretch = std::sqrt(steps) + 1;
  std::vector<Layer> kept;
  Layer layer = layer_;
  for (int step = 0; step < steps; ++step, std::swap(layer, next_)) {
    if (step % stretch == 0) kept.push_back(copy_of(layer, watch));
    take_step(step, layer, next_, watch);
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
      factors.push_back(take_step(step, layers.back(), next_, watch));
      layers.push_back(copy_of(next_, watch));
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
  Layer wanted{to.words, 1, {}};
  merger_.begin(wanted, traces.size(), watch);
  std::vector<std::vector<Trace*>> waiting;
  for (Trace& trace : traces) {
    const size_t at = merger_.merge(to.state(trace.at), merger_.hash(to.state(trace.at)), {});
    waiting.resize(std::max(waiting.size(), at + 1));
    waiting[at].push_back(&trace);
  }
  watch.tick(8 * traces.size());
  const int cell = problem_.rule->graph().cells[order_.items[step]];
  each_move(step, from, watch, [&](size_t source, const uint64_t* state, uint8_t symbol) {
    const size_t at = merger_.find(state);
    if (at == Merger::kAbsent) return;
    std::erase_if(waiting[at], [&](Trace* trace) {
      if (!is_less(trace->rank, from.count(source))) return subtract(trace->rank, from.count(source)), false;
      trace->at = source, trace->cells[cell] = symbol;
      return true;
    });
  });
}

}  // namespace lampline::count

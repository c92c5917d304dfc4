#include "count/dense/sweep.hpp"

#include <algorithm>

#include "count/effort.hpp"
#include "count/threads.hpp"

namespace lampline::dense {
namespace {

constexpr int kMostThreads = 1024;

size_t longest_run_lines(int slots) { return run_length(slots / 2) / kMostLanes; }

}  // namespace

uint64_t Sweep::working_bytes(int slots, int window_slots, int threads) {
  check_slots(slots);
  const int window = std::clamp(window_slots, 2, std::min(slots, kMostWindow));
  const uint64_t lines = buffer_length(window, slots - window) + 2 * longest_run_lines(slots);
  return JoinTables::most_bytes(slots / 2) + lines * sizeof(CacheLine) * std::clamp(threads, 1, kMostThreads);
}

Sweep::Sweep(int slots, const std::vector<Gates>& passes, std::span<uint8_t> memory, int threads, int lanes)
    : slots_(slots),
      lanes_(lanes),
      runner_(batch_runner(lanes)),
      table_(slots, memory),
      passes_(passes),
      zeros_(longest_run_lines(slots)),
      scratch_(std::clamp(threads, 1, kMostThreads)) {
  for (const Gates& gates : passes) {
    check_gates(gates, slots);
    Mask in_use = in_use_.back();
    for (const Gate& gate : gates) in_use = gate.in_use_after(in_use);
    in_use_.push_back(in_use);
  }
}

void Sweep::start(Residue modulus, int passes_done) {
  if (modulus < 2 || modulus > 1u << 31) throw std::invalid_argument("the modulus is out of range");
  if (passes_done < 0 || passes_done > std::ssize(passes_)) throw std::invalid_argument("no such pass");
  modulus_ = modulus;
  passes_done_ = passes_done;
  if (passes_done == 0) table_.reset();
}

void Sweep::advance(Watch& watch) {
  if (modulus_ == 0 || passes_done_ == std::ssize(passes_)) throw std::invalid_argument("no pass is next");
  const Pass pass(passes_[passes_done_], in_use_[passes_done_]);
  const std::vector<Batch> batches = make_batches(pass, table_, lanes_);
  const auto threads =
      static_cast<int>(std::min(scratch_.size(), 1 + batches.size() / count::kLeastBatchesAThread));
  if (!batches.empty()) {
    prepare(pass, batches, threads, watch);
    run(pass, batches, threads, watch);
  }
  ++passes_done_;
}

// Allocates all that the threads will need, so that they cannot fail.
void Sweep::prepare(const Pass& pass, const std::vector<Batch>& batches, int threads, Watch& watch) {
  const int window = std::popcount(pass.window), links = batches.front().links;
  for (int pairs = 1; pairs <= (links + window) / 2; ++pairs) {
    for (int at = 0; at < 2 * pairs - 1; ++at) joins_.of(pairs, at), watch.tick(kWordCount[pairs] / 16);
  }
  const uint64_t length = buffer_length(window, links);
  for (Scratch& scratch : std::span(scratch_).first(threads)) {
    // The old buffer goes first, or the peak would be higher than `working_bytes` says.
    if (scratch.buffer.size() < length) scratch.buffer = std::vector<CacheLine>();
    if (scratch.buffer.empty()) scratch.buffer.resize(length);
    scratch.unwanted.resize(zeros_.size());
  }
}

void Sweep::run(const Pass& pass, const std::vector<Batch>& batches, int threads, Watch& watch) {
  const Work work{pass, table_, joins_, modulus_, zeros_.front().residues};
  const int window = std::popcount(pass.window);
  try {
    count::share_out(batches.size(), threads, watch, [&](size_t i, size_t thread, Watch& own_watch) {
      runner_(work, batches[i], scratch_[thread]);
      own_watch.tick(kWordCount[(batches[i].links + window) / 2]);
    });
  } catch (...) {
    modulus_ = 0;
    throw;
  }
}

Residue Sweep::folded(const std::vector<Mask>& endings) const {
  if (modulus_ == 0) throw std::invalid_argument("the sweep has not started");
  std::array<std::vector<uint32_t>, kMostPairs + 1> words;
  uint64_t sum = 0;
  for (Mask mask : endings) {
    check_mask(mask, slots_);
    if (!table_.is_live(mask)) continue;
    const int pairs = std::popcount(mask) / 2;
    if (words[pairs].empty()) words[pairs] = foldable_words(pairs);
    for (uint32_t word : words[pairs]) sum += table_.run(mask)[word];
    sum %= modulus_;
  }
  return static_cast<Residue>(sum);
}

}  // namespace lampline::dense

#include "count/dense/pass.hpp"

#include <algorithm>

namespace lampline::dense {
namespace {

// Numbers the window's masks so that those which the first gates mix are neighbours.
std::vector<Mask> window_masks(const Gates& gates) {
  std::vector<Mask> masks{0};
  for (const Gate& gate : gates) {
    for (int slot : {gate.left, gate.right}) {
      if (masks.back() >> slot & 1) continue;
      for (size_t i = 0, size = masks.size(); i < size; ++i) masks.push_back(masks[i] | 1u << slot);
    }
  }
  return masks;
}

// Of two masks that differ in the first slot, one has the right parity. So a block's number is half its
// mask's.
class Scheduler {
 public:
  Scheduler(const Gates& gates, const std::vector<Mask>& masks, int parity) : gates_(gates) {
    for (const Gate& gate : gates) {
      flips_.push_back(static_cast<int>(std::find(masks.begin(), masks.end(), gate.both()) - masks.begin()) /
                       2);
    }
    for (Mask mask : masks) {
      if (std::popcount(mask) % 2 != parity) continue;
      const auto block = static_cast<int>(schedule.blocks.size());
      schedule.blocks.push_back(mask);
      schedule.steps.push_back({Step::kLoad, block});
      gates_done_.push_back(0);
      push_on(block);
    }
  }

  Schedule schedule;

 private:
  // Takes a block through its next gates, for as long as the blocks that it mixes with are ready.
  void push_on(int block) {
    const size_t done = gates_done_[block];
    if (done == gates_.size()) return schedule.steps.push_back({Step::kStore, block});
    int other = block ^ flips_[done];
    if (other >= std::ssize(gates_done_) || gates_done_[other] != done) return;
    const Gate& gate = gates_[done];
    if (schedule.blocks[block] >> gate.right & 1) std::swap(block, other);
    const Mask mask = schedule.blocks[block];
    const Step::Kind kind = mask >> gate.left & 1 ? Step::kCarryOn : Step::kJoinOrOpen;
    schedule.steps.push_back({kind, block, other, std::popcount(mask & gate.before), gate.tiles});
    gates_done_[block] = gates_done_[other] = done + 1;
    push_on(block);
    if (gates_done_[other] == done + 1) push_on(other);
  }

  const Gates& gates_;
  std::vector<int> flips_;          // For each gate, how the numbers of the blocks that it mixes differ.
  std::vector<size_t> gates_done_;  // For each block that is loaded.
};

bool has_live_mask(const Pass& pass, const Table& table, Mask outside) {
  const std::vector<Mask>& blocks = pass.schedules[std::popcount(outside) % 2].blocks;
  return std::any_of(blocks.begin(), blocks.end(), [&](Mask mask) { return table.is_live(outside | mask); });
}

}  // namespace

Pass::Pass(const Gates& gates, Mask in_use) {
  for (const Gate& gate : gates) window |= gate.both();
  if (gates.empty() || gates.size() > kMostGates || std::popcount(window) > kMostWindow) {
    throw std::invalid_argument("a pass is empty or too large");
  }
  outside = in_use & ~window;
  before = gates.front().before & ~window;
  for (const Gate& gate : gates) {
    if ((gate.before & ~window) != before) throw std::invalid_argument("a pass has gates far apart");
  }
  const std::vector<Mask> masks = window_masks(gates);
  schedules = {Scheduler(gates, masks, 0).schedule, Scheduler(gates, masks, 1).schedule};
}

std::vector<Batch> make_batches(const Pass& pass, const Table& table, int lanes) {
  const int most = std::popcount(pass.outside);
  std::vector<std::vector<Mask>> alike((most + 1) * (most + 1));
  for_each_subset(pass.outside, [&](Mask outside) {
    if (!has_live_mask(pass, table, outside)) return;
    alike[std::popcount(outside) * (most + 1) + std::popcount(outside & pass.before)].push_back(outside);
  });
  std::vector<Batch> batches;
  for (int kind = static_cast<int>(alike.size()) - 1; kind >= 0; --kind) {
    for (size_t i = 0; i < alike[kind].size(); ++i) {
      if (i % lanes == 0) batches.push_back({kind / (most + 1), kind % (most + 1)});
      batches.back().outsides[batches.back().size++] = alike[kind][i];
    }
  }
  return batches;
}

uint64_t buffer_length(int window_slots, int outside_links) {
  uint64_t length = 0;
  for (Mask pattern = 0; pattern < 1u << window_slots; ++pattern) {
    const int links = outside_links + std::popcount(pattern);
    if (links % 2 == 0) length += run_length(links / 2);
  }
  return length;
}

}  // namespace lampline::dense

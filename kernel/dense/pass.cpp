#include "dense/pass.hpp"

#include <algorithm>

namespace lampline::dense {
namespace {

int place_in(Mask window, int slot) { return std::popcount(window & ((1u << slot) - 1)); }

Mask pattern_of(Mask window, Mask mask) {
  Mask pattern = 0;
  for (mask &= window; mask; mask &= mask - 1) pattern |= 1u << place_in(window, std::countr_zero(mask));
  return pattern;
}

bool has_live_mask(const Pass& pass, const Table& table, Mask outside) {
  return std::any_of(pass.pattern_masks.begin(), pass.pattern_masks.end(), [&](Mask inside) {
    return std::popcount(outside | inside) % 2 == 0 && table.is_live(outside | inside);
  });
}

}  // namespace

Pass::Pass(const Gates& slot_gates, Mask in_use) {
  for (const Gate& gate : slot_gates) window |= gate.both();
  if (!window || std::popcount(window) > kMostWindow) throw std::invalid_argument("no window fits a pass");
  outside = in_use & ~window;
  before = slot_gates.front().before & ~window;
  for (const Gate& gate : slot_gates) {
    if ((gate.before & ~window) != before) throw std::invalid_argument("a pass has gates far apart");
    gates.push_back({place_in(window, gate.left), place_in(window, gate.right),
                     pattern_of(window, gate.before), gate.tiles});
  }
  for_each_subset(window, [&](Mask mask) { pattern_masks.push_back(mask); });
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

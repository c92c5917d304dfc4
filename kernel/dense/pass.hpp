// A few neighbouring gates, applied in one trip through the table.
//
// The gates touch only the slots of their window, so each mask of the other slots, an outside, is a problem
// of its own. Outsides with equally many links before the window and after it are even the same problem, on
// different numbers. A batch of those fills the lanes of a vector.
#pragma once

#include "dense/table.hpp"

namespace lampline::dense {

constexpr int kMostWindow = 8, kMostPatterns = 1 << kMostWindow;

struct Pass {
  Pass(const Gates& gates, Mask in_use);

  Mask window = 0;
  Mask outside = 0;  // The other slots that may be occupied.
  Mask before = 0;   // Those of them that come before the window.

  // A pattern is a mask with the window's slots renumbered from 0. These gates act on patterns.
  Gates gates;
  std::vector<Mask> pattern_masks;
};

struct Batch {
  int links = 0, links_before = 0, size = 0;
  std::array<Mask, kMostLanes> outsides{};
};

// The outsides that have a live mask, in batches of at most `lanes`, the slowest first.
std::vector<Batch> make_batches(const Pass& pass, const Table& table, int lanes);

// How many vectors hold a batch.
uint64_t buffer_length(int window_slots, int outside_links);

}  // namespace lampline::dense

// A few neighbouring gates, applied in one trip through the table.
//
// The gates touch only the slots of their window, so each mask of the other slots, an outside, is a problem
// of its own. Outsides with equally many links before the window and after it are even the same problem, on
// different numbers. A batch of those fills the lanes of a vector.
#pragma once

#include "count/dense/table.hpp"

namespace lampline::dense {

// A block holds a batch's counts for one mask of the window's slots. Half of those masks give the frontier
// an even number of links.
constexpr int kMostWindow = 8, kMostBlocks = 1 << (kMostWindow - 1);
constexpr size_t kMostGates = 64;

struct Step {
  enum Kind { kLoad, kCarryOn, kJoinOrOpen, kStore } kind;
  int block;
  int other = 0;         // A gate mixes two blocks: with its left link or its right, with neither or both.
  int links_before = 0;  // Within the window.
  int tiles = 0;
};

// What a batch goes through. A step comes as early as it can, while its blocks are in the nearest cache.
struct Schedule {
  std::vector<Mask> blocks;
  std::vector<Step> steps;
};

struct Pass {
  Pass(const Gates& gates, Mask in_use);

  Mask window = 0;
  Mask outside = 0;                   // The other slots that may be occupied.
  Mask before = 0;                    // Those of them that come before the window.
  std::array<Schedule, 2> schedules;  // For an even and an odd number of links outside.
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

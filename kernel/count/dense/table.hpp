// The counts of all frontiers, without a hash table: for each mask, a run with one count for each Dyck word.
#pragma once

#include <span>

#include "count/dense/gate.hpp"

namespace lampline::dense {

// A count modulo a number of at most 2^31, so that the sum of two never overflows.
using Residue = uint32_t;

constexpr int kMostLanes = 16;

// Runs are padded to whole cache lines, which are also whole vectors.
constexpr uint32_t run_length(int pairs) { return (kWordCount[pairs] + kMostLanes - 1) & -kMostLanes; }

class Table {
 public:
  static uint64_t bytes(int slots);

  // The table lives in `memory`, which a checkpoint saves and restores as it is.
  Table(int slots, std::span<uint8_t> memory);

  Residue* run(Mask mask) const {
    const Mask high = mask >> low_bits_, low = mask & ((1u << low_bits_) - 1);
    const Half& half = halves_[high];
    return counts_ + half.start + low_starts_[half.row + low];
  }

  // The run of a mask that is not live counts as zeros, whatever it holds. A mask has an even number of
  // bits, so its lowest follows from the others.
  bool is_live(Mask mask) const { return live_[mask >> 1]; }
  void set_live(Mask mask, bool live) { live_[mask >> 1] = live; }

  // Leaves only the empty frontier, counted once.
  void reset();

 private:
  struct Half {
    uint64_t start;
    uint32_t row;
  };

  int low_bits_;
  std::vector<Half> halves_;          // By the high half of a mask.
  std::vector<uint64_t> low_starts_;  // By the number of bits in the high half, then by the low half.
  Residue* counts_;
  std::span<uint8_t> live_;
};

}  // namespace lampline::dense

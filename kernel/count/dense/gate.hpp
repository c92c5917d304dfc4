// A board as the dense sweep sees it: a list of gates, one for each cell, that act on numbered slots.
//
// A slot holds one link of the frontier. A set of occupied slots is a `Mask`.
#pragma once

#include <bit>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "count/dense/dyck.hpp"
#include "model/meander.hpp"

namespace lampline::dense {

using Mask = uint32_t;

// A cell may be left empty if it allows this ninth tile.
constexpr int kNoTile = 9;

constexpr bool allows(int tiles, int tile) { return tiles >> (tile - 1) & 1; }

struct Gate {
  int left;     // The slot of the west link, and afterwards of the south link.
  int right;    // The slot of the north link, and afterwards of the east link.
  Mask before;  // The slots that come before these two along the frontier.
  int tiles;

  Mask both() const { return 1u << left | 1u << right; }

  // The slots that may be occupied afterwards.
  Mask in_use_after(Mask in_use) const {
    const Mask south = (tiles & meander::kTouching[meander::kSouth]) != 0;
    const Mask east = (tiles & meander::kTouching[meander::kEast]) != 0;
    return (in_use & ~both()) | south << left | east << right;
  }
};

using Gates = std::vector<Gate>;

inline void check_slots(int slots) {
  if (slots < 2 || slots > kMostSlots) throw std::invalid_argument("too few or too many slots");
}

inline void check_gates(const Gates& gates, int slots) {
  const auto is_slot = [&](int slot) { return slot >= 0 && slot < slots; };
  for (const Gate& gate : gates) {
    if (!is_slot(gate.left) || !is_slot(gate.right) || gate.left == gate.right || gate.before >> slots ||
        gate.before & gate.both()) {
      throw std::invalid_argument("a gate does not fit the slots");
    }
  }
}

inline void check_mask(Mask mask, int slots) {
  if (mask >> slots || std::popcount(mask) % 2) throw std::invalid_argument("no frontier has this mask");
}

// Visits the subsets of `set` in increasing order.
template <class Visit>
void for_each_subset(Mask set, Visit visit) {
  Mask subset = 0;
  do {
    visit(subset);
  } while ((subset = (subset - set) & set));
}

}  // namespace lampline::dense

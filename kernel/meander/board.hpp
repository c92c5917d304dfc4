// How a meander board numbers its cells, links and corners.
#pragma once

#include <bit>

#include "common/cells.hpp"
#include "meander/tiles.hpp"

namespace lampline::meander {

struct Board {
  Board(const Cells& cells, int width) : width(width), height(height_of(cells, width)) {}

  int size() const { return width * height; }
  int beside(int cell, Side side) const { return cell + std::array{-width, 1, width, -1}[side]; }

  // A cell's east link is 2 * cell, and its south link the next.
  int link(int cell, Side side) const { return 2 * cell + std::array{1 - 2 * width, 0, 1, -2}[side]; }
  static int link_cell(int link) { return link / 2; }
  static Side link_side(int link) { return link % 2 ? kSouth : kEast; }
  int link_far_cell(int link) const { return beside(link_cell(link), link_side(link)); }

  int width, height;
};

// Whether some of the tiles touch this side and some do not.
constexpr bool is_open_side(uint8_t tiles, Side side) {
  return (tiles & kTouching[side]) && (tiles & ~kTouching[side]);
}

// Whether all four links are known, though the choice of 7 or 8 may not be.
constexpr bool is_shaped(uint8_t tiles) { return (tiles & (tiles - 1)) == 0 || tiles == kDoubles; }

// The side at which the path leaves the lowest of the tiles, or -1.
constexpr int exit_of(uint8_t tiles, Side side) { return kExit[std::countr_zero(tiles)][side]; }

}  // namespace lampline::meander

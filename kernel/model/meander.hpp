// The tiles of a meander, and how a board numbers its cells, links and corners.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "common/cells.hpp"

namespace lampline::meander {

// The eight tiles. In `Cells`, tile t is the bit 1 << (t - 1), and a hole has no bit.

enum Side { kNorth, kEast, kSouth, kWest };
constexpr std::array<Side, 4> kSides = {kNorth, kEast, kSouth, kWest};
constexpr Side opposite(Side side) { return static_cast<Side>(side ^ 2); }

constexpr uint8_t tile_bit(int tile) { return static_cast<uint8_t>(1 << (tile - 1)); }
constexpr uint8_t kHole = 0, kSeven = tile_bit(7), kEight = tile_bit(8), kDoubles = kSeven | kEight;

// For tiles 1 to 8, the side at which a path leaves for each side at which it enters, or -1.
constexpr std::array<std::array<int, 4>, 8> kExit = {{
    {-1, kWest, -1, kEast},
    {kSouth, -1, kNorth, -1},
    {kWest, -1, -1, kNorth},
    {kEast, kNorth, -1, -1},
    {-1, kSouth, kEast, -1},
    {-1, -1, kWest, kSouth},
    {kWest, kSouth, kEast, kNorth},
    {kEast, kNorth, kWest, kSouth},
}};

// For each side, the tiles that touch it.
constexpr std::array<uint8_t, 4> kTouching = [] {
  std::array<uint8_t, 4> tiles{};
  for (int tile = 1; tile <= 8; ++tile) {
    for (Side side : kSides) tiles[side] |= kExit[tile - 1][side] >= 0 ? tile_bit(tile) : 0;
  }
  return tiles;
}();

struct Board {
  Board(const Cells& cells, int width) : width(width), height(height_of(cells, width)) {}

  int size() const { return width * height; }
  bool is_dark(int cell) const { return (cell / width + cell % width) % 2 == 1; }  // On a chessboard.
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

constexpr bool is_optional_double(uint8_t tiles) { return (tiles & kDoubles) && (tiles & ~kDoubles); }

// The side at which the path leaves the lowest of the tiles, or -1.
constexpr int exit_of(uint8_t tiles, Side side) { return kExit[std::countr_zero(tiles)][side]; }

// Each corner of a cell is inside or outside the loop, and the path crosses a side whose two corners differ.
// Any colouring gives each cell an even number of links, so the one local rule is that it has some.
//
// A pattern is the colours of a cell's corners, a bit each, clockwise from the north-west: side s runs from
// corner s to corner s + 1. The rim is outside, so only inner corners are numbered: each takes the number of
// the cell whose north-west corner it is.

// A bit for each side that the path crosses.
constexpr int sides_of_pattern(int pattern) { return pattern ^ (pattern >> 1 | (pattern & 1) << 3); }

constexpr std::array<uint8_t, 16> kTilesOfPattern = [] {
  std::array<uint8_t, 16> tiles{};
  for (int pattern = 0; pattern < 16; ++pattern) {
    tiles[pattern] = 0xff;
    for (Side side : kSides) {
      tiles[pattern] &= sides_of_pattern(pattern) >> side & 1 ? kTouching[side] : ~kTouching[side];
    }
  }
  return tiles;
}();

// For each set of tiles, a bit for each pattern that fits one of them.
constexpr std::array<uint16_t, 256> kPatternsOfTiles = [] {
  std::array<uint16_t, 256> patterns{};
  patterns[kHole] = 1 | 1 << 15;
  for (int tiles = 1; tiles < 256; ++tiles) {
    for (int pattern = 0; pattern < 16; ++pattern) {
      if (tiles & kTilesOfPattern[pattern]) patterns[tiles] |= 1 << pattern;
    }
  }
  return patterns;
}();

// For each corner, the patterns in which it is inside.
constexpr std::array<uint16_t, 4> kInside = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};

// The east rim wraps round to the west rim of the next row, which is outside as well.
inline std::array<int, 4> corners_of(const Board& board, int cell) {
  return {cell, cell + 1, cell + board.width + 1, cell + board.width};
}

inline int corner_count(const Board& board) { return board.size() + board.width + 1; }

inline bool is_on_rim(const Board& board, int corner) {
  return corner < board.width || corner >= board.size() || corner % board.width == 0;
}

}  // namespace lampline::meander

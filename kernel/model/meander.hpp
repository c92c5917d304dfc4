// Each corner of a cell is inside or outside the loop, and the path crosses a side whose two corners differ.
// Any colouring gives each cell an even number of links, so the one local rule is that it has some.
//
// A pattern is the colours of a cell's corners, a bit each, clockwise from the north-west: side s runs from
// corner s to corner s + 1. The rim is outside, so only inner corners are numbered: each takes the number of
// the cell whose north-west corner it is.
#pragma once

#include "meander/board.hpp"

namespace lampline::meander {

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

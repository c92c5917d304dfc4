// The eight tiles. In `Cells`, tile t is the bit 1 << (t - 1), and a hole has no bit.
#pragma once

#include <array>
#include <cstdint>

namespace lampline::meander {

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

}  // namespace lampline::meander

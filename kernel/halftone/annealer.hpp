// Halftoning with one closed line.
//
// The line is the border of a two-colouring of the cells' corners, so any colouring gives each cell a tile or
// leaves it out. Annealing flips one corner at a time, to bring the blurred ink near the blurred picture, and
// refuses a flip that might cut the line in two. The error is kept blurred twice, as in direct binary search,
// so that a flip is priced from its own four cells. Bosch and Snyder (Bridges 2023) choose such tiles by
// integer programming instead. All sums are whole numbers, so a seed gives one line on every machine.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/cells.hpp"
#include "common/containers.hpp"
#include "common/random.hpp"
#include "common/watch.hpp"

namespace lampline::halftone {

class Annealer {
 public:
  // `tones` has a byte a cell: the ink wanted there, from 0 for none to 255 for a double tile's.
  Annealer(const Cells& tones, int width, bool every_cell, uint64_t seed, Watch& watch);

  // Tries as many flips as there are cells. At a `temperature` of 1, about the harm of one stray turn is put
  // up with.
  void sweep(double temperature, Watch& watch);

  // The line, with each double tile turned so that there is one loop.
  Cells tiles();

 private:
  // The four cells round a corner, clockwise from the north-west.
  using Square = std::array<int, 4>;

  int index(int row, int column) const;
  Square square_at(int cell) const { return {cell, cell + 1, cell + stride_ + 1, cell + stride_}; }
  void start_as_chessboard();
  void toggle(const Square& square);
  void try_flip(const Square& square, int64_t allowance);
  bool is_connected(const Square& square);
  void add_error(int cell, int ink);

  int width_, height_;
  int stride_;  // Rows have a margin as wide as the blur, so no loop looks out for the rim.
  bool every_cell_;
  Random random_;
  std::vector<uint8_t> sides_;  // A bit for each side of the cell that the line crosses.
  std::vector<uint8_t> waits_;  // How many good flips of the square are still to be passed over.
  std::vector<int32_t> error_;
  Marks seen_;
  std::vector<int> queue_;
};

}  // namespace lampline::halftone

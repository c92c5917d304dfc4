// A board as it crosses between Python and the kernel.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

namespace lampline {

// One byte a cell, in reading order. Each bit is a symbol that the cell may still hold, so one form serves
// for a puzzle, a position, a puzzle under assumptions, and a solution (one bit a cell).
using Cells = std::vector<uint8_t>;

constexpr size_t kMostCells = 4'000'000;

// The height of the board. Throws unless the cells make one.
inline int height_of(const Cells& cells, int width) {
  if (width < 1 || cells.empty() || cells.size() > kMostCells || cells.size() % width != 0) {
    throw std::invalid_argument("the cells do not make a board of this width");
  }
  return static_cast<int>(cells.size() / width);
}

}  // namespace lampline

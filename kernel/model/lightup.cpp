#include "model/lightup.hpp"

#include <bit>

namespace lampline::lightup {
namespace {

void add_white(Board& board, int cell, int column) {
  const int before[2] = {column > 0 ? cell - 1 : -1, cell - board.width};
  for (int axis : {0, 1}) {
    int lane = before[axis] >= 0 ? board.spots[before[axis]].lanes[axis] : -1;
    if (lane < 0) {
      lane = static_cast<int>(board.lanes.size());
      board.lanes.push_back({cell, axis == 0 ? 1 : board.width, 0});
    }
    board.spots[cell].lanes[axis] = lane;
    ++board.lanes[lane].length;
  }
}

void add_clue(Board& board, const Cells& cells, int cell, int column) {
  const int width = board.width, index = static_cast<int>(board.clues.size());
  Clue& clue = board.clues.emplace_back();
  clue.cell = cell, clue.number = std::countr_zero(cells[cell]) - std::countr_zero(kZero);
  clue.sides = {cell - width * (cell >= width), cell - (column > 0), cell + (column + 1 < width),
                cell + width * (cell + width < board.size())};
  for (int near : clue.sides) {
    if (cells[near] <= kOpen) clue.whites.add(near), board.spots[near].clues.add(index);
  }
}

}  // namespace

Board::Board(const Cells& cells, int width)
    : width(width), height(height_of(cells, width)), spots(cells.size()) {
  lanes.reserve(size() / 2 + 2);
  clues.reserve(size() / 6 + 2);
  for (int row = 0, cell = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column, ++cell) {
      if (cells[cell] != kOpen && (cells[cell] == 0 || (cells[cell] & (cells[cell] - 1)))) {
        throw std::invalid_argument("a cell is neither white nor one kind of block");
      }
      if (cells[cell] <= kOpen) add_white(*this, cell, column);
      if (cells[cell] >= kZero) add_clue(*this, cells, cell, column);
    }
  }
}

}  // namespace lampline::lightup

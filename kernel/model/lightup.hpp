// The fixed shape of a Light Up board: its lanes and its clues.
//
// A lane is a run of white cells between blocks. Each white cell joins one row lane to one column lane, so
// a solution is a maximal matching of lanes that meets the numbers.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/cells.hpp"

namespace lampline::lightup {

// The bits of a cell. The number k is kZero << k.
constexpr uint8_t kEmpty = 1, kBulb = 2, kOpen = kEmpty | kBulb, kBlock = 4, kZero = 8;

// Up to four indices.
class Few {
 public:
  void add(int item) { items_[size_++] = item; }
  int size() const { return size_; }
  const int* begin() const { return items_.data(); }
  const int* end() const { return items_.data() + size_; }
  // Visits each item, and -1 for what is missing from two. A loop's end would be mispredicted.
  template <class Visit>
  void each_padded(Visit visit) const {
    visit(items_[0]), visit(items_[1]);
    for (int at = 2; at < size_; ++at) visit(items_[at]);
  }

 private:
  std::array<int, 4> items_ = {-1, -1};
  int size_ = 0;
};

struct Lane {
  int first, stride, length;

  struct Iterator {
    int cell, stride;
    int operator*() const { return cell; }
    void operator++() { cell += stride; }
    bool operator!=(const Iterator& other) const { return cell != other.cell; }
  };
  Iterator begin() const { return {first, stride}; }
  Iterator end() const { return {first + length * stride, stride}; }
};

struct Clue {
  int cell, number;
  Few whites;
  std::array<int, 4> sides;  // Above, left, right and below. At the rim, the clue itself.
};

struct Spot {
  std::array<int, 2> lanes = {-1, -1};  // Row lane, then column lane.
  Few clues;
};

struct Board {
  // Throws unless each cell is white or exactly one kind of block.
  Board(const Cells& cells, int width);

  int size() const { return width * height; }
  bool is_white(int cell) const { return spots[cell].lanes[0] >= 0; }
  // The other lane through a cell.
  int across(int cell, int lane) const { return spots[cell].lanes[0] + spots[cell].lanes[1] - lane; }

  int width, height;
  std::vector<Spot> spots;  // One for each cell.
  std::vector<Lane> lanes;
  std::vector<Clue> clues;
};

}  // namespace lampline::lightup

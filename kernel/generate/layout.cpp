#include "generate/layout.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lampline::generate {
namespace {

using namespace lightup;

// A way round a new block is looked for among this many white cells.
constexpr size_t kLongestDetour = 300;
constexpr int kTriesForBlock = 60;

bool is_white(uint8_t cell) { return cell <= kOpen; }

}  // namespace

Layout::Layout(int width, int height, int symmetry, Random& random, Effort& effort)
    : width_(width),
      height_(height),
      symmetry_(symmetry),
      random_(random),
      effort_(effort),
      reached_(static_cast<size_t>(width) * height) {}

Few Layout::neighbours(int cell) const {
  Few near;
  const int column = cell % width_;
  if (cell >= width_) near.add(cell - width_);
  if (column > 0) near.add(cell - 1);
  if (column + 1 < width_) near.add(cell + 1);
  if (cell + width_ < width_ * height_) near.add(cell + width_);
  return near;
}

Few Layout::images(int cell) const {
  const int row = cell / width_, column = cell % width_;
  const int far_row = height_ - 1 - row, far_column = width_ - 1 - column;
  Few group;
  const auto add = [&](int at_row, int at_column) {
    const int image = at_row * width_ + at_column;
    if (std::ranges::find(group, image) == group.end()) group.add(image);
  };
  add(row, column);
  if (symmetry_ & kHalfTurn) add(far_row, far_column);
  if (symmetry_ & kLeftRight) add(row, far_column);
  if (symmetry_ & kTopBottom) add(far_row, column);
  if (symmetry_ & kQuarterTurns) add(column, far_row), add(far_column, row);
  return group;
}

// Whether the white neighbours of a new block still reach each other.
bool Layout::can_go_round(const Cells& cells, int block) {
  Few sides;
  for (int near : neighbours(block)) {
    if (is_white(cells[near])) sides.add(near);
  }
  if (sides.size() <= 1) return true;
  reached_.clear(), reached_.add(*sides.begin());
  flood_.assign(1, *sides.begin());
  for (size_t at = 0; at < flood_.size() && at < kLongestDetour; ++at) {
    effort_.spend(2);
    for (int near : neighbours(flood_[at])) {
      if (is_white(cells[near]) && reached_.add(near)) flood_.push_back(near);
    }
    if (std::ranges::all_of(sides, [&](int side) { return reached_.has(side); })) return true;
  }
  return false;
}

bool Layout::block(Cells& cells, const Few& group) {
  std::array<uint8_t, 4> before;
  for (int at = 0; at < group.size(); ++at) {
    before[at] = std::exchange(cells[group.begin()[at]], kBlock);
    if (can_go_round(cells, group.begin()[at])) continue;
    for (; at >= 0; --at) cells[group.begin()[at]] = before[at];
    return false;
  }
  return true;
}

bool Layout::scatter(Cells& cells, int blocks) {
  cells.assign(static_cast<size_t>(width_) * height_, kEmpty);
  std::vector<int> order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  random_.shuffle(order);
  // A cell that would cut the board in two may be free to go once its neighbours have.
  for (int before = -1; blocks > 0 && blocks != before;) {
    before = blocks;
    effort_.spend(order.size());
    for (size_t at = 0; at < order.size() && blocks > 0; ++at) {
      if (!is_white(cells[order[at]])) continue;
      const Few group = images(order[at]);
      if (*std::ranges::min_element(group) != order[at] || group.size() > blocks) continue;
      if (block(cells, group)) blocks -= group.size();
    }
  }
  return blocks == 0;
}

bool Layout::move_block_to(Cells& cells, int cell) {
  const Few group = images(cell);
  for (int tries = 0; tries < kTriesForBlock; ++tries) {
    const int source = random_.below(cells.size());
    if (is_white(cells[source]) || images(source).size() != group.size()) continue;
    if (std::ranges::none_of(neighbours(source), [&](int near) { return is_white(cells[near]); })) continue;
    for (int image : images(source)) cells[image] = kEmpty;
    if (block(cells, group)) return true;
    for (int image : images(source)) cells[image] = kBlock;
    break;
  }
  return false;
}

}  // namespace lampline::generate

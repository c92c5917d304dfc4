#include "generate/layout.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>
#include <utility>

#include "generate/efforts.hpp"
#include "generate/hooked_cross.hpp"

namespace lampline::generate {
namespace {

using namespace lightup;

// What a block adds to the crowding of a cell, by the lesser and the greater of their distances in rows and
// columns. A knight's move is a setter's usual step. The look's own rhythm counts for less.
constexpr int kRhythm = 6;
constexpr int kCrowding[4][4] = {{0, 24, 8, 2}, {0, 13, 2, 2}, {0, 0, 4, 1}, {0, 0, 0, 2}};
constexpr int kLongRun = 6;
constexpr unsigned kRingSides = 0b0101'0101;

bool is_white(uint8_t cell) { return cell <= kOpen; }

}  // namespace

Layout::Layout(int width, int height, LayoutLook look, Random& random, Effort& effort)
    : width_(width),
      height_(height),
      look_(std::move(look)),
      random_(random),
      effort_(effort),
      reached_(static_cast<size_t>(width) * height) {
  for (int down = -kReach; down <= kReach; ++down) {
    for (int right = -kReach; right <= kReach; ++right) {
      const auto [near, far] = std::minmax({std::abs(down), std::abs(right)});
      const bool is_in_rhythm = near == look_.rhythm.down && far == look_.rhythm.right;
      crowding_around_[down + kReach][right + kReach] = kCrowding[near][far] - kRhythm * is_in_rhythm;
    }
  }
}

// Visits a cell and then its images, some of which may be the same.
template <class Visit>
void Layout::for_images(int row, int column, Visit visit) const {
  const int far_row = height_ - 1 - row, far_column = width_ - 1 - column;
  const auto at = [&](int at_row, int at_column) { visit(at_row * width_ + at_column); };
  at(row, column);
  if (look_.symmetry & kHalfTurn) at(far_row, far_column);
  if (look_.symmetry & kLeftRight) at(row, far_column);
  if (look_.symmetry & kTopBottom) at(far_row, column);
  if (look_.symmetry & kQuarterTurns) at(column, far_row), at(far_column, row);
  if (look_.symmetry & kDiagonals) at(column, row), at(far_column, far_row);
}

bool Layout::draw(Cells& cells) {
  cells.assign(static_cast<size_t>(width_) * height_, kEmpty);
  crowding_.assign(cells.size(), 0);
  for (int column = 0; column < width_; ++column) {
    for (int row : {0, height_ - 1}) crowding_[row * width_ + column] += look_.rim_crowding;
  }
  for (int row = 0; row < height_; ++row) {
    for (int column : {0, width_ - 1}) crowding_[row * width_ + column] += look_.rim_crowding;
  }
  placed_ = 0;
  const bool has_middle = look_.symmetry & kHalfTurn && cells.size() % 2;
  if (has_middle && look_.blocks % 2 && look_.least_blocks == look_.blocks &&
      block(cells, std::array{static_cast<int>(cells.size() / 2)})) {
    placed_ = 1, crowd(cells.size() / 2);
  }
  for (const Layer& layer : look_.layers) draw_layer(cells, layer);
  return placed_ >= look_.least_blocks && !has_pinwheel(cells, width_);
}

// Under a half turn only the middle cell is its own image, so it is a block just if their number is odd.
bool Layout::takes_middle_amiss(const Stamp& stamp) const {
  return look_.symmetry & kHalfTurn && stamp.cells.size() % 2 > look_.blocks % 2u;
}

[[gnu::flatten]] void Layout::draw_layer(Cells& cells, const Layer& layer) {
  std::vector<int> anchors = anchors_of(layer.anchors);
  Stamp stamp, best;
  while (100 * int64_t{placed_} < int64_t{layer.percent} * look_.blocks && !anchors.empty()) {
    int least = INT_MAX, chosen = -1;
    for (int choices = 0; choices < look_.choices && !anchors.empty();) {
      int& anchor = anchors[random_.below(anchors.size())];
      const Motif& motif = layer.motifs[random_.below(layer.motifs.size())];
      effort_.spend(8 * motif.size());
      if (!make_stamp(anchor, motif, stamp) || placed_ + std::ssize(stamp.cells) > look_.blocks ||
          takes_middle_amiss(stamp) || !has_room(cells, stamp, layer.gap)) {
        anchor = anchors.back(), anchors.pop_back();
        continue;
      }
      int crowding = 0;
      for (const Orbit& orbit : stamp.orbits) {
        const int own = crowding_[orbit.row * width_ + orbit.column];
        crowding += orbit.size * (8 * own - look_.lane_cutting * lanes_cut(cells, orbit.row, orbit.column));
      }
      effort_.spend(4 * stamp.cells.size());
      crowding /= std::ssize(stamp.cells);
      if (crowding < least) least = crowding, chosen = anchor, std::swap(best, stamp);
      ++choices;
    }
    if (chosen < 0) return;
    if (!block(cells, best.cells)) {
      effort_.spend(anchors.size() / 16), std::erase(anchors, chosen);
      continue;
    }
    placed_ += best.cells.size();
    for (int cell : best.cells) crowd(cell);
  }
}

// One cell of each set of images. A lattice then keeps to its own part of the board, and meets its images
// along a seam.
std::vector<int> Layout::anchors_of(const Lattice& lattice) {
  std::vector<int> anchors;
  anchors.reserve(crowding_.size() / lattice.area() + 1);
  // Under a half turn, each cell of the lower half has an image before it.
  for (int row = 0; row < (look_.symmetry & kHalfTurn ? (height_ + 1) / 2 : height_); ++row) {
    for (int column = 0; column < width_; ++column) {
      if (lattice.area() > 1 && !lattice.has(row, column)) continue;
      int first = INT_MAX;
      for_images(row, column, [&](int image) { first = std::min(first, image); });
      if (first == row * width_ + column) anchors.push_back(first);
    }
  }
  effort_.spend(2 * width_ * height_);
  return anchors;
}

// False if the motif leaves the board.
bool Layout::make_stamp(int anchor, const Motif& motif, Stamp& stamp) const {
  stamp.clear();
  for (const auto [down, right] : motif) {
    const int row = anchor / width_ + down, column = anchor % width_ + right;
    if (std::min({row, column, height_ - 1 - row, width_ - 1 - column}) < look_.margin) return false;
    add_images(row, column, stamp);
  }
  return true;
}

void Layout::add_images(int row, int column, Stamp& stamp) const {
  int added = 0;
  for_images(row, column, [&](int image) {
    if (std::ranges::find(stamp.cells, image) == stamp.cells.end()) stamp.cells.push_back(image), ++added;
  });
  if (added > 0) stamp.orbits.push_back({row, column, added});
}

bool Layout::has_room(const Cells& cells, const Stamp& stamp, Gap gap) const {
  const auto is_own = [&](int near) { return std::ranges::find(stamp.cells, near) != stamp.cells.end(); };
  return std::ranges::none_of(stamp.orbits, [&](const Orbit& orbit) {
    const int cell = orbit.row * width_ + orbit.column;
    return !is_white(cells[cell]) || touches(cells, cell, gap) ||
           (look_.is_spaced && gap != Gap::kNone && std::ranges::any_of(neighbours(cell), is_own));
  });
}

// A bit for each block among the eight cells around one, clockwise from the north. `rim` says whether what
// lies beyond the board counts as a block.
unsigned Layout::ring(const Cells& cells, int cell, bool rim) const {
  const int column = cell % width_;
  const bool north = cell >= width_, south = cell + width_ < width_ * height_;
  const bool west = column > 0, east = column + 1 < width_;
  const auto at = [&](bool is_inside, int step) -> unsigned {
    return is_inside ? !is_white(cells[cell + step]) : rim;
  };
  return at(north, -width_) | at(north && east, 1 - width_) << 1 | at(east, 1) << 2 |
         at(south && east, width_ + 1) << 3 | at(south, width_) << 4 | at(south && west, width_ - 1) << 5 |
         at(west, -1) << 6 | at(north && west, -1 - width_) << 7;
}

bool Layout::touches(const Cells& cells, int cell, Gap gap) const {
  return gap != Gap::kNone && (ring(cells, cell, false) & (gap == Gap::kSides ? kRingSides : ~0u)) != 0;
}

// Greatest in the middle of two long lanes.
int Layout::lanes_cut(const Cells& cells, int row, int column) const {
  const int cell = row * width_ + column;
  const auto run = [&](int stride, int room) {
    int length = 0;
    while (length < std::min(room, kLongRun) && is_white(cells[cell + (length + 1) * stride])) ++length;
    return length + 1;
  };
  return run(-1, column) * run(1, width_ - 1 - column) + run(-width_, row) * run(width_, height_ - 1 - row);
}

void Layout::crowd(int cell) {
  if (look_.choices == 1) return;
  const int row = cell / width_, column = cell % width_;
  const int left = std::max(column - kReach, 0), right = std::min(column + kReach, width_ - 1);
  for (int r = std::max(row - kReach, 0); r <= std::min(row + kReach, height_ - 1); ++r) {
    int* const crowding = &crowding_[r * width_];
    const auto& added = crowding_around_[r - row + kReach];
    for (int c = left; c <= right; ++c) crowding[c] += added[c - column + kReach];
  }
  effort_.spend(20);
}

// False, with nothing changed, if that would cut the white cells in two.
bool Layout::block(Cells& cells, std::span<const int> stamp) {
  for (size_t at = 0; at < stamp.size(); ++at) {
    cells[stamp[at]] = kBlock;
    if (can_go_round(cells, stamp[at])) continue;
    for (int cell : stamp.first(at + 1)) cells[cell] = kEmpty;
    return false;
  }
  return true;
}

// Whether the white neighbours of a new block still reach each other.
bool Layout::can_go_round(const Cells& cells, int block) {
  Few sides;
  for (int near : neighbours(block)) {
    if (is_white(cells[near])) sides.add(near);
  }
  // Most neighbours meet at the block's corners. Three corners join four sides.
  const unsigned white = ~ring(cells, block, true) & 0xFF;
  const unsigned ways = white & white >> 1 & (white >> 2 | white << 6) & kRingSides;
  if (sides.size() - std::popcount(ways) <= 1) return true;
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

Few Layout::neighbours(int cell) const {
  Few near;
  const int column = cell % width_;
  if (cell >= width_) near.add(cell - width_);
  if (column > 0) near.add(cell - 1);
  if (column + 1 < width_) near.add(cell + 1);
  if (cell + width_ < width_ * height_) near.add(cell + width_);
  return near;
}

// A block that stands alone goes first, so that the motifs stay whole.
bool Layout::move_block_to(Cells& cells, int cell) {
  const Gap gap = look_.layers.back().gap;
  Stamp target, source;
  if (!make_stamp(cell, {{0, 0}}, target) || !has_room(cells, target, Gap::kNone)) return false;
  for (int tries = 0; tries < kTriesForBlock; ++tries) {
    // The block may be a neighbour that steps aside.
    const Few near = neighbours(cell);
    const int from =
        tries < near.size() && gap != Gap::kNone ? near.begin()[tries] : random_.below(cells.size());
    if (is_white(cells[from]) || (2 * tries < kTriesForBlock && touches(cells, from, gap))) continue;
    source.clear(), add_images(from / width_, from % width_, source);
    const auto is_way_in = [&](int side) { return is_white(cells[side]); };
    if (source.cells.size() != target.cells.size() || std::ranges::none_of(neighbours(from), is_way_in))
      continue;
    for (int image : source.cells) cells[image] = kEmpty;
    if (has_room(cells, target, look_.is_spaced ? gap : Gap::kNone) && block(cells, target.cells))
      return true;
    for (int image : source.cells) cells[image] = kBlock;
    break;
  }
  return false;
}

}  // namespace lampline::generate

#include "generate/layout.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <utility>

#include "generate/hooked_cross.hpp"

namespace lampline::generate {
namespace {

using namespace lightup;

// A way round a new block is looked for among this many white cells.
constexpr size_t kLongestDetour = 300;
constexpr int kTriesForBlock = 80;
// What a block adds to the crowding of a cell, by the lesser and the greater of their distances in rows and
// columns. A knight's move is a setter's usual step. The look's own rhythm counts for less.
constexpr int kReach = 3, kRhythm = 6;
constexpr int kCrowding[kReach + 1][kReach + 1] = {{0, 24, 8, 2}, {0, 13, 2, 2}, {0, 0, 4, 1}, {0, 0, 0, 2}};
constexpr int kLongRun = 6;

bool is_white(uint8_t cell) { return cell <= kOpen; }

}  // namespace

Layout::Layout(int width, int height, LayoutLook look, Random& random, Effort& effort)
    : width_(width),
      height_(height),
      look_(std::move(look)),
      random_(random),
      effort_(effort),
      reached_(static_cast<size_t>(width) * height) {}

bool Layout::draw(Cells& cells) {
  cells.assign(static_cast<size_t>(width_) * height_, kEmpty);
  crowding_.assign(cells.size(), 0);
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    crowding_[cell] = (4 - neighbours(cell).size()) * look_.rim_crowding;
  }
  placed_ = 0;
  const bool has_middle = look_.symmetry & kHalfTurn && cells.size() % 2;
  if (has_middle && look_.blocks % 2 && look_.least_blocks == look_.blocks &&
      block(cells, {static_cast<int>(cells.size() / 2)})) {
    placed_ = 1, crowd(cells.size() / 2);
  }
  for (const Layer& layer : look_.layers) draw_layer(cells, layer);
  return placed_ >= look_.least_blocks && !has_pinwheel(cells, width_);
}

// Under a half turn only the middle cell is its own image, so it is a block just if their number is odd.
bool Layout::takes_middle_amiss(const Stamp& stamp) const {
  return look_.symmetry & kHalfTurn && stamp.size() % 2 > look_.blocks % 2u;
}

void Layout::draw_layer(Cells& cells, const Layer& layer) {
  std::vector<int> anchors = anchors_of(layer.anchors);
  Stamp stamp, best;
  while (100 * int64_t{placed_} < int64_t{layer.percent} * look_.blocks && !anchors.empty()) {
    int least = INT_MAX, chosen = -1;
    for (int choices = 0; choices < look_.choices && !anchors.empty();) {
      int& anchor = anchors[random_.below(anchors.size())];
      const Motif& motif = layer.motifs[random_.below(layer.motifs.size())];
      effort_.spend(8 * motif.size());
      if (!make_stamp(anchor, motif, stamp) || placed_ + std::ssize(stamp) > look_.blocks ||
          takes_middle_amiss(stamp) || !has_room(cells, stamp, layer.gap)) {
        anchor = anchors.back(), anchors.pop_back();
        continue;
      }
      int crowding = 0;
      for (int cell : stamp) crowding += 8 * crowding_[cell] - look_.lane_cutting * lanes_cut(cells, cell);
      crowding /= std::ssize(stamp);
      if (crowding < least) least = crowding, chosen = anchor, std::swap(best, stamp);
      ++choices;
    }
    if (chosen < 0) return;
    if (!block(cells, best)) {
      effort_.spend(anchors.size() / 16), std::erase(anchors, chosen);
      continue;
    }
    placed_ += best.size();
    for (int cell : best) crowd(cell);
  }
}

// One cell of each set of images. A lattice then keeps to its own part of the board, and meets its images
// along a seam.
std::vector<int> Layout::anchors_of(const Lattice& lattice) {
  std::vector<int> anchors;
  Stamp images;
  for (int cell = 0; cell < width_ * height_; ++cell) {
    if (!lattice.has(cell / width_, cell % width_)) continue;
    images.clear(), add_images(cell, images);
    if (std::ranges::min(images) == cell) anchors.push_back(cell);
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
    add_images(row * width_ + column, stamp);
  }
  return true;
}

void Layout::add_images(int cell, Stamp& stamp) const {
  const int row = cell / width_, column = cell % width_;
  const int far_row = height_ - 1 - row, far_column = width_ - 1 - column;
  const auto add = [&](int at_row, int at_column) {
    const int image = at_row * width_ + at_column;
    if (std::ranges::find(stamp, image) == stamp.end()) stamp.push_back(image);
  };
  add(row, column);
  if (look_.symmetry & kHalfTurn) add(far_row, far_column);
  if (look_.symmetry & kLeftRight) add(row, far_column);
  if (look_.symmetry & kTopBottom) add(far_row, column);
  if (look_.symmetry & kQuarterTurns) add(column, far_row), add(far_column, row);
  if (look_.symmetry & kDiagonals) add(column, row), add(far_column, far_row);
}

bool Layout::has_room(const Cells& cells, const Stamp& stamp, Gap gap) const {
  const auto is_own = [&](int near) { return std::ranges::find(stamp, near) != stamp.end(); };
  return std::ranges::none_of(stamp, [&](int cell) {
    return !is_white(cells[cell]) || touches(cells, cell, gap) ||
           (look_.is_spaced && gap != Gap::kNone && std::ranges::any_of(neighbours(cell), is_own));
  });
}

bool Layout::touches(const Cells& cells, int cell, Gap gap) const {
  const int row = cell / width_, column = cell % width_;
  for (int r = std::max(row - 1, 0); r <= std::min(row + 1, height_ - 1); ++r) {
    for (int c = std::max(column - 1, 0); c <= std::min(column + 1, width_ - 1); ++c) {
      const int steps = (r != row) + (c != column);
      if (steps > 0 && steps <= static_cast<int>(gap) && !is_white(cells[r * width_ + c])) return true;
    }
  }
  return false;
}

// Greatest in the middle of two long lanes.
int Layout::lanes_cut(const Cells& cells, int cell) const {
  const auto run = [&](int stride, int room) {
    int length = 0;
    while (length < std::min(room, kLongRun) && is_white(cells[cell + (length + 1) * stride])) ++length;
    return length + 1;
  };
  const int row = cell / width_, column = cell % width_;
  effort_.spend(4);
  return run(-1, column) * run(1, width_ - 1 - column) + run(-width_, row) * run(width_, height_ - 1 - row);
}

void Layout::crowd(int cell) {
  if (look_.choices == 1) return;
  const int row = cell / width_, column = cell % width_;
  for (int r = std::max(row - kReach, 0); r <= std::min(row + kReach, height_ - 1); ++r) {
    for (int c = std::max(column - kReach, 0); c <= std::min(column + kReach, width_ - 1); ++c) {
      const auto [near, far] = std::minmax({std::abs(r - row), std::abs(c - column)});
      const bool is_in_rhythm = near == look_.rhythm.down && far == look_.rhythm.right;
      crowding_[r * width_ + c] += kCrowding[near][far] - kRhythm * is_in_rhythm;
    }
  }
  effort_.spend(20);
}

// False, with nothing changed, if that would cut the white cells in two.
bool Layout::block(Cells& cells, const Stamp& stamp) {
  for (size_t at = 0; at < stamp.size(); ++at) {
    cells[stamp[at]] = kBlock;
    if (can_go_round(cells, stamp[at])) continue;
    for (int cell : std::span(stamp).first(at + 1)) cells[cell] = kEmpty;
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
    source.clear(), add_images(from, source);
    const auto is_way_in = [&](int side) { return is_white(cells[side]); };
    if (source.size() != target.size() || std::ranges::none_of(neighbours(from), is_way_in)) continue;
    for (int image : source) cells[image] = kEmpty;
    if (has_room(cells, target, look_.is_spaced ? gap : Gap::kNone) && block(cells, target)) return true;
    for (int image : source) cells[image] = kBlock;
    break;
  }
  return false;
}

}  // namespace lampline::generate

#include "halftone/annealer.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "model/meander.hpp"

namespace lampline::halftone {
namespace {

using namespace meander;

constexpr int kLeastSide = 6;
constexpr int kBand = 8;           // Few enough rows to stay in the cache.
constexpr int kMostSearched = 96;  // Cells that a flip may look at to show that the line stays whole.
constexpr int kWaitAfterCut = 7;   // A failed search is the dearest step, and would mostly fail again.

// The blur applied twice: a Gaussian of about one cell each time.
constexpr int kReach = 4;
constexpr std::array<int, 2 * kReach + 1> kBlur = {1, 8, 28, 56, 70, 56, 28, 8, 1};
constexpr int blur(int down, int right) { return kBlur[kReach + down] * kBlur[kReach + right]; }

constexpr int bit(Side side) { return 1 << side; }
constexpr int kAllSides = 15;
constexpr std::array<int, 4> kInward = {bit(kEast) | bit(kSouth), bit(kSouth) | bit(kWest),
                                        bit(kNorth) | bit(kWest), bit(kNorth) | bit(kEast)};

// The length of line in a cell, by its sides: pi/4 for a turn, 1 for a straight and pi/2 for a double.
constexpr int kTurnInk = 128;
constexpr std::array<int, 16> kInk = [] {
  std::array<int, 16> ink{};
  ink.fill(kTurnInk);
  ink[0] = 0;
  ink[bit(kNorth) | bit(kSouth)] = ink[bit(kEast) | bit(kWest)] = 162;
  ink[kAllSides] = 255;
  return ink;
}();

constexpr std::array<uint8_t, 16> kTilesOfSides = [] {
  std::array<uint8_t, 16> tiles{};
  for (int pattern = 0; pattern < 16; ++pattern) tiles[sides_of_pattern(pattern)] = kTilesOfPattern[pattern];
  return tiles;
}();

// Where the chessboard's row or column `line` of corners lies. An odd side repeats its third.
int chessboard_line(int line, int side) { return line - (side % 2 == 1 && line > 3 ? 1 : 0); }

}  // namespace

Annealer::Annealer(const Cells& tones, int width, bool every_cell, uint64_t seed, Watch& watch)
    : width_(width),
      height_(height_of(tones, width)),
      stride_(width + 2 * kReach),
      every_cell_(every_cell),
      random_(seed),
      seen_(0) {
  if (std::min(width_, height_) < kLeastSide) throw std::invalid_argument("the board is too small");
  const auto size = static_cast<size_t>(index(height_ + kReach, 0));
  watch.reserve(size * 20);
  sides_.resize(size);
  waits_.resize(size);
  error_.resize(size);
  seen_ = Marks(size);
  start_as_chessboard();
  for (int cell = 0; cell < width_ * height_; ++cell) {
    const int here = index(cell / width_, cell % width_);
    add_error(here, kInk[sides_[here]] - tones[cell]);
    watch.tick(4);
  }
}

int Annealer::index(int row, int column) const { return (row + kReach) * stride_ + column + kReach; }

// Nearly all doubles, which is connected in so many ways that any corner can flip. A comb would freeze.
void Annealer::start_as_chessboard() {
  for (int row = 1; row < height_; ++row) {
    for (int column = 1; column < width_; ++column) {
      const bool is_inside = (chessboard_line(row, height_) + chessboard_line(column, width_)) % 2 == 0;
      if (is_inside) toggle(square_at(index(row - 1, column - 1)));
    }
  }
  // Where a repeated row meets a repeated column, one cell is still empty.
  if (sides_[index(3, 3)] == 0) toggle(square_at(index(3, 3)));
}

void Annealer::toggle(const Square& square) {
  for (int at = 0; at < 4; ++at) sides_[square[at]] ^= kInward[at];
}

void Annealer::sweep(double temperature, Watch& watch) {
  const auto most_harm = static_cast<uint64_t>(temperature * kTurnInk * kTurnInk * blur(0, 0));
  for (int row = 0; row + 1 < height_; ++row) {
    // In reading order the line would lean one way, so corners are picked at random from a band of rows.
    const int top = row - row % kBand;
    const int rows = std::min(kBand, height_ - 1 - top);
    for (int left = width_; left > 0; --left) {
      const int down = random_.below(rows);
      const int across = random_.below(width_ - 1);
      try_flip(square_at(index(top + down, across)), random_.below(most_harm));
    }
    watch.tick(int64_t{4} * width_);
  }
}

void Annealer::try_flip(const Square& square, int64_t allowance) {
  std::array<int, 4> gain{};
  int64_t harm = 0;
  for (int at = 0; at < 4; ++at) {
    const int before = sides_[square[at]];
    const int after = before ^ kInward[at];
    if (every_cell_ && after == 0) return;
    gain[at] = kInk[after] - kInk[before];
    harm += gain[at] * (int64_t{2} * error_[square[at]] + int64_t{gain[at]} * blur(0, 0));
  }
  harm += int64_t{2} * blur(0, 1) * (gain[0] + gain[2]) * (gain[1] + gain[3]);
  harm += int64_t{2} * blur(1, 1) * (gain[0] * gain[2] + gain[1] * gain[3]);
  if (harm > allowance) return;
  if (waits_[square[0]] > 0) {
    --waits_[square[0]];
    return;
  }
  toggle(square);
  if (!is_connected(square)) {
    toggle(square);
    waits_[square[0]] = kWaitAfterCut;
    return;
  }
  for (int at = 0; at < 4; ++at) {
    if (gain[at] != 0) add_error(square[at], gain[at]);
  }
}

// Whether the line leaves the square, and a short search along it leads to each of the square's cells on it.
bool Annealer::is_connected(const Square& square) {
  bool leaves = false;
  for (int at = 0; at < 4; ++at) leaves |= (sides_[square[at]] & ~kInward[at]) != 0;
  if (!leaves) return false;
  const auto is_on_line = [&](int cell) { return sides_[cell] != 0; };
  auto missing = std::ranges::count_if(square, is_on_line) - 1;
  const std::array<int, 4> steps = {-stride_, 1, stride_, -1};
  queue_.assign(1, *std::ranges::find_if(square, is_on_line));
  seen_.clear();
  seen_.add(queue_[0]);
  for (size_t next = 0; next < queue_.size() && next < kMostSearched && missing > 0; ++next) {
    for (unsigned sides = sides_[queue_[next]]; sides != 0; sides &= sides - 1) {
      const int cell = queue_[next] + steps[std::countr_zero(sides)];
      if (!seen_.add(cell)) continue;
      queue_.push_back(cell);
      missing -= std::ranges::count(square, cell);
    }
  }
  return missing == 0;
}

void Annealer::add_error(int cell, int ink) {
  for (int down = -kReach; down <= kReach; ++down) {
    for (int right = -kReach; right <= kReach; ++right) {
      error_[cell + down * stride_ + right] += ink * blur(down, right);
    }
  }
}

// Turning a double whose arcs lie on two loops joins them, so one pass leaves a single loop.
Cells Annealer::tiles() {
  Cells cells(static_cast<size_t>(width_) * height_);
  const Board board(cells, width_);
  DisjointSets loops(2 * cells.size());
  for (int cell = 0; cell < board.size(); ++cell) {
    uint8_t& tile = cells[cell] = kTilesOfSides[sides_[index(cell / width_, cell % width_)]];
    if (tile == kDoubles) tile = random_.coin() ? kSeven : kEight;
    for (const Side side : kSides) {
      if ((tile & kTouching[side]) == 0) continue;
      loops.join(board.link(cell, side), board.link(cell, static_cast<Side>(exit_of(tile, side))));
    }
  }
  for (int cell = 0; cell < board.size(); ++cell) {
    const bool is_double = (cells[cell] & kDoubles) != 0;
    if (is_double && loops.join(board.link(cell, kNorth), board.link(cell, kSouth))) cells[cell] ^= kDoubles;
  }
  return cells;
}

}  // namespace lampline::halftone

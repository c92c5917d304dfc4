#include "search/lightup/bitboard.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>
#include <span>
#include <utility>

#include "model/lightup.hpp"
#include "search/efforts.hpp"

namespace lampline::lightup {
namespace {

// Rows and columns count from 1, within a rim of blocks. Column c is bit c.
using Bits = uint64_t;
constexpr int kMostSide = 62;

// The nine cells round a number, in reading order from bit 0. Three flags follow them.
constexpr unsigned kAround = 0b111'111'111, kSides = 0b010'101'010;
constexpr unsigned kBroken = 1 << 9, kFull = 1 << 10, kTight = 1 << 11;
constexpr std::array<unsigned, 4> kCornersWithSides = {0b000'001'011, 0b000'100'110, 0b011'001'000,
                                                       0b110'100'000};

// The cells that a number rules out, or with kFull those that get its bulbs.
constexpr unsigned verdict_of(int missing, unsigned open) {
  const int spare = std::popcount(open & kSides) - missing;
  if (spare < 0) return kBroken;
  if (missing == 0) return open & kSides;
  if (spare == 0) return kFull | (open & kSides);
  if (spare > 1) return 0;
  // It cannot lose two spots to a bulb at its corner.
  unsigned corners = 0;
  for (unsigned three : kCornersWithSides) corners |= (open & three) == three ? three & ~kSides : 0;
  return kTight | corners;
}

constexpr auto kVerdicts = [] {
  std::array<std::array<uint16_t, kAround + 1>, 5> verdicts{};
  for (int missing = 0; missing < 5; ++missing) {
    for (unsigned open = 0; open <= kAround; ++open) verdicts[missing][open] = verdict_of(missing, open);
  }
  return verdicts;
}();

struct Sort {
  uint8_t white = 0, number = 0, stranger = 1;
};

constexpr auto kSorts = [] {
  std::array<Sort, 256> sorts;
  sorts[kOpen] = {1, 0, 0};
  sorts[kBlock] = {0, 0, 0};
  for (int number = 0; number <= 4; ++number) sorts[kZero << number] = {0, 1, 0};
  return sorts;
}();

struct Row {
  Bits open, dark, bulbs;
  Bits unmet, tight;  // Numbers, and those of them with one spot to spare.
};

struct Guess {
  int row = 0;
  Bits cell = 0;
};

class Solver {
 public:
  Solver(const Cells& cells, int width, int height) : cells_(cells), width_(width), height_(height) {}

  // False if some cell is neither open nor a block.
  bool read() {
    stack_.reserve(12 * (height_ + 2));
    stack_.resize(height_ + 2);
    rows_ = stack_.data();
    uint8_t strangers = 0;
    for (int r = 1; r <= height_; ++r) {
      Bits white = 0, numbers = 0;
      for (uint8_t cell : std::span(cells_).subspan((r - 1) * width_, width_) | std::views::reverse) {
        const Sort sort = kSorts[cell];
        white = 2 * white + sort.white;
        numbers = 2 * numbers + sort.number;
        strangers |= sort.stranger;
      }
      white <<= 1;
      numbers <<= 1;
      white_[r] = white;
      stale_[r] = numbers;
      rows_[r] = {white, white, 0, numbers, 0};
    }
    stale_rows_ = (Bits{2} << height_) - 1;
    return strangers == 0;
  }

  // False once it has met two solutions, or made too many guesses.
  bool search(Guess last = {}) {
    while (propagate()) {
      const auto [r, cell] = last = choose();
      if (cell == 0) return keep();
      if (++guesses_ > efforts::lightup_bitboards) return false;
      const size_t size = height_ + 2;
      const size_t top = stack_.size();
      stack_.resize(top + size);
      rows_ = std::copy_n(&stack_[top - size], size, &stack_[top]) - size;
      place(r, cell);
      if (!search(last)) return false;
      stack_.resize(top);
      rows_ = &stack_[top - size];
      rule_out(r, cell);
    }
    failures_.push_back(last);
    return true;
  }

  int guesses() const { return guesses_; }
  std::vector<Cells> found() { return std::move(found_); }

 private:
  uint8_t symbol(int r, int c) const { return cells_[(r - 1) * width_ + c - 1]; }

  void rule_out(int r, Bits cells) {
    cells &= rows_[r].open;
    rows_[r].open ^= cells;
    wake(r - 1, cells);
    wake(r, cells << 1 | cells >> 1);
    wake(r + 1, cells);
  }

  void wake(int r, Bits cells) {
    cells &= rows_[r].unmet;
    stale_[r] |= cells;
    stale_rows_ |= Bits{cells != 0} << r;
  }

  Bits lane(int r, Bits cell) const {
    const Bits blocks = ~white_[r];
    const Bits after = blocks & -cell;
    return (after & -after) - 2 * std::bit_floor(blocks & (cell - 1));
  }

  void place(int r, Bits cell) {
    const Bits across = lane(r, cell);
    rows_[r].bulbs |= cell;
    rows_[r].dark &= ~across;
    rule_out(r, across);
    for (int step : {-1, 1}) {
      int at = r + step;
      Bits lost = 0;
      for (; white_[at] & cell; at += step) {
        lost = rows_[at].open & cell;
        rows_[at].open ^= lost;
        rows_[at].dark &= ~cell;
        wake(at, lost << 1 | lost >> 1);
      }
      wake(at, lost);
    }
  }

  bool propagate() {
    while (meet_numbers() && light_lanes()) {
      if (!std::exchange(has_placed_, false)) return true;
    }
    stale_rows_ = 0;
    return false;
  }

  bool meet_numbers() {
    while (stale_rows_ != 0) {
      const int r = std::countr_zero(stale_rows_);
      const Bits waiting = stale_[r] & rows_[r].unmet;
      stale_[r] = waiting & (waiting - 1);
      stale_rows_ ^= Bits{stale_[r] == 0} << r;
      if (waiting != 0 && !meet_number(r, std::countr_zero(waiting))) return false;
    }
    return true;
  }

  bool meet_number(int r, int c) {
    const Row& above = rows_[r - 1];
    const Row& below = rows_[r + 1];
    Row& row = rows_[r];
    const auto three = [&](Bits bits) { return bits >> (c - 1) & 7; };
    const int bulbs = (above.bulbs >> c & 1) + (below.bulbs >> c & 1) + (row.bulbs >> (c - 1) & 1) +
                      (row.bulbs >> (c + 1) & 1);
    const int missing = std::countr_zero(symbol(r, c)) - std::countr_zero(kZero) - bulbs;
    if (missing < 0) return false;
    const unsigned verdict =
        kVerdicts[missing][three(above.open) | three(row.open) << 3 | three(below.open) << 6];
    if (verdict & kBroken) return false;
    row.unmet ^= Bits{missing == 0 || (verdict & kFull)} << c;
    row.tight |= Bits{(verdict & kTight) != 0} << c;
    if (verdict & kFull) {
      for (unsigned sides = verdict & kSides; sides != 0; sides &= sides - 1) {
        const int side = std::countr_zero(sides);
        place(r - 1 + side / 3, Bits{1} << (c - 1 + side % 3));
      }
    } else if (verdict & kAround) {
      for (int down = 0; down < 3; ++down) {
        if (const Bits lost = verdict >> 3 * down & 7) rule_out(r - 1 + down, lost << (c - 1));
      }
    }
    return true;
  }

  // Finds the dark cells with at most one spot to light them. Adding some cells of a row to its white ones
  // carries a bit into the block that ends each lane with any.
  bool light_lanes() {
    std::array<Bits, kMostSide + 2> ones, twos;  // Column lanes with so many open cells.
    Bits one = 0, two = 0;
    for (int r = 1; r <= height_; ++r) {
      twos[r] = two = (two & white_[r]) | (one & rows_[r].open);
      ones[r] = one = (one & white_[r]) | rows_[r].open;
    }
    for (int r = height_; r >= 1; --r) {
      const Bits white = white_[r];
      const Bits open = rows_[r].open;
      const Bits dark = rows_[r].dark;
      one = (one & white) | ones[r];
      two = (two & white) | twos[r];
      const Bits has_one = white + open;
      const Bits has_two = white + (open & has_one);
      const Bits need_row = (dark & ~one) | (open & ~two);
      const Bits need_column = dark & ~two;
      Bits ends = (((white + need_row) & ~has_two) | ((white + need_column) & ~has_one)) & ~white;
      for (; ends != 0; ends &= ends - 1) {
        const Bits end = ends & -ends;
        const Bits cells = lane(r, end >> 1);
        for (Bits needy = cells & (has_one & end ? need_row : need_column); (needy &= rows_[r].dark) != 0;) {
          if (!light(r, needy & -needy, cells)) return false;
        }
      }
    }
    return true;
  }

  bool light(int r, Bits cell, Bits its_lane) {
    has_placed_ = true;
    if (const Bits spot = rows_[r].open & its_lane) {
      place(r, spot);
      return true;
    }
    for (int step : {-1, 1}) {
      for (int at = r + step; white_[at] & cell; at += step) {
        if (rows_[at].open & cell) {
          place(at, cell);
          return true;
        }
      }
    }
    return false;
  }

  // Going back to the cells that failed last unwinds the guesses that had no part in it.
  Guess choose() const {
    for (const Guess& guess : failures_ | std::views::reverse) {
      if (rows_[guess.row].open & guess.cell) return guess;
    }
    return most_promising();
  }

  // An open cell to guess at, if there is one. It prefers cells beside two numbers, and beside tight ones.
  Guess most_promising() const {
    std::array<Guess, 6> ranks{};
    for (int r = 1; r <= height_; ++r) {
      const Bits open = rows_[r].open;
      if (open == 0) continue;
      const auto beside = [&](auto numbers) {
        const Bits above = numbers(rows_[r - 1]);
        const Bits below = numbers(rows_[r + 1]);
        const Bits left = numbers(rows_[r]) << 1;
        const Bits right = numbers(rows_[r]) >> 1;
        return std::pair(open & (above | below | left | right),
                         open & ((above & below) | (left & right) | ((above | below) & (left | right))));
      };
      const auto [any, two] = beside([](const Row& row) { return row.unmet; });
      const auto [tight, two_tight] = beside([](const Row& row) { return row.unmet & row.tight; });
      if (two_tight) return {r, two_tight & -two_tight};
      for (int rank = 0; Bits cells : {two & tight, two, tight, any, open}) {
        if (cells) ranks[rank] = {r, cells & -cells};
        ++rank;
      }
    }
    return *std::find_if(ranks.begin(), ranks.end() - 1, [](const Guess& rank) { return rank.cell != 0; });
  }

  bool keep() {
    if (!found_.empty()) return false;
    Cells& solution = found_.emplace_back(cells_);
    for (uint8_t& cell : solution) cell = cell == kOpen ? kEmpty : cell;
    for (int r = 1; r <= height_; ++r) {
      for (Bits bulbs = rows_[r].bulbs; bulbs != 0; bulbs &= bulbs - 1)
        solution[(r - 1) * width_ + std::countr_zero(bulbs) - 1] = kBulb;
    }
    return true;
  }

  const Cells& cells_;
  const int width_, height_;
  std::array<Bits, kMostSide + 2> white_{};
  std::array<Bits, kMostSide + 2> stale_{};  // Numbers that have lost a spot since they were last met.
  Bits stale_rows_ = 0;
  std::vector<Row> stack_;  // A copy of the rows for each guess in force.
  Row* rows_ = nullptr;     // The last of those copies.
  std::vector<Guess> failures_;
  std::vector<Cells> found_;
  int guesses_ = 0;
  bool has_placed_ = false;
};

}  // namespace

std::optional<std::vector<Cells>> solve_by_bitboard(const Cells& cells, int width, Watch& watch) {
  const int height = height_of(cells, width);
  if (std::max(width, height) > kMostSide || efforts::lightup_bitboards == 0) return std::nullopt;
  Solver solver(cells, width, height);
  const bool is_decided = solver.read() && solver.search();
  watch.tick((1 + solver.guesses()) * 4 * height);
  return is_decided ? std::optional(solver.found()) : std::nullopt;
}

}  // namespace lampline::lightup

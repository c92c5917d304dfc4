#include "search/lightup/position.hpp"

namespace lampline::lightup {

// Between two calls a lane is listed at most thrice, and a clue five times.
Position::Position(const Board& board, const Cells& cells)
    : board_(board),
      cells_(cells),
      lanes_(board.lanes.size()),
      clues_(board.clues.size()),
      trail_{std::vector<int>(cells.size())},
      lanes_to_check_{std::vector<int>(3 * lanes_.size() + 1)},
      clues_to_check_{std::vector<int>(5 * clues_.size())} {
  for (uint8_t& cell : cells_) cell = cell <= kOpen ? kOpen : cell;
  for (size_t lane = 0; lane < lanes_.size(); ++lane) lanes_[lane] = board.lanes[lane].length;
  for (size_t clue = 0; clue < clues_.size(); ++clue)
    clues_[clue] = {board.clues[clue].whites.size(), board.clues[clue].number};
}

bool Position::start(const Cells& given) {
  for (size_t lane = 0; lane < lanes_.size(); ++lane) lanes_to_check_.add_if(lanes_[lane] == 1, lane);
  for (size_t clue = 0; clue < clues_.size(); ++clue) clues_to_check_.add_if(true, clue);
  for (int cell = 0; cell < board_.size(); ++cell) {
    if (given[cell] >= kOpen || given[cell] == cells_[cell]) continue;
    if (!is_open(cell)) return false;
    given[cell] == kBulb ? set_bulb(cell) : set_empty(cell);
  }
  return propagate();
}

bool Position::assume(int cell, bool bulb) {
  lanes_to_check_.size = clues_to_check_.size = 0;
  bulb ? set_bulb(cell) : set_empty(cell);
  return propagate();
}

void Position::undo(size_t mark) {
  while (trail_.size > mark) {
    const int cell = trail_.pop(), bulb = value(cell);
    const Spot& spot = board_.spots[cell];
    for (int lane : spot.lanes) lanes_[lane] += 1 - bulb * kLit;
    for (int clue : spot.clues) ++clues_[clue].open, clues_[clue].missing += bulb;
    cells_[cell] = kOpen;
  }
}

std::vector<int> Position::open_variables() const {
  Stack open{std::vector<int>(cells_.size())};
  for (int cell = 0; cell < board_.size(); ++cell) open.add_if(is_open(cell), cell);
  open.items.resize(open.size);
  return std::move(open.items);
}

// Beside a clue with few spots left, either value settles much.
int Position::promise(int cell) const {
  int promise = 0;
  for (int clue : board_.spots[cell].clues) promise += 2 * (5 - clues_[clue].open);
  return promise;
}

inline void Position::set_empty(int cell) {
  const Spot& spot = board_.spots[cell];
  trail_.add_if(true, cell);
  for (int lane : spot.lanes) lanes_to_check_.add_if(--lanes_[lane] <= 1, lane);
  for (int clue : spot.clues) --clues_[clue].open, clues_to_check_.add_if(true, clue);
  cells_[cell] = kEmpty;
}

// Its lanes are emptied at once, so an open cell is never lit.
void Position::set_bulb(int cell) {
  const Spot& spot = board_.spots[cell];
  trail_.add_if(true, cell);
  for (int clue : spot.clues) --clues_[clue].open, --clues_[clue].missing, clues_to_check_.add_if(true, clue);
  cells_[cell] = kBulb;
  for (int lane : spot.lanes) {
    lanes_[lane] += kLit - 1;
    for (auto seen = board_.lanes[lane].begin(); lanes_[lane] > kLit; ++seen) {
      if (is_open(*seen)) set_empty(*seen);
    }
  }
}

bool Position::propagate() {
  for (;;) {
    while (clues_to_check_.size > 0) {
      if (!meet_clue(clues_to_check_.pop())) return false;
    }
    if (lanes_to_check_.size == 0) return true;
    if (!light_lane(lanes_to_check_.pop())) return false;
  }
}

// A dark cell with one spot left to light it gets its bulb there. That takes a lane with at most one.
inline bool Position::light_lane(int lane) {
  if (has_bulb(lane)) return true;
  for (int cell : board_.lanes[lane]) {
    const int crossing = board_.across(cell, lane);
    const unsigned spots = lanes_[lane] + lanes_[crossing] - is_open(cell);
    if (spots > 1) continue;
    if (spots == 0) return false;
    auto spot = board_.lanes[lanes_[lane] > 0 ? lane : crossing].begin();
    while (!is_open(*spot)) ++spot;
    set_bulb(*spot);
    if (has_bulb(lane)) break;
  }
  return true;
}

// A clue with one spot to spare cannot lose two to a bulb at its corner.
inline void Position::clear_corners(const Clue& clue) {
  for (const int* one = clue.whites.begin(); one != clue.whites.end(); ++one) {
    if (!is_open(*one)) continue;
    for (const int* other = one + 1; other != clue.whites.end(); ++other) {
      const int corner = *one + *other - clue.cell;
      if (is_open(*other) && is_open(corner)) set_empty(corner);
    }
  }
}

inline bool Position::meet_clue(int clue) {
  const auto [open, missing] = clues_[clue];
  if (missing < 0 || missing > open) return false;
  if (open == 0 || (missing > 0 && missing + 1 < open)) return true;
  if (missing > 0 && missing < open) return clear_corners(board_.clues[clue]), true;
  for (int cell : board_.clues[clue].whites) {
    if (is_open(cell)) missing > 0 ? set_bulb(cell) : set_empty(cell);
  }
  return true;
}

}  // namespace lampline::lightup

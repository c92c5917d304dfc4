#include "search/lightup/position.hpp"

namespace lampline::lightup {

// Between two calls a lane is listed at most thrice, and a clue five times.
Position::Position(const Board& board, const Cells& cells)
    : board_(board),
      cells_(cells),
      lanes_(board.lanes.size()),
      tallies_(board.clues.size() + 1, {1 << 29, 1 << 29}),
      trail_{std::vector<int>(cells.size() + 1)},
      lanes_to_check_{std::vector<int>(3 * lanes_.size() + 1)},
      clues_to_check_{std::vector<int>(5 * tallies_.size())} {
  for (uint8_t& cell : cells_) cell = cell <= kOpen ? kOpen : cell;
  for (size_t lane = 0; lane < lanes_.size(); ++lane) lanes_[lane] = board.lanes[lane].length;
  for (int clue = 0; const auto& [cell, number, whites] : board.clues) tally(clue++) = {number, whites.size() - number};
}

bool Position::start(const Cells& given) {
  for (size_t lane = 0; lane < lanes_.size(); ++lane) lanes_to_check_.add_if(lanes_[lane] == 1, lane);
  for (size_t clue = 0; clue < board_.clues.size(); ++clue) clues_to_check_.add_if(true, clue);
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
    spot.clues.each_padded([&](int clue) { tally(clue).missing += bulb, tally(clue).spare += 1 - bulb; });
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
  board_.spots[cell].clues.each_padded([&](int clue) {
    promise += 2 * std::max(5 - tallies_[clue + 1].missing - tallies_[clue + 1].spare, 0);
  });
  return promise;
}

inline void Position::set_empty(int cell) { trail_.add_if(true, cell), count_empty(cell); }

inline void Position::count_empty(int cell) {
  const Spot& spot = board_.spots[cell];
  for (int lane : spot.lanes) lanes_to_check_.add_if(--lanes_[lane] <= 1, lane);
  spot.clues.each_padded(
      [&](int clue) { clues_to_check_.add_if((--tally(clue).spare <= 1) & (tally(clue).missing > 0), clue); });
  cells_[cell] = kEmpty;
}

// Its lanes are emptied at once, so an open cell is never lit.
void Position::set_bulb(int cell) {
  const Spot& spot = board_.spots[cell];
  trail_.add_if(true, cell);
  spot.clues.each_padded([&](int clue) { clues_to_check_.add_if(--tally(clue).missing <= 0, clue); });
  cells_[cell] = kBulb;
  const size_t first_seen = trail_.size;
  for (int lane : spot.lanes) {
    lanes_[lane] += kLit - 1;
    for (int seen : board_.lanes[lane]) trail_.add_if(is_open(seen), seen);
  }
  for (size_t at = first_seen; at < trail_.size; ++at) count_empty(trail_.items[at]);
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
  const auto [missing, spare] = tally(clue);
  if (missing < 0 || spare < 0) return false;
  if (missing + spare == 0 || (missing > 0 && spare > 1)) return true;
  if (missing > 0 && spare == 1) return clear_corners(board_.clues[clue]), true;
  for (int cell : board_.clues[clue].whites) {
    if (is_open(cell)) missing > 0 ? set_bulb(cell) : set_empty(cell);
  }
  return true;
}

}  // namespace lampline::lightup

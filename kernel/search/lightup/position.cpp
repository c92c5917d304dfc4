#include "search/lightup/position.hpp"

#include <algorithm>

namespace lampline::lightup {

// Between two calls a lane is listed at most thrice, and a clue five times.
Position::Position(const Board& board, const Cells& cells)
    : board_(board),
      spots_(board.spots.data()),
      states_(cells.size()),
      lanes_(board.lanes.size()),
      tallies_(board.clues.size() + 1, {1 << 29, 1 << 29}),
      trail_(cells.size()),
      lanes_to_check_(3 * lanes_.size()),
      clues_to_check_(5 * tallies_.size()) {
  std::ranges::transform(cells, states_.begin(), [](uint8_t cell) { return State{std::max(cell, kOpen)}; });
  std::ranges::transform(board.lanes, lanes_.begin(), &Lane::length);
  std::ranges::transform(board.clues, tallies_.begin() + 1, [](const Clue& clue) {
    return Tally{clue.number, clue.whites.size() - clue.number};
  });
}

bool Position::start(const Cells& given) {
  for (size_t lane = 0; lane < lanes_.size(); ++lane) lanes_to_check_.add_if(lanes_[lane] == 1, lane);
  for (size_t clue = 0; clue < board_.clues.size(); ++clue)
    clues_to_check_.add_if((tally(clue).missing == 0) | (tally(clue).spare <= 1), clue);
  for (int cell = 0, size = board_.size(); cell < size; ++cell) {
    if (given[cell] >= kOpen || State{given[cell]} == states_[cell]) continue;
    if (!is_open(cell)) return false;
    given[cell] == kBulb ? set_bulb(cell) : set_empty(cell);
  }
  return propagate();
}

bool Position::assume(int cell, bool bulb) {
  lanes_to_check_.clear(), clues_to_check_.clear();
  bulb ? set_bulb(cell) : set_empty(cell);
  return propagate();
}

void Position::undo(size_t mark) {
  for (int cell : trail_.since(mark)) {
    const int bulb = value(cell);
    for (int lane : spots_[cell].lanes) lanes_[lane] += 1 - bulb * kLit;
    spots_[cell].clues.each_padded([&](int clue) { ++(bulb ? tally(clue).missing : tally(clue).spare); });
    states_[cell] = State{kOpen};
  }
  trail_.cut(mark);
}

Cells Position::cells() const {
  Cells cells(states_.size());
  std::ranges::transform(states_, cells.begin(), [](State state) { return static_cast<uint8_t>(state); });
  return cells;
}

std::vector<int> Position::open_variables() const {
  std::vector<int> open(states_.size());
  size_t size = 0;
  for (size_t cell = 0; cell < states_.size(); ++cell) open[size] = cell, size += is_open(cell);
  open.resize(size);
  return open;
}

// Beside a clue with few spots left, either value settles much.
int Position::promise(int cell) const {
  int promise = 0;
  spots_[cell].clues.each_padded(
      [&](int clue) { promise += 2 * std::max(5 - tally(clue).missing - tally(clue).spare, 0); });
  return promise;
}

void Position::set_empty(int cell) { trail_.add_if(true, cell), count_empty_since(mark() - 1); }

inline void Position::count_empty_since(size_t mark) {
  for (int cell : trail_.since(mark)) {
    const Spot& spot = spots_[cell];
    for (int lane : spot.lanes) lanes_to_check_.add_if(--lanes_[lane] <= 1, lane);
    spot.clues.each_padded([&](int clue) {
      clues_to_check_.add_if((--tally(clue).spare <= 1) & (tally(clue).missing > 0), clue);
    });
    states_[cell] = State{kEmpty};
  }
}

// Its lanes are emptied at once, so an open cell is never lit.
void Position::set_bulb(int cell) {
  const Spot& spot = spots_[cell];
  trail_.add_if(true, cell);
  spot.clues.each_padded([&](int clue) { clues_to_check_.add_if(--tally(clue).missing <= 0, clue); });
  states_[cell] = State{kBulb};
  const size_t first_seen = mark();
  for (int lane : spot.lanes) {
    lanes_[lane] += kLit - 1;
    for (int seen : board_.lanes[lane]) trail_.add_if(is_open(seen), seen);
  }
  count_empty_since(first_seen);
}

bool Position::propagate() {
  for (;;) {
    while (!clues_to_check_.empty()) {
      if (!meet_clue(clues_to_check_.pop())) return false;
    }
    if (lanes_to_check_.empty()) return true;
    if (!light_lane(lanes_to_check_.pop())) return false;
  }
}

// A dark cell with one spot left to light it gets its bulb there. That takes a lane with at most one.
inline bool Position::light_lane(int lane) {
  if (has_bulb(lane)) return true;
  for (int cell : board_.lanes[lane]) {
    const int crossing = spots_[cell].lanes[0] + spots_[cell].lanes[1] - lane;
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

inline bool Position::meet_clue(int clue) {
  const auto [missing, spare] = tally(clue);
  if (missing < 0 || spare < 0) return false;
  const auto& [cell, number, whites, sides] = board_.clues[clue];
  const size_t first_lost = mark();
  if (missing == 0) {
    for (int side : sides) trail_.add_if(is_open(side), side);
  } else if (spare == 1) {
    // It cannot lose two spots to a bulb at its corner.
    for (int upright : {sides[0], sides[3]}) {
      for (int level : {sides[1], sides[2]}) {
        const int corner = upright + level - cell;
        trail_.add_if(is_open(upright) & is_open(level) & is_open(corner), corner);
      }
    }
  } else {
    for (int side : sides) {
      if (is_open(side)) set_bulb(side);
    }
    return true;
  }
  count_empty_since(first_lost);
  return true;
}

}  // namespace lampline::lightup

#include "lightup/position.hpp"

namespace lampline::lightup {

Position::Position(const Board& board, const Cells& cells) : board_(board), cells_(cells) {
  for (uint8_t& cell : cells_) cell = cell <= kOpen ? kOpen : cell;
  lanes_.reserve(board.lanes.size());
  clues_.reserve(board.clues.size());
  trail_.reserve(cells.size());
  for (const Lane& lane : board.lanes) lanes_.push_back({lane.length, 0});
  for (const Clue& clue : board.clues) clues_.push_back({clue.whites.size(), 0});
}

bool Position::start(const Cells& given) {
  for (int cell = 0; cell < board_.size(); ++cell) {
    if (given[cell] < kOpen) set(cell, given[cell]);
  }
  for (size_t clue = 0; clue < clues_.size(); ++clue) {
    if (!meet_clue(clue)) return false;
  }
  for (size_t lane = 0; lane < lanes_.size(); ++lane) {
    if (!light_lane(lane)) return false;
  }
  return propagate(0);
}

bool Position::assume(int cell, bool bulb) {
  set(cell, bulb ? kBulb : kEmpty);
  return propagate(trail_.size() - 1);
}

void Position::undo(size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back()) {
    const int cell = trail_.back(), bulb = value(cell);
    const Spot& spot = board_.spots[cell];
    cells_[cell] = kOpen;
    for (int lane : spot.lanes) ++lanes_[lane].open, lanes_[lane].bulbs -= bulb;
    for (int clue : spot.clues) ++clues_[clue].open, clues_[clue].bulbs -= bulb;
  }
}

std::vector<int> Position::open_variables() const {
  std::vector<int> open;
  open.reserve(cells_.size() - trail_.size());
  for (int cell = 0; cell < board_.size(); ++cell) {
    if (is_open(cell)) open.push_back(cell);
  }
  return open;
}

// Beside a clue with few spots left, either value settles much.
int Position::promise(int cell) const {
  int promise = 0;
  for (int clue : board_.spots[cell].clues) promise += 2 * (5 - clues_[clue].open);
  return promise;
}

inline void Position::set(int cell, uint8_t symbol) {
  const int bulb = symbol == kBulb;
  const Spot& spot = board_.spots[cell];
  cells_[cell] = symbol;
  trail_.push_back(cell);
  for (int lane : spot.lanes) --lanes_[lane].open, lanes_[lane].bulbs += bulb;
  for (int clue : spot.clues) --clues_[clue].open, clues_[clue].bulbs += bulb;
}

bool Position::propagate(size_t from) {
  for (; from < trail_.size(); ++from) {
    const Spot& spot = board_.spots[trail_[from]];
    const bool bulb = value(trail_[from]);
    for (int lane : spot.lanes) {
      if (!(bulb ? shine(lane) : light_lane(lane))) return false;
    }
    for (int clue : spot.clues) {
      if (!meet_clue(clue)) return false;
    }
  }
  return true;
}

// A bulb empties the rest of its lane.
inline bool Position::shine(int lane) {
  if (lanes_[lane].bulbs > 1) return false;
  if (lanes_[lane].open == 0) return true;
  for (int cell : board_.lanes[lane]) {
    if (is_open(cell)) set(cell, kEmpty);
  }
  return true;
}

// A dark cell with one spot left to light it gets its bulb there. That takes a lane with at most one.
inline bool Position::light_lane(int lane) {
  const Tally& along = lanes_[lane];
  if (along.open > 1 || along.bulbs > 0) return true;
  for (int cell : board_.lanes[lane]) {
    const int crossing = board_.across(cell, lane);
    const Tally& across = lanes_[crossing];
    const int spots = along.open + across.open - is_open(cell);
    if (spots > 1 || across.bulbs > 0) continue;
    if (spots == 0) return false;
    for (int spot : board_.lanes[along.open > 0 ? lane : crossing]) {
      if (is_open(spot)) set(spot, kBulb);
    }
    if (along.bulbs > 0) break;
  }
  return true;
}

inline bool Position::meet_clue(int clue) {
  const int missing = missing_at_clue(clue), open = clues_[clue].open;
  if (missing < 0 || missing > open) return false;
  if (open == 0 || (missing > 0 && missing < open)) return true;
  for (int cell : board_.clues[clue].whites) {
    if (is_open(cell)) set(cell, missing > 0 ? kBulb : kEmpty);
  }
  return true;
}

}  // namespace lampline::lightup

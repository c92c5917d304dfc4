#include "search/lightup/local_search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <utility>

namespace lampline::lightup {
namespace {

// Best moves alone can circle for ever in one knot of a large board, so now and then any move will do.
constexpr int kStepsPerWildMove = 200;
// Picking among the newest suspects keeps the work, and so the memory in use, in one place.
constexpr size_t kNewestSuspects = 64;

// At first a number weighs as much as so many dark cells. Among long lanes each move darkens many.
constexpr int kBreakoutClueWeight = 2, kMetropolisClueWeight = 24;
constexpr int kStepsPerRaise = 100;
constexpr size_t kMostRaised = 300;

// The chance, out of 2^32, that Metropolis search makes a move of each cost. A unit takes off a fifth.
constexpr auto kChances = [] {
  std::array<uint64_t, 100> chances = {uint64_t{1} << 32};
  for (size_t cost = 1; cost < chances.size(); ++cost) chances[cost] = chances[cost - 1] * 4 / 5;
  return chances;
}();

}  // namespace

LocalSearch::LocalSearch(const Position& position, Random& random, Watch& watch)
    : position_(position),
      board_(position.board()),
      random_(random),
      watch_(watch),
      weight_(board_.size() + board_.clues.size()),
      is_suspect_(weight_.size()),
      bulb_in_(board_.lanes.size(), kNone),
      stake_(board_.lanes.size()),
      missing_(board_.clues.size()) {}

bool LocalSearch::solve(const Component& component, Method method, int64_t patience) {
  reset(component, method == kBreakout ? kBreakoutClueWeight : kMetropolisClueWeight);
  scatter(component);
  for (int64_t best = broken_count_, since = watch_.work();
       broken_count_ > 0 && watch_.work() - since < patience;) {
    method == kBreakout ? break_out(pick_broken()) : walk(pick_broken());
    if (broken_count_ < best) best = broken_count_, since = watch_.work();
  }
  return broken_count_ == 0;
}

void LocalSearch::reset(const Component& component, int clue_weight) {
  for (int rule : suspects_) is_suspect_[rule] = false;
  suspects_.clear();
  raised_.clear();
  for (int lane : component.lanes) {
    bulb_in_[lane] = kNone, stake_[lane] = 0;
    for (int cell : board_.lanes[lane]) weight_[cell] = 0, bulb_in_[board_.across(cell, lane)] = kNone;
  }
  for (int clue : component.clues) {
    missing_[clue] = position_.missing_at_clue(clue);
    weight_[board_.size() + clue] = clue_weight;
    note(board_.size() + clue);
  }
  each_dark_cell(position_, component, [&](int cell) { add_weight(cell, 1), note(cell); });
  broken_count_ = suspects_.size();
}

void LocalSearch::scatter(const Component& component) {
  std::vector<int> cells = component.cells;
  for (size_t start = 0; start < cells.size(); start += 4096) {
    std::span stretch = std::span(cells).subspan(start, std::min<size_t>(4096, cells.size() - start));
    random_.shuffle(stretch);
  }
  for (int cell : cells) {
    const auto wants_bulb = [&](int clue) { return missing_[clue] > 0; };
    if (is_broken(cell) && std::ranges::all_of(board_.spots[cell].clues, wants_bulb)) set_bulb(cell, true);
    watch_.tick(2);
  }
}

int LocalSearch::pick_broken() {
  for (;;) {
    int& suspect =
        suspects_[suspects_.size() - 1 - random_.below(std::min(suspects_.size(), kNewestSuspects))];
    if (is_broken(suspect)) return suspect;
    is_suspect_[suspect] = false;
    suspect = suspects_.back();
    suspects_.pop_back();
  }
}

void LocalSearch::break_out(int rule) {
  const bool is_wild = random_.below(kStepsPerWildMove) == 0;
  int best = kNone, ties = 0;
  int64_t least = std::numeric_limits<int64_t>::max();
  each_move(rule, [&](int cell) {
    const int64_t cost = is_wild ? 0 : cost_of_toggling(cell);
    if (cost < least) least = cost, ties = 0;
    if (cost == least && random_.below(++ties) == 0) best = cell;
    watch_.tick(2);
  });
  if (least >= 0) add_weight(rule, 1);
  if (least <= 0) toggle(best);
}

void LocalSearch::walk(int rule) {
  watch_.tick(3);
  if (random_.below(kStepsPerRaise) == 0) {
    add_weight(rule, 1);
    raised_.push_back(rule);
    if (raised_.size() > kMostRaised) {
      add_weight(raised_.front(), -1);
      raised_.pop_front();
    }
  }
  const int cell = random_move(rule);
  if (cell == kNone) return;
  const int64_t cost = std::clamp<int64_t>(cost_of_toggling(cell), 0, kChances.size() - 1);
  if (random_.next() >> 32 < kChances[cost]) toggle(cell);
}

// One of the cells that `each_move` visits, or by ill luck none.
int LocalSearch::random_move(int rule) {
  if (const int clue = rule - board_.size(); clue >= 0) {
    const Few& whites = board_.clues[clue].whites;
    const int cell = whites.begin()[random_.below(whites.size())];
    return position_.is_open(cell) && has_bulb(cell) == (missing_[clue] < 0) ? cell : kNone;
  }
  const Lane& row = board_.lanes[board_.spots[rule].lanes[0]];
  const Lane& column = board_.lanes[board_.spots[rule].lanes[1]];
  const int at = random_.below(row.length + column.length);
  const int cell = at < row.length ? row.first + at : column.first + (at - row.length) * column.stride;
  return position_.is_open(cell) ? cell : kNone;
}

bool LocalSearch::is_broken(int rule) const {
  if (rule >= board_.size()) return missing_[rule - board_.size()] != 0;
  const auto [row, column] = board_.spots[rule].lanes;
  return bulb_in_[row] == kNone && bulb_in_[column] == kNone;
}

void LocalSearch::note(int rule) {
  if (!std::exchange(is_suspect_[rule], true)) suspects_.push_back(rule);
}

void LocalSearch::add_weight(int rule, int change) {
  weight_[rule] += change;
  if (rule >= board_.size()) return;
  for (int lane : board_.spots[rule].lanes) {
    if (bulb_in_[board_.across(rule, lane)] == kNone) stake_[lane] += change;
  }
}

template <class Visit>
void LocalSearch::each_move(int rule, Visit visit) const {
  if (const int clue = rule - board_.size(); clue >= 0) {
    for (int cell : board_.clues[clue].whites) {
      if (position_.is_open(cell) && has_bulb(cell) == (missing_[clue] < 0)) visit(cell);
    }
    return;
  }
  for (int lane : board_.spots[rule].lanes) {
    for (int cell : board_.lanes[lane]) {
      if (position_.is_open(cell)) visit(cell);
    }
  }
}

int64_t LocalSearch::cost_of_toggling(int cell) {
  const auto lanes = board_.spots[cell].lanes;
  const int rivals[2] = {bulb_in_[lanes[0]], bulb_in_[lanes[1]]};
  const int change = rivals[0] == cell ? -1 : 1;
  int64_t cost = cost_at_clues(cell, change);
  if (change < 0) {
    cost += stake_[lanes[0]] + stake_[lanes[1]] + weight_[cell];
  } else {
    if (rivals[0] == kNone && rivals[1] == kNone) cost += weight_[cell];  // Both stakes count it.
    for (int axis : {0, 1}) {
      const int rival = rivals[axis];
      cost += rival == kNone ? -stake_[lanes[axis]] : stake_[board_.across(rival, lanes[axis])];
      if (rival != kNone) cost += cost_at_clues(rival, -1);
    }
    for (int rival : rivals) {
      if (rival != kNone) cost_at_clues(rival, 1);
    }
  }
  cost_at_clues(cell, -change);
  return cost;
}

// Makes the change at the clues alone, since several bulbs of one move may share a clue.
inline int64_t LocalSearch::cost_at_clues(int cell, int change) {
  int64_t cost = 0;
  for (int clue : board_.spots[cell].clues) {
    const int before = std::exchange(missing_[clue], missing_[clue] - change);
    cost += weight_[board_.size() + clue] * (std::abs(missing_[clue]) - std::abs(before));
  }
  return cost;
}

void LocalSearch::toggle(int cell) {
  if (has_bulb(cell)) return set_bulb(cell, false);
  for (int lane : board_.spots[cell].lanes) {
    if (bulb_in_[lane] != kNone) set_bulb(bulb_in_[lane], false);
  }
  set_bulb(cell, true);
}

void LocalSearch::set_bulb(int bulb, bool on) {
  const int change = on ? 1 : -1;
  for (int lane : board_.spots[bulb].lanes) {
    bulb_in_[lane] = on ? bulb : kNone;
    for (int cell : board_.lanes[lane]) {
      if (weight_[cell] == 0) continue;
      const int crossing = board_.across(cell, lane);
      stake_[crossing] -= change * weight_[cell];
      if (bulb_in_[crossing] != kNone) continue;
      broken_count_ -= change;
      if (!on) note(cell);
    }
  }
  for (int clue : board_.spots[bulb].clues) {
    broken_count_ += (missing_[clue] == 0) - (missing_[clue] == change);
    missing_[clue] -= change;
    note(board_.size() + clue);
  }
}

}  // namespace lampline::lightup

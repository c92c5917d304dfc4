#include "deduce/lightup/reasoner.hpp"

#include "deduce/lightup/next_bulb.hpp"
#include "deduce/lightup/patterns.hpp"

namespace lampline::deduce {
namespace {

using namespace lightup;

constexpr Technique kLitLane{"lit-lane", kEasy, true};
constexpr Technique kSaturatedClue{"saturated-clue", kEasy}, kJustEnoughRoom{"just-enough-room", kEasy};
constexpr Technique kLonelyCell{"lonely-cell", kEasy}, kOnlySpot{"only-spot", kEasy};
constexpr Technique kBulbsMeet{"bulbs-meet", kEasy}, kLeftDark{"left-dark", kEasy};
constexpr Technique kTooMany{"too-many", kEasy}, kTooFew{"too-few", kEasy};

}  // namespace

[[gnu::flatten]] LightUpReasoner::LightUpReasoner(const Board& board, Effort& effort)
    : Reasoner(board.size(), effort), board_(board), clue_at_(board.size(), -1) {
  lanes_.reserve(board.lanes.size());
  clues_.reserve(board.clues.size() + 1), clues_.emplace_back();
  for (int cell = 0; cell < board.size(); ++cell) {
    if (board.is_white(cell)) reopen(cell);
  }
  for (const Lane& lane : board.lanes) {
    if (lane.length == 1) dim_lanes_.push(static_cast<int>(lanes_.size()));
    lanes_.push_back(lane.length);
  }
  for (const Clue& clue : board.clues) {
    clue_at_[clue.cell] = static_cast<int>(clues_.size()) - 1;
    clues_.push_back({kHidden + clue.whites.size() - clue.number, kHidden + clue.number});
  }
}

LightUpReasoner::~LightUpReasoner() = default;

void LightUpReasoner::give_all(const Cells& cells) {
  begin(kGiven, -1);
  for (int cell = 0; cell < board_.size(); ++cell) {
    if (cells[cell] != kOpen && cells[cell] != kBlock) settle(literal_of(cell, cells[cell] != kEmpty));
  }
}

bool LightUpReasoner::allows(const Cells& cells, Literal literal) const {
  return cells[variable_of(literal)] & (value_of(literal) ? kBulb : kEmpty);
}

Cells LightUpReasoner::cells() const {
  Cells cells(board_.size(), kBlock);
  for (int cell = 0; cell < board_.size(); ++cell) {
    if (clue_at(cell) >= 0) cells[cell] = kZero << board_.clues[clue_at(cell)].number;
    if (!board_.is_white(cell)) continue;
    cells[cell] = is_open(cell) ? kOpen : holds(literal_of(cell, true)) ? kBulb : kEmpty;
  }
  return cells;
}

inline void LightUpReasoner::review_clue(int clue) {
  const auto [spare, missing] = state_of(clue);
  if (missing < 0 || spare < 0) return fail(missing < 0 ? kTooMany : kTooFew, board_.clues[clue].cell);
  if ((missing == 0) != (spare == 0)) urgent_.push(~clue);
}

inline void LightUpReasoner::shift_clue(int clue, int amount) {
  state_of(clue).spare += amount, state_of(clue).missing += amount;
}

inline void LightUpReasoner::place_bulb(int cell) {
  decide(literal_of(cell, true));
  bulbs_.push(cell);
  for (int lane : lanes_of(cell)) {
    if ((lanes_[lane] += kBulbInLane - 1) >= 2 * kBulbInLane) fail(kBulbsMeet, cell);
  }
  board_.spots[cell].clues.each_padded([&](int clue) {
    if (--state_of(clue).missing <= 0) review_clue(clue);
  });
}

inline void LightUpReasoner::leave_empty(int cell) {
  decide(literal_of(cell, false));
  const Spot& spot = board_.spots[cell];
  for (int lane : spot.lanes) {
    if (--lanes_[lane] <= 1) (supposing() ? urgent_ : dim_lanes_).push(lane);
  }
  spot.clues.each_padded([&](int clue) {
    if (--state_of(clue).spare <= 0) review_clue(clue);
  });
}

// These few functions take most of the generator's time, and are far quicker with all their calls inlined.
[[gnu::flatten]] void LightUpReasoner::settle(Literal literal) {
  const int cell = variable_of(literal);
  if (is_open(cell)) return value_of(literal) ? place_bulb(cell) : leave_empty(cell);
  if (board_.is_white(cell)) return;
  write(literal);
  if (!value_of(literal) || is_shown(clue_at_[cell])) return;
  shift_clue(clue_at_[cell], -kHidden);
  review_clue(clue_at_[cell]);
}

[[gnu::flatten]] void LightUpReasoner::unsettle(std::span<const Literal> literals) {
  for (Literal literal : literals) {
    const int cell = variable_of(literal);
    if (!board_.is_white(cell)) {
      set_state(cell, kDormant);
      if (is_shown(clue_at_[cell])) shift_clue(clue_at_[cell], kHidden);
      continue;
    }
    reopen(cell);
    const Spot& spot = board_.spots[cell];
    const uint64_t change = 1 - value_of(literal) * kBulbInLane;
    const auto count = value_of(literal) ? &ClueState::missing : &ClueState::spare;
    for (int lane : spot.lanes) lanes_[lane] += change;
    spot.clues.each_padded([&](int clue) { ++(state_of(clue).*count); });
  }
  bulbs_.clear(), urgent_.clear(), dim_lanes_.clear();
}

[[gnu::flatten]] bool LightUpReasoner::propagate(size_t most_moves) {
  int64_t work = 0;
  while (!failed() && moves().size() < most_moves) {
    if (!bulbs_.empty()) {
      work += shine(bulbs_.pop());
      continue;
    }
    if (urgent_.empty() && dim_lanes_.empty()) break;
    const int item = urgent_.empty() ? dim_lanes_.pop() : urgent_.pop();
    if (item < 0) {
      meet_clue(~item);
    } else {
      work += light_lane(item);
    }
  }
  effort().spend(work);
  return !failed();
}

inline int LightUpReasoner::shine(int bulb) {
  if (spots_for(bulb) == 0) return 0;
  begin(kLitLane, bulb);
  int work = 0;
  for (int lane : lanes_of(bulb)) {
    const Lane cells = board_.lanes[lane];
    work += cells.length;
    for (int cell = cells.first, left = open_in_lane(lane); left > 0; cell += cells.stride) {
      if (is_open(cell)) leave_empty(cell), --left;
    }
  }
  return work;
}

inline void LightUpReasoner::meet_clue(int clue) {
  if (open_at_clue(clue) == 0) return;
  const bool full = missing(clue) == 0;
  begin(full ? kSaturatedClue : kJustEnoughRoom, board_.clues[clue].cell);
  for (int cell : board_.clues[clue].whites) {
    if (is_open(cell)) full ? leave_empty(cell) : place_bulb(cell);
  }
}

// Finds a dark cell of the lane with one spot left to light it. That takes a lane with at most one.
inline int LightUpReasoner::light_lane(int lane) {
  if (has_bulb(lane)) return 0;
  const int work = board_.lanes[lane].length / 2 + 1;
  int needy = -1;
  for (int cell : board_.lanes[lane]) {
    const uint64_t spots = lanes_[lanes_of(cell)[0]] + lanes_[lanes_of(cell)[1]] - is_open(cell);
    if (spots > 1) continue;
    if (spots == 0) return fail(kLeftDark, cell), work;
    if (needy < 0 || is_open(cell)) needy = cell;
  }
  if (needy < 0) return work;
  begin(is_open(needy) ? kLonelyCell : kOnlySpot, needy);
  const Lane cells = board_.lanes[open_in_lane(lane) > 0 ? lane : board_.across(needy, lane)];
  int spot = cells.first;
  while (!is_open(spot)) spot += cells.stride;
  place_bulb(spot);
  if (!has_bulb(lane)) (supposing() ? urgent_ : dim_lanes_).push(lane);
  return work;
}

[[gnu::flatten]] void LightUpReasoner::add_reasons(const Move& move, size_t,
                                                   std::vector<Literal>& premises) const {
  const Technique* technique = move.technique;
  const auto add_if = [&](int cell, bool bulb) {
    if (holds(literal_of(cell, bulb))) premises.push_back(literal_of(cell, bulb));
  };
  if (!board_.is_white(move.anchor)) {
    const bool by_bulbs = technique == &kSaturatedClue || technique == &kTooMany;
    for (int cell : board_.clues[clue_at_[move.anchor]].whites) add_if(cell, by_bulbs);
    return;
  }
  const bool by_bulbs = technique == &kLitLane || technique == &kBulbsMeet;
  add_if(move.anchor, by_bulbs);
  if (technique == &kLitLane) return;
  for (int lane : lanes_of(move.anchor)) {
    for (int cell : board_.lanes[lane]) {
      if (cell != move.anchor) add_if(cell, by_bulbs);
    }
  }
}

// The dark cells that lose a spot, the clues next door, and whatever counts on a clue that has changed.
[[gnu::flatten]] void LightUpReasoner::add_nearby(int cell, std::vector<int>& nearby) const {
  const auto add_needs_of = [&](int spot) {
    for (int lane : lanes_of(spot)) {
      if (has_bulb(lane)) continue;
      for (int seen : board_.lanes[lane]) {
        if (!has_bulb(board_.across(seen, lane))) nearby.push_back(seen);
      }
    }
    for (int clue : board_.spots[spot].clues) {
      if (is_shown(clue) && open_at_clue(clue) > 0) nearby.push_back(board_.clues[clue].cell);
    }
  };
  const auto add_around = [&](int clue) {
    if (!is_shown(clue)) return;
    for (int spot : board_.clues[clue].whites) {
      if (is_open(spot)) add_needs_of(spot);
    }
  };
  if (!board_.is_white(cell)) return add_around(clue_at_[cell]);
  add_needs_of(cell);
  if (!holds(literal_of(cell, true))) return;
  for (int clue : board_.spots[cell].clues) add_around(clue);
}

std::vector<int> LightUpReasoner::touched_by(Literal clue) const {
  const Few& whites = board_.clues[clue_at_[variable_of(clue)]].whites;
  return {whites.begin(), whites.end()};
}

bool LightUpReasoner::find(Level level) {
  if (level == kEasy) return false;
  if (!patterns_) patterns_ = std::make_unique<LightUpPatterns>(*this);
  return patterns_->find(level);
}

bool LightUpReasoner::find_any(Level level) {
  if (level == kEasy) return false;
  if (!patterns_) patterns_ = std::make_unique<LightUpPatterns>(*this);
  return patterns_->find_any(level);
}

bool LightUpReasoner::find_hint(const Cells& witness) {
  const size_t before = moves().size();
  return approach_next_bulb(*this, witness) || moves().size() > before;
}

}  // namespace lampline::deduce

#include "deduce/meander/reasoner.hpp"

#include "deduce/what_if.hpp"

namespace lampline::deduce {
namespace {

using namespace meander;

constexpr Technique kGivenTile{"given-tile", kEasy, true}, kTwoSidesLeft{"two-sides-left", kEasy};
constexpr Technique kEnoughLinks{"enough-links", kEasy}, kFourthLink{"fourth-link", kEasy};
constexpr Technique kFourSides{"four-sides", kEasy};
constexpr Technique kDeadEnd{"dead-end", kEasy}, kThreeLinks{"three-links", kEasy};

}  // namespace

MeanderReasoner::MeanderReasoner(const Cells& tiles, int width, bool doubles, Effort& effort)
    : Reasoner(4 * tiles.size(), effort),
      tiles_(tiles),
      width_(width),
      height_(height_of(tiles, width)),
      doubles_(doubles),
      steps_{-width, 1, width, -1},
      link_offsets_{kSouthLink - 4 * width, kEastLink, kSouthLink, kEastLink - 4},
      sides_(tiles.size()),
      strands_(4 * tiles.size()) {
  for (int cell = 0; cell < width_ * height_; ++cell) {
    const int row = cell / width, column = cell % width;
    const bool at_rim[4] = {row == 0, column == width - 1, row == height_ - 1, column == 0};
    for (Side side : kSides) {
      const bool is_wall = at_rim[side] || tiles[cell] == kHole || tiles[beyond(cell, side)] == kHole;
      sides_[cell].closed = sides_[cell].walls |= is_wall << side;
      if (side != kEast && side != kSouth) continue;
      set_state(link(cell, side), is_wall ? kFalse : kUndecided);
      strands_[link(cell, side)] = {link(cell, side), 0};
    }
    if (tiles[cell] != kHole) whole_length_ += 2, review_cell(cell);
  }
}

void MeanderReasoner::give_all(const Cells& cells) {
  for (int cell = 0; cell < width_ * height_; ++cell) {
    if (std::has_single_bit(cells[cell])) give(literal_of(variable(cell, kShown), true));
  }
}

bool MeanderReasoner::allows(const Cells& cells, Literal literal) const {
  const int variable = variable_of(literal), cell = cell_of(variable);
  if (slot_of(variable) == kPairing) return cells[cell] & (value_of(literal) ? kSeven : kEight);
  const auto fits = [&](int end, Side side) {
    return (cells[end] & (value_of(literal) ? kTouching[side] : ~kTouching[side])) != 0;
  };
  return fits(cell, side_of(variable)) && fits(ends_of(variable)[1], opposite(side_of(variable)));
}

Cells MeanderReasoner::cells() const {
  Cells cells(tiles_.size(), doubles_ ? 0xFF : 0xFF ^ kDoubles);
  for (int cell = 0; cell < width_ * height_; ++cell) {
    for_sides(joined(cell), [&](int side) { cells[cell] &= kTouching[side]; });
    for_sides(closed(cell), [&](int side) { cells[cell] &= ~kTouching[side]; });
    if (holds(literal_of(variable(cell, kPairing), true))) cells[cell] &= kSeven;
    if (holds(literal_of(variable(cell, kPairing), false))) cells[cell] &= kEight;
  }
  return cells;
}

void MeanderReasoner::settle(Literal literal) {
  const int variable = variable_of(literal), cell = cell_of(variable);
  write(literal);
  if (slot_of(variable) == kShown) return shown_.push(cell);
  if (slot_of(variable) == kPairing) {
    add_arc(cell, kNorth, value_of(literal) ? kWest : kEast, 1);
    return add_arc(cell, kSouth, value_of(literal) ? kEast : kWest, 1);
  }
  const Side side = side_of(variable);
  const int other = beyond(cell, side);
  (value_of(literal) ? sides_[cell].joined : sides_[cell].closed) |= 1 << side;
  (value_of(literal) ? sides_[other].joined : sides_[other].closed) |= 1 << opposite(side);
  review_cell(cell), review_cell(other);
}

void MeanderReasoner::unsettle(std::span<const Literal> literals) {
  for (auto literal = literals.rbegin(); literal != literals.rend(); ++literal) {
    const int settled = variable_of(*literal);
    set_state(settled, slot_of(settled) == kShown ? kDormant : kUndecided);
    if (slot_of(settled) >= kPairing) continue;
    Side side = side_of(settled);
    for (int cell : ends_of(settled)) {
      sides_[cell].joined &= ~(1 << side), sides_[cell].closed &= ~(1 << side);
      set_state(variable(cell, kPairing), kDormant);
      side = opposite(side);
    }
  }
  const size_t left = trail().size() - literals.size();
  for (; !splices_.empty() && splices_.back().trail_size > left; splices_.pop_back()) {
    strands_[splices_.back().link] = splices_.back().before;
  }
  shown_.clear(), surrounded_.clear(), forced_.clear(), unpaired_.clear(), loose_ends_.clear();
}

// A cell has two links or four.
inline void MeanderReasoner::review_cell(int cell) {
  if (failed()) return;
  const int links = count(joined(cell));
  if (count(closed(cell)) > 2) return fail(kDeadEnd, cell);
  if (links > 2 && (!doubles_ || closed(cell) != 0)) return fail(kThreeLinks, cell);
  if (links == 4) set_state(variable(cell, kPairing), kUndecided), note_double(cell);
  if (links == 2 && undecided(cell) == 0) {
    add_arc(cell, std::countr_zero(joined(cell)), std::bit_width(joined(cell)) - 1, 2);
    if (moves().back().technique->obvious) surrounded_.push(cell);
  } else if (undecided(cell) != 0 && technique_at(cell)) {
    forced_.push(cell);
  } else if (links > 0) {
    loose_ends_.push(cell);
  } else {
    for_sides(undecided(cell), [&](int side) {
      if (joined(beyond(cell, side)) != 0) loose_ends_.push(beyond(cell, side));
    });
  }
}

inline const Technique* MeanderReasoner::technique_at(int cell) const {
  const int links = count(joined(cell));
  if (count(closed(cell)) == 2) return &kTwoSidesLeft;
  if (links == 2 && (closed(cell) != 0 || !doubles_)) return &kEnoughLinks;
  return links == 3 ? &kFourthLink : nullptr;
}

bool MeanderReasoner::propagate(size_t most_moves) {
  while (!failed() && moves().size() < most_moves) {
    effort().spend(2);
    if (!shown_.empty()) {
      lay_tile(shown_.pop());
    } else if (!surrounded_.empty()) {
      const int cell = surrounded_.pop();
      if (!holds(literal_of(variable(cell, kShown), true)) && !is_drawn(cell)) begin(kFourSides, cell);
    } else if (!forced_.empty()) {
      finish_cell(forced_.pop());
    } else if (!unpaired_.empty()) {
      pair_ends(unpaired_.pop(), true);
    } else if (!(supposing() || is_hurried_) || !avoid_early_loop()) {
      break;
    }
  }
  return !failed();
}

// Whether the player has drawn the path through this cell, and so need not be told of it.
bool MeanderReasoner::is_drawn(int cell) const {
  bool by_player = false, is_shown = true;
  for_sides(joined(cell), [&](int side) {
    const Technique* technique = moves()[move_of(link(cell, side))].technique;
    by_player |= technique == &kGiven, is_shown &= technique->obvious;
  });
  return by_player && is_shown && count(joined(cell)) == 2;
}

void MeanderReasoner::lay_tile(int cell) {
  const int pairing = variable(cell, kPairing);
  if (undecided(cell) == 0 && !is_open(pairing)) return;
  begin(kGivenTile, cell);
  for_sides(undecided(cell),
            [&](int side) { settle(literal_of(link(cell, side), tiles_[cell] & kTouching[side])); });
  if (is_open(pairing)) settle(literal_of(pairing, tiles_[cell] == kSeven));
}

inline void MeanderReasoner::finish_cell(int cell) {
  if (undecided(cell) == 0) return;
  const Technique& technique = *technique_at(cell);
  is_drawn(cell) && !doubles_ ? begin(kGiven, -1) : begin(technique, cell);
  for_sides(undecided(cell),
            [&](int side) { settle(literal_of(link(cell, side), &technique != &kEnoughLinks)); });
}

void MeanderReasoner::add_reasons(const Move& move, size_t index, std::vector<Literal>& premises) const {
  const Technique* technique = move.technique;
  const int cell = move.anchor;
  if (technique == &kGivenTile || technique == &kFourSides) return;
  const bool by_closed = technique == &kTwoSidesLeft || technique == &kDeadEnd;
  const bool by_both = technique == &kEnoughLinks || technique == &kThreeLinks;
  if (!by_closed && !by_both && technique != &kFourthLink) return void(add_loop(premises));
  const auto add_earlier = [&](unsigned sides, bool value) {
    for_sides(sides & ~walls(cell), [&](int side) {
      if (move_of(link(cell, side)) < index) premises.push_back(literal_of(link(cell, side), value));
    });
  };
  if (!by_closed) add_earlier(joined(cell), true);
  if (by_closed || (by_both && doubles_)) add_earlier(closed(cell), false);
}

// The open variables of the cells around, and of those at the far ends of their strands.
void MeanderReasoner::add_nearby(int changed, std::vector<int>& nearby) const {
  const auto add_cell = [&](int cell) {
    for_sides(undecided(cell), [&](int side) { nearby.push_back(link(cell, side)); });
    if (is_open(variable(cell, kPairing))) nearby.push_back(variable(cell, kPairing));
  };
  const auto add_around = [&](int cell) {
    add_cell(cell);
    for_sides(undecided(cell), [&](int side) { add_cell(beyond(cell, side)); });
    for_sides(joined(cell), [&](int side) {
      for (int far : ends_of(strands_[link(cell, side)].other)) add_cell(far);
    });
  };
  add_around(cell_of(changed));
  if (slot_of(changed) < kPairing) add_around(ends_of(changed)[1]);
}

std::vector<int> MeanderReasoner::touched_by(Literal clue) const {
  const int cell = cell_of(variable_of(clue));
  std::vector<int> touched{variable(cell, kPairing)};
  for_sides(kAllSides & ~walls(cell), [&](int side) { touched.push_back(link(cell, side)); });
  return touched;
}

bool MeanderReasoner::find(Level level) {
  if (level == kEasy) return false;
  if (avoid_early_loop()) return true;
  // An undo may have dropped some loose ends.
  for (int cell = 0; cell < width_ * height_; ++cell) {
    if (joined(cell) != 0 && (undecided(cell) != 0 || is_open(variable(cell, kPairing))))
      loose_ends_.push(cell);
  }
  if (avoid_early_loop()) return true;
  std::optional<Step> step = inside_outside(*this);
  if (!step && level >= kHard) step = two_ways_left(*this);
  if (!step && level >= kHard) step = even_crossings(*this);
  if (step) apply(std::move(*step));
  return step.has_value();
}

// A short what-if stands in for a region that is too large to take in.
bool MeanderReasoner::find_hint(const Cells& witness) {
  constexpr int kLargeRegion = 24, kShortWhatIf = 4;
  const size_t before = moves().size();
  if (!find(kHard)) return false;
  Step region = describe(before);
  if (region.technique->level < kHard || region.size < kLargeRegion) return true;
  undo(before);
  std::optional<Step> what_if = WhatIfs(*this).shortest_refutation(witness);
  apply(std::move(what_if && what_if->size <= kShortWhatIf ? *what_if : region));
  return true;
}

}  // namespace lampline::deduce

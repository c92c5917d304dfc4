// Strands, and the ways in which one could close into a loop too early: by a link between its ends, through a
// cell next to both, by a single tile on a cell that both enter, or by the wrong double tile there.
//
// Parts: for a way out, the strand's two ends; then the cells that the strand passes through, in order.
#include "deduce/meander/reasoner.hpp"

namespace lampline::deduce {
namespace {

using namespace meander;

constexpr Technique kEarlyLoop{"early-loop", kMedium}, kForcedDouble{"forced-double", kMedium};
constexpr Technique kWayOut{"way-out", kMedium};
constexpr Technique kSevenOrEight{"seven-or-eight", kMedium}, kClosedLoop{"closed-loop", kEasy};
constexpr Technique kSquareLoop{"square-loop", kEasy};

}  // namespace

void MeanderReasoner::add_arc(int cell, int from, int to, int length) {
  if (failed()) return;
  const StrandEnd a = strands_[link(cell, from)], b = strands_[link(cell, to)];
  if (a.other == link(cell, to)) {
    if (a.length + length == whole_length_) return;
    loop_cell_ = cell, loop_side_ = from;
    return fail(kClosedLoop, cell);
  }
  for (auto [end, other] : {std::pair{a.other, b.other}, std::pair{b.other, a.other}}) {
    splices_.push_back({trail().size(), end, strands_[end]});
    strands_[end] = {other, a.length + b.length + length};
  }
  for (int near : ends_of(a.other)) {
    loose_ends_.push(near);
    note_double(near);
  }
}

bool MeanderReasoner::avoid_early_loop() {
  while (!loose_ends_.empty()) {
    const int cell = loose_ends_.pop(), links = count(joined(cell));
    const bool found = links == 1   ? keep_ends_apart(cell) || leave_by_third_side(cell)
                       : links == 4 ? pair_ends(cell, false)
                                    : avoid_lone_arc(cell);
    if (found) return true;
  }
  return false;
}

// Whether the cell has one link, and a second would finish it.
bool MeanderReasoner::is_single_if_joined(int cell) const {
  return count(joined(cell)) == 1 && (!doubles_ || closed(cell) != 0);
}

bool MeanderReasoner::ends_strand(int cell, int last_link) const {
  return is_single_if_joined(cell) && link(cell, std::countr_zero(joined(cell))) == last_link;
}

bool MeanderReasoner::keep_ends_apart(int cell) {
  if (!is_single_if_joined(cell)) return false;
  const int side = std::countr_zero(joined(cell));
  const StrandEnd end = strands_[link(cell, side)];
  if (end.length + 4 == whole_length_) return false;
  for (Side gap : kSides) {
    const int other = beyond(cell, gap);
    if (!(undecided(cell) >> gap & 1) || !ends_strand(other, end.other)) continue;
    Step step{&kEarlyLoop, cell, {literal_of(link(cell, gap), false)}};
    add_single_reasons(cell, step.premises), add_single_reasons(other, step.premises);
    return apply_loop_step(std::move(step), cell, side), true;
  }
  return false;
}

// A cell with three open sides, two of which lead to the ends of this one's strand, must use the third.
bool MeanderReasoner::leave_by_third_side(int cell) {
  if (!is_single_if_joined(cell)) return false;
  const int side = std::countr_zero(joined(cell));
  const StrandEnd end = strands_[link(cell, side)];
  if (end.length + 6 == whole_length_) return false;
  for (Side gap : kSides) {
    const int between = beyond(cell, gap);
    if (!(undecided(cell) >> gap & 1) || joined(between) != 0 || closed(between) == 0) continue;
    const unsigned others = undecided(between) & ~(1 << opposite(gap));
    for (Side onward : kSides) {
      const int other = beyond(between, onward);
      if (!(others >> onward & 1) || !ends_strand(other, end.other)) continue;
      Step step{&kWayOut, between, {literal_of(link(between, std::countr_zero(others ^ 1 << onward)), true)}};
      const int shut = std::countr_zero(closed(between));
      if (walls(between) == 0) step.premises.push_back(literal_of(link(between, shut), false));
      add_single_reasons(cell, step.premises), add_single_reasons(other, step.premises);
      step.parts.push_back({between, 0, {cell, other}});
      return apply_loop_step(std::move(step), cell, side), true;
    }
  }
  return false;
}

bool MeanderReasoner::avoid_lone_arc(int cell) {
  if (count(joined(cell)) != 2 || closed(cell) != 0 || !doubles_) return false;
  const int side = std::countr_zero(joined(cell));
  const StrandEnd end = strands_[link(cell, side)];
  if (end.other != link(cell, std::bit_width(joined(cell)) - 1) || end.length + 2 == whole_length_)
    return false;
  Step step{&kForcedDouble, cell};
  for_sides(undecided(cell), [&](int gap) { step.conclusions.push_back(literal_of(link(cell, gap), true)); });
  return apply_loop_step(std::move(step), cell, side), true;
}

// Whether the cells beyond this side and the next, with the one between them, are three finished turns.
bool MeanderReasoner::turns_round_square(int cell, int side) const {
  const int next = (side + 1) % 4;
  const auto turns = [&](int at, int one, int other) {
    return joined(at) == (1u << one | 1u << other) && undecided(at) == 0;
  };
  return turns(beyond(cell, side), side ^ 2, next) && turns(beyond(cell, next), next ^ 2, side) &&
         turns(beyond(beyond(cell, side), next), side ^ 2, next ^ 2);
}

bool MeanderReasoner::pair_ends(int cell, bool only_square) {
  if (!is_open(variable(cell, kPairing))) return false;
  for (Side side : kSides) {
    const int next = link(cell, (side + 1) % 4);
    if (strands_[link(cell, side)].other != next || (only_square && !turns_round_square(cell, side)))
      continue;
    const bool eight_closes_it = side == kNorth || side == kSouth;
    Step step{only_square ? &kSquareLoop : &kSevenOrEight,
              cell,
              {literal_of(variable(cell, kPairing), eight_closes_it)}};
    for (int turn : {2, 3}) step.premises.push_back(literal_of(link(cell, (side + turn) % 4), true));
    return apply_loop_step(std::move(step), cell, side), true;
  }
  return false;
}

void MeanderReasoner::apply_loop_step(Step step, int cell, int side) {
  if (supposing() || !is_hurried_) {
    step.parts.push_back({cell, 0, add_strand(cell, side, step.premises)});
    step.size = static_cast<int>(step.parts.back().cells.size());
  }
  effort().spend(16 + 2 * step.size);
  apply(std::move(step));
}

// One closed side shows that a cell is no double. The earliest makes for the shortest chain.
void MeanderReasoner::add_single_reasons(int cell, std::vector<Literal>& premises) const {
  if (!doubles_ || walls(cell) != 0) return;
  int earliest = -1;
  for_sides(closed(cell), [&](int side) {
    if (earliest < 0 || move_of(link(cell, side)) < move_of(earliest)) earliest = link(cell, side);
  });
  premises.push_back(literal_of(earliest, false));
}

// Adds why a finished cell takes a strand from this side to the one that it gives back.
int MeanderReasoner::pass_through(int cell, int side, std::vector<Literal>& premises) const {
  const unsigned others = joined(cell) & ~(1 << side);
  if (count(others) == 1) return add_single_reasons(cell, premises), std::countr_zero(others);
  const bool is_seven = holds(literal_of(variable(cell, kPairing), true));
  const int exit = kExit[is_seven ? 6 : 7][side];
  premises.push_back(literal_of(variable(cell, kPairing), is_seven));
  for_sides(others & ~(1 << exit), [&](int rest) { premises.push_back(literal_of(link(cell, rest), true)); });
  return exit;
}

// Follows the strand that leaves a cell on this side to its other end. Gives the cells passed through.
std::vector<int> MeanderReasoner::add_strand(int cell, int side, std::vector<Literal>& premises) const {
  std::vector<int> cells;
  for (const int last = strands_[link(cell, side)].other;; side = pass_through(cell, side ^ 2, premises)) {
    premises.push_back(literal_of(link(cell, side), true));
    if (link(cell, side) == last) return cells;
    cells.push_back(cell = beyond(cell, side));
  }
}

Step MeanderReasoner::describe_fault() const {
  Step step = Reasoner::describe_fault();
  std::vector<Literal> premises;
  if (step.technique == &kClosedLoop) step.parts.push_back({step.anchor, 0, add_loop(premises)});
  return step;
}

std::vector<int> MeanderReasoner::add_loop(std::vector<Literal>& premises) const {
  pass_through(loop_cell_, loop_side_, premises);
  return add_strand(loop_cell_, loop_side_, premises);
}

}  // namespace lampline::deduce

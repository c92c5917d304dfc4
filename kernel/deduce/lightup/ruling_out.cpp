// A cell is empty if a bulb on it would take away more spots than a clue or a dark cell can spare.
//
//     ++.     r1c1 needs a bulb on r1c3 or r3c1.
//     +..     A bulb on r3c3 would light both,
//     ...     so r3c3 is empty.
//
// Parts: the need, then each spot that is lost, with the exclusion as its anchor.
#include "deduce/lightup/patterns.hpp"

namespace lampline::deduce {
namespace {

constexpr Technique kTightDiagonal{"tight-diagonal", kMedium};
constexpr Technique kWouldLeaveDark{"would-leave-dark", kMedium}, kWouldStarve{"would-starve-clue", kMedium};

Step ruled_out(const LightUpReasoner& reasoner, const Technique& technique, Part need, int culprit) {
  Step step{&technique, need.anchor, {literal_of(culprit, false)}};
  step.parts.push_back(need);
  for (int spot : need.cells) {
    const int why = exclusion(reasoner, culprit, spot);
    if (why != kCompatible) step.parts.push_back({why, 0, {spot}}), step.size += why == kByLight ? 1 : 3;
  }
  return step;
}

// Adds the other cells that light all the same spots, since one sentence then serves for all.
void add_alike(const LightUpReasoner& reasoner, Step& step) {
  const std::span lost = std::span(step.parts).subspan(1);
  if (!std::ranges::all_of(lost, [](const Part& part) { return part.anchor == kByLight; })) return;
  for_spots(reasoner, lost[0].cells[0], [&](int cell) {
    const auto is_lit = [&](const Part& part) { return see_each_other(reasoner, cell, part.cells[0]); };
    if (cell == variable_of(step.conclusions[0]) || !std::ranges::all_of(lost, is_lit)) return;
    step.conclusions.push_back(literal_of(cell, false));
  });
}

[[gnu::flatten]] std::optional<Step> first_culprit(const LightUpReasoner& reasoner,
                                                   const Technique& technique, const Need& need) {
  // A bulb lights two of the spots at most, and takes any more by filling a clue.
  const auto touches_clue = [&](int spot) { return reasoner.board().spots[spot].clues.size() > 0; };
  if (2 + std::ranges::count_if(need.spots, touches_clue) <= need.spare()) return std::nullopt;
  int culprit = -1;
  // To lose more than the spare spots is to lose one of any `bulbs` of them.
  for (int spot : std::span(need.spots.begin(), need.bulbs)) {
    for_excluded(reasoner, spot, [&](int rival) {
      const auto is_lost = [&](int other) { return exclusion(reasoner, rival, other) != kCompatible; };
      reasoner.effort().spend(2);
      if (culprit < 0 && std::ranges::count_if(need.spots, is_lost) > need.spare()) culprit = rival;
    });
  }
  if (culprit < 0) return std::nullopt;
  Step step = ruled_out(reasoner, technique, need.part(), culprit);
  add_alike(reasoner, step);
  return step;
}

}  // namespace

std::optional<Step> diagonal_of_tight_clue(const LightUpReasoner& reasoner, int cell) {
  const std::optional<Need> need = need_of_clue(reasoner, cell);
  if (!need || need->spare() != 1) return std::nullopt;
  Step step{&kTightDiagonal, cell};
  for (int a : need->spots) {
    for (int b : need->spots) {
      const int corner = a + b - cell;
      if (a >= b || corner == cell || !reasoner.is_open(corner)) continue;
      step.conclusions.push_back(literal_of(corner, false));
    }
  }
  if (step.conclusions.empty()) return std::nullopt;
  step.parts = {need->part()};
  step.size = need->spots.size();
  return step;
}

std::optional<Step> would_leave_dark(const LightUpReasoner& reasoner, int cell) {
  const std::optional<Need> need = reasoner.is_dark(cell) ? need_at(reasoner, cell, 4) : std::nullopt;
  return need ? first_culprit(reasoner, kWouldLeaveDark, *need) : std::nullopt;
}

std::optional<Step> would_starve_clue(const LightUpReasoner& reasoner, int cell) {
  const std::optional<Need> need = need_of_clue(reasoner, cell);
  return need ? first_culprit(reasoner, kWouldStarve, *need) : std::nullopt;
}

}  // namespace lampline::deduce

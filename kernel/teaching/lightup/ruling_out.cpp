// A cell is empty if a bulb on it would take away more spots than a clue or a dark cell can spare.
//
//     ++.     r1c1 needs a bulb on r1c3 or r3c1.
//     +..     A bulb on r3c3 would light both,
//     ...     so r3c3 is empty.
//
// Parts: the need, then each spot that is lost, with the exclusion as its anchor.
#include "teaching/lightup/patterns.hpp"

namespace lampline::teaching {
namespace {

constexpr Technique kTightDiagonal{"tight-diagonal", kMedium};
constexpr Technique kWouldLeaveDark{"would-leave-dark", kMedium}, kWouldStarve{"would-starve-clue", kMedium};

Step ruled_out(const LightUpSheet& sheet, const Technique& technique, Part need, int culprit) {
  Step step{&technique, need.anchor, {literal_of(culprit, false)}};
  step.parts.push_back(need);
  for (int spot : need.cells) {
    const int why = exclusion(sheet, culprit, spot);
    if (why != kCompatible) step.parts.push_back({why, 0, {spot}}), step.size += why == kByLight ? 1 : 3;
  }
  return step;
}

// Adds the other cells that light all the same spots, since one sentence then serves for all.
void add_alike(const LightUpSheet& sheet, Step& step) {
  const std::span lost = std::span(step.parts).subspan(1);
  if (!std::ranges::all_of(lost, [](const Part& part) { return part.anchor == kByLight; })) return;
  for_spots(sheet, lost[0].cells[0], [&](int cell) {
    const auto is_lit = [&](const Part& part) { return see_each_other(sheet, cell, part.cells[0]); };
    if (cell == variable_of(step.conclusions[0]) || !std::ranges::all_of(lost, is_lit)) return;
    step.conclusions.push_back(literal_of(cell, false));
  });
}

}  // namespace

std::optional<Step> diagonal_of_tight_clue(const LightUpSheet& sheet, int cell) {
  const std::optional<Need> need = need_at(sheet, cell, 0);
  if (!need || need->spare() != 1) return std::nullopt;
  Step step{&kTightDiagonal, cell};
  for (int a : need->spots) {
    for (int b : need->spots) {
      const int corner = a + b - cell;
      if (a >= b || corner == cell || !sheet.is_open(corner)) continue;
      step.conclusions.push_back(literal_of(corner, false));
    }
  }
  if (step.conclusions.empty()) return std::nullopt;
  step.parts = {need->part()};
  step.size = need->spots.size();
  return step;
}

std::optional<Step> would_leave_dark(const LightUpSheet& sheet, int cell) {
  if (!sheet.is_dark(cell)) return std::nullopt;
  // One bulb takes a whole lane of spots, and from the other lane one by its light or two by clues.
  const auto [row, column] = sheet.lanes_of(cell);
  const int fewer = sheet.open_in_lane(row) < sheet.open_in_lane(column) ? row : column;
  if (sheet.open_in_lane(fewer) > 3) return std::nullopt;
  int first = -1, culprit = -1;
  static thread_local std::vector<int> spots;
  spots.clear();
  for_spots(sheet, cell, [&](int spot) { spots.push_back(spot); });
  for (int spot : spots) {
    if (first < 0 || sheet.lanes_of(spot)[0] == fewer || sheet.lanes_of(spot)[1] == fewer) first = spot;
  }
  for_excluded(sheet, first, [&](int rival) {
    const auto is_lost = [&](int spot) { return exclusion(sheet, rival, spot) != kCompatible; };
    sheet.effort().spend(1);
    if (culprit < 0 && std::ranges::all_of(spots, is_lost)) culprit = rival;
  });
  if (culprit < 0) return std::nullopt;
  Step step = ruled_out(sheet, kWouldLeaveDark, {cell, 1, spots}, culprit);
  add_alike(sheet, step);
  return step;
}

std::optional<Step> would_starve_clue(const LightUpSheet& sheet, int cell) {
  const std::optional<Need> need = need_at(sheet, cell, 0);
  if (!need) return std::nullopt;
  int culprit = -1;
  // Losing more than the spare spots means losing one of any `bulbs` of them.
  for (int spot : std::span(need->spots.begin(), need->bulbs)) {
    for_excluded(sheet, spot, [&](int rival) {
      const auto is_lost = [&](int other) { return exclusion(sheet, rival, other) != kCompatible; };
      sheet.effort().spend(2);
      if (culprit < 0 && std::ranges::count_if(need->spots, is_lost) > need->spare()) culprit = rival;
    });
  }
  if (culprit < 0) return std::nullopt;
  return ruled_out(sheet, kWouldStarve, need->part(), culprit);
}

}  // namespace lampline::teaching

// The two things that every Light Up pattern is made of: cells that need bulbs, and cells that exclude them.
#pragma once

#include <algorithm>
#include <optional>

#include "deduce/lightup/reasoner.hpp"

namespace lampline::teaching {

// At least `bulbs` of the `spots` hold a bulb, for the sake of a clue or a dark cell.
struct Need {
  int anchor, bulbs;
  lightup::Few spots;

  int spare() const { return spots.size() - bulbs; }
  bool has(int cell) const { return std::ranges::find(spots, cell) != spots.end(); }
  Part part() const { return {anchor, bulbs, {spots.begin(), spots.end()}}; }
};

// Calls `visit` with each open cell that could light a dark one.
template <class Visit>
void for_spots(const LightUpSheet& sheet, int dark, Visit visit) {
  if (sheet.is_open(dark)) visit(dark);
  for (int lane : sheet.lanes_of(dark)) {
    if (sheet.open_in_lane(lane) == sheet.is_open(dark)) continue;
    sheet.effort().spend(sheet.board().lanes[lane].length / 4 + 1);
    for (int cell : sheet.board().lanes[lane]) {
      if (cell != dark && sheet.is_open(cell)) visit(cell);
    }
  }
}

// The need of an unfinished clue, or of a dark cell with at most `most_spots` (up to 4) to light it.
inline std::optional<Need> need_at(const LightUpSheet& sheet, int cell, int most_spots) {
  Need need{cell, 1, {}};
  if (const int clue = sheet.clue_at(cell); clue >= 0) {
    if ((need.bulbs = sheet.missing(clue)) == 0) return std::nullopt;
    for (int spot : sheet.board().clues[clue].whites) {
      if (sheet.is_open(spot)) need.spots.add(spot);
    }
    return need;
  }
  if (!sheet.is_dark(cell) || sheet.spots_for(cell) > most_spots) return std::nullopt;
  for_spots(sheet, cell, [&](int spot) { need.spots.add(spot); });
  return need;
}

// Calls `visit` with the anchor of each such need that an open cell serves.
template <class Visit>
void for_needs_served(const LightUpSheet& sheet, int spot, int most_spots, Visit visit) {
  for (int clue : sheet.board().spots[spot].clues) {
    if (sheet.is_shown(clue)) visit(sheet.board().clues[clue].cell);
  }
  if (sheet.spots_for(spot) <= most_spots) visit(spot);
  for (int lane : sheet.lanes_of(spot)) {
    if (sheet.open_in_lane(lane) > most_spots) continue;
    sheet.effort().spend(sheet.board().lanes[lane].length / 2 + 1);
    for (int cell : sheet.board().lanes[lane]) {
      if (cell != spot && sheet.spots_for(cell) <= most_spots && sheet.is_dark(cell)) visit(cell);
    }
  }
}

inline bool see_each_other(const LightUpSheet& sheet, int a, int b) {
  return a != b &&
         (sheet.lanes_of(a)[0] == sheet.lanes_of(b)[0] || sheet.lanes_of(a)[1] == sheet.lanes_of(b)[1]);
}

constexpr int kByLight = -1, kCompatible = -2;

// Why two open cells cannot both hold a bulb: by light, or by the cell of a clue that has room for one.
inline int exclusion(const LightUpSheet& sheet, int a, int b) {
  if (a == b) return kCompatible;
  if (see_each_other(sheet, a, b)) return kByLight;
  const lightup::Few& others = sheet.board().spots[b].clues;
  for (int clue : sheet.board().spots[a].clues) {
    if (sheet.missing(clue) != 1 || !sheet.is_shown(clue)) continue;
    if (std::ranges::find(others, clue) != others.end()) return sheet.board().clues[clue].cell;
  }
  return kCompatible;
}

// Calls `visit` with each open cell that a bulb on this one would rule out, some of them twice.
template <class Visit>
void for_excluded(const LightUpSheet& sheet, int spot, Visit visit) {
  const auto visit_other = [&](int cell) {
    if (cell != spot && sheet.is_open(cell)) visit(cell);
  };
  for_spots(sheet, spot, visit_other);
  for (int clue : sheet.board().spots[spot].clues) {
    if (sheet.missing(clue) != 1 || !sheet.is_shown(clue)) continue;
    for (int cell : sheet.board().clues[clue].whites) visit_other(cell);
  }
}

}  // namespace lampline::teaching

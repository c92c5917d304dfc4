// The two things that every Light Up pattern is made of: cells that need bulbs, and cells that exclude them.
#pragma once

#include <algorithm>
#include <optional>

#include "deduce/lightup/reasoner.hpp"

namespace lampline::deduce {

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
void for_spots(const LightUpReasoner& reasoner, int dark, Visit visit) {
  if (reasoner.is_open(dark)) visit(dark);
  for (int lane : reasoner.lanes_of(dark)) {
    if (reasoner.open_in_lane(lane) == reasoner.is_open(dark)) continue;
    reasoner.effort().spend(reasoner.board().lanes[lane].length / 4 + 1);
    for (int cell : reasoner.board().lanes[lane]) {
      if (cell != dark && reasoner.is_open(cell)) visit(cell);
    }
  }
}

// The need of an unfinished clue, if there is one on this cell.
inline std::optional<Need> need_of_clue(const LightUpReasoner& reasoner, int cell) {
  const int clue = reasoner.clue_at(cell);
  if (clue < 0 || reasoner.missing(clue) == 0) return std::nullopt;
  Need need{cell, reasoner.missing(clue), {}};
  for (int spot : reasoner.board().clues[clue].whites) {
    if (reasoner.is_open(spot)) need.spots.add(spot);
  }
  return need;
}

// The need of an unfinished clue, or of a dark cell with at most `most_spots` (up to 4) to light it.
inline std::optional<Need> need_at(const LightUpReasoner& reasoner, int cell, int most_spots) {
  if (!reasoner.board().is_white(cell)) return need_of_clue(reasoner, cell);
  if (!reasoner.is_dark(cell) || reasoner.spots_for(cell) > most_spots) return std::nullopt;
  Need need{cell, 1, {}};
  for_spots(reasoner, cell, [&](int spot) { need.spots.add(spot); });
  return need;
}

// Calls `visit` with the anchor of each such need that an open cell serves.
template <class Visit>
void for_needs_served(const LightUpReasoner& reasoner, int spot, int most_spots, Visit visit) {
  for (int clue : reasoner.board().spots[spot].clues) {
    if (reasoner.is_shown(clue)) visit(reasoner.board().clues[clue].cell);
  }
  if (reasoner.spots_for(spot) <= most_spots) visit(spot);
  for (int lane : reasoner.lanes_of(spot)) {
    if (reasoner.open_in_lane(lane) > most_spots) continue;
    reasoner.effort().spend(reasoner.board().lanes[lane].length / 2 + 1);
    for (int cell : reasoner.board().lanes[lane]) {
      if (cell != spot && reasoner.spots_for(cell) <= most_spots && reasoner.is_dark(cell)) visit(cell);
    }
  }
}

inline bool see_each_other(const LightUpReasoner& reasoner, int a, int b) {
  return a != b && (reasoner.lanes_of(a)[0] == reasoner.lanes_of(b)[0] ||
                    reasoner.lanes_of(a)[1] == reasoner.lanes_of(b)[1]);
}

constexpr int kByLight = -1, kCompatible = -2;

// Why two open cells cannot both hold a bulb: by light, or by the cell of a clue that has room for one.
inline int exclusion(const LightUpReasoner& reasoner, int a, int b) {
  if (a == b) return kCompatible;
  if (see_each_other(reasoner, a, b)) return kByLight;
  const lightup::Few& others = reasoner.board().spots[b].clues;
  for (int clue : reasoner.board().spots[a].clues) {
    if (reasoner.missing(clue) != 1 || !reasoner.is_shown(clue)) continue;
    if (std::ranges::find(others, clue) != others.end()) return reasoner.board().clues[clue].cell;
  }
  return kCompatible;
}

// Calls `visit` with each open cell that a bulb on this one would rule out, some of them twice.
template <class Visit>
void for_excluded(const LightUpReasoner& reasoner, int spot, Visit visit) {
  const auto visit_other = [&](int cell) {
    if (cell != spot && reasoner.is_open(cell)) visit(cell);
  };
  for_spots(reasoner, spot, visit_other);
  for (int clue : reasoner.board().spots[spot].clues) {
    if (reasoner.missing(clue) != 1 || !reasoner.is_shown(clue)) continue;
    for (int cell : reasoner.board().clues[clue].whites) visit_other(cell);
  }
}

}  // namespace lampline::deduce

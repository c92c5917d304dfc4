// Every corner of a cell lies inside the loop or outside it, and a link is joined just where its two corners
// differ. A straight walk from the rim tells which a corner is: each crossing of the path changes sides.
//
// Parts: for each corner (as row * (width + 1) + column), the side of the board from which the walk starts,
// and the literals of the links that it crosses.
#include <climits>

#include "deduce/meander/reasoner.hpp"

namespace lampline::teaching {
namespace {

using namespace meander;

constexpr Technique kInsideOutside{"inside-outside", kMedium};

// A straight walk along a line between rows or columns.
struct Walk {
  int link, link_stride, corner, corner_stride, length;
};

Walk walk_from(const MeanderSheet& sheet, Side side, int line) {
  const int width = sheet.width(), height = sheet.height();
  const auto east = [&](int row) { return sheet.link(row * width + line - 1, kEast); };
  const auto south = [&](int column) { return sheet.link((line - 1) * width + column, kSouth); };
  if (side == kNorth) return {east(0), 4 * width, line, width + 1, height};
  if (side == kSouth) return {east(height - 1), -4 * width, height * (width + 1) + line, -width - 1, height};
  if (side == kWest) return {south(0), 4, line * (width + 1), 1, width};
  return {south(width - 1), -4, line * (width + 1) + width, -1, width};
}

// The shortest walk to a corner that crosses no open link.
struct Sighting {
  int distance = INT_MAX / 2;
  Side from = kNorth;
  bool inside = false;
};

Part walk_to(const MeanderSheet& sheet, int corner, const Sighting& sighting) {
  const bool is_upright = sighting.from == kNorth || sighting.from == kSouth;
  const int stride = sheet.width() + 1;
  const Walk walk = walk_from(sheet, sighting.from, is_upright ? corner % stride : corner / stride);
  Part part{corner, sighting.from, {}};
  for (int at = 0; at < sighting.distance; ++at) {
    const int link = walk.link + at * walk.link_stride;
    part.cells.push_back(literal_of(link, sheet.is_joined(link)));
  }
  return part;
}

}  // namespace

std::optional<Step> inside_outside(const MeanderSheet& sheet) {
  const int width = sheet.width(), height = sheet.height();
  std::vector<Sighting> seen((width + 1) * (height + 1));
  for (Side side : kSides) {
    for (int line = 1; line < (side == kNorth || side == kSouth ? width : height); ++line) {
      auto [link, link_stride, corner, corner_stride, length] = walk_from(sheet, side, line);
      bool inside = false;
      for (int distance = 0; distance < length; ++distance, link += link_stride, corner += corner_stride) {
        if (distance < seen[corner].distance) seen[corner] = {distance, side, inside};
        if (sheet.is_open(link)) break;
        inside ^= sheet.is_joined(link);
      }
    }
  }
  sheet.effort().spend(seen.size());
  int best = -1, least = INT_MAX / 2;
  for (int cell = 0; cell < width * height; ++cell) {
    MeanderSheet::for_sides(sheet.undecided(cell) & (1 << kEast | 1 << kSouth), [&](int side) {
      const auto [a, b] = sheet.corners_of(sheet.link(cell, side));
      if (seen[a].distance + seen[b].distance >= least) return;
      least = seen[a].distance + seen[b].distance, best = sheet.link(cell, side);
    });
  }
  if (best < 0) return std::nullopt;
  const auto [a, b] = sheet.corners_of(best);
  Step step{
      &kInsideOutside, MeanderSheet::cell_of(best), {literal_of(best, seen[a].inside != seen[b].inside)}};
  step.parts = {walk_to(sheet, a, seen[a]), walk_to(sheet, b, seen[b])};
  step.size = least;
  return step;
}

}  // namespace lampline::teaching

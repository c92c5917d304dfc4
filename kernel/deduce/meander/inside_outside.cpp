// Every corner of a cell lies inside the loop or outside it, and a link is joined just where its two corners
// differ. Casting a ray from the rim tells which a corner is: each crossing of the path changes sides.
//
// Parts: for each corner (as row * (width + 1) + column), the side of the board from which the ray starts,
// and the literals of the links that it crosses.
#include <climits>

#include "deduce/meander/reasoner.hpp"

namespace lampline::deduce {
namespace {

using namespace meander;

constexpr Technique kInsideOutside{"inside-outside", kMedium};

// A straight ray along a line between rows or columns.
struct Ray {
  int link, link_stride, corner, corner_stride, length;
};

Ray ray_from(const MeanderReasoner& reasoner, Side side, int line) {
  const int width = reasoner.width(), height = reasoner.height();
  const auto east = [&](int row) { return reasoner.link(row * width + line - 1, kEast); };
  const auto south = [&](int column) { return reasoner.link((line - 1) * width + column, kSouth); };
  if (side == kNorth) return {east(0), 4 * width, line, width + 1, height};
  if (side == kSouth) return {east(height - 1), -4 * width, height * (width + 1) + line, -width - 1, height};
  if (side == kWest) return {south(0), 4, line * (width + 1), 1, width};
  return {south(width - 1), -4, line * (width + 1) + width, -1, width};
}

// The shortest ray to a corner that crosses no open link.
struct Sighting {
  int distance = INT_MAX / 2;
  Side from = kNorth;
  bool inside = false;
};

Part ray_to(const MeanderReasoner& reasoner, int corner, const Sighting& sighting) {
  const bool is_upright = sighting.from == kNorth || sighting.from == kSouth;
  const int stride = reasoner.width() + 1;
  const Ray ray = ray_from(reasoner, sighting.from, is_upright ? corner % stride : corner / stride);
  Part part{corner, sighting.from, {}};
  for (int at = 0; at < sighting.distance; ++at) {
    const int link = ray.link + at * ray.link_stride;
    part.cells.push_back(literal_of(link, reasoner.is_joined(link)));
  }
  return part;
}

}  // namespace

std::optional<Step> inside_outside(const MeanderReasoner& reasoner) {
  const int width = reasoner.width(), height = reasoner.height();
  std::vector<Sighting> seen((width + 1) * (height + 1));
  for (Side side : kSides) {
    for (int line = 1; line < (side == kNorth || side == kSouth ? width : height); ++line) {
      auto [link, link_stride, corner, corner_stride, length] = ray_from(reasoner, side, line);
      bool inside = false;
      for (int distance = 0; distance < length; ++distance, link += link_stride, corner += corner_stride) {
        if (distance < seen[corner].distance) seen[corner] = {distance, side, inside};
        if (reasoner.is_open(link)) break;
        inside ^= reasoner.is_joined(link);
      }
    }
  }
  reasoner.effort().spend(seen.size());
  int best = -1, least = INT_MAX / 2;
  for (int cell = 0; cell < width * height; ++cell) {
    MeanderReasoner::for_sides(reasoner.undecided(cell) & (1 << kEast | 1 << kSouth), [&](int side) {
      const auto [a, b] = reasoner.corners_of(reasoner.link(cell, side));
      if (seen[a].distance + seen[b].distance >= least) return;
      least = seen[a].distance + seen[b].distance, best = reasoner.link(cell, side);
    });
  }
  if (best < 0) return std::nullopt;
  const auto [a, b] = reasoner.corners_of(best);
  Step step{
      &kInsideOutside, MeanderReasoner::cell_of(best), {literal_of(best, seen[a].inside != seen[b].inside)}};
  step.parts = {ray_to(reasoner, a, seen[a]), ray_to(reasoner, b, seen[b])};
  for (const Part& ray : step.parts)
    step.premises.insert(step.premises.end(), ray.cells.begin(), ray.cells.end());
  step.size = least;
  return step;
}

}  // namespace lampline::deduce

// The open cells of a position, split into components that share no rule and so can be solved apart.
#pragma once

#include <span>
#include <vector>

#include "common/watch.hpp"
#include "search/lightup/position.hpp"

namespace lampline::lightup {

struct Component {
  std::vector<int> cells;  // Open.
  std::vector<int> lanes;  // Those with an open cell.
  std::vector<int> clues;  // Likewise.
};

// The components that hold these cells, smallest first. Settled cells are passed over.
std::vector<Component> split(const Position& position, std::span<const int> cells);

// Visits each cell that the component has yet to light.
template <class Visit>
void each_dark_cell(const Position& position, const Component& component, Visit visit) {
  for (int lane : component.lanes) {
    for (int cell : position.board().lanes[lane]) {
      const int crossing = position.board().across(cell, lane);
      const bool met_twice = position.open_in_lane(crossing) > 0;
      if (!position.has_bulb(crossing) && (!met_twice || lane < crossing)) visit(cell);
    }
  }
}

// Counting arguments that a component has no solution, each in a file of its name. False proves nothing.
bool refuted_by_matching(const Position& position, const Component& component, Watch& watch);
bool refuted_by_relaxation(const Position& position, const Component& component, int64_t effort,
                           Watch& watch);

}  // namespace lampline::lightup

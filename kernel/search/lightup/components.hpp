// The open cells of a position, split into parts that share no rule and so can be solved apart.
#pragma once

#include <span>
#include <vector>

#include "search/lightup/position.hpp"

namespace lampline::lightup {

struct Part {
  std::vector<int> cells;  // Open.
  std::vector<int> lanes;  // Those with an open cell.
  std::vector<int> clues;  // Likewise.
};

// The parts that hold these cells, smallest first. Settled cells are passed over.
std::vector<Part> split(const Position& position, std::span<const int> cells);

// Visits each cell that the part has yet to light.
template <class Visit>
void each_dark_cell(const Position& position, const Part& part, Visit visit) {
  for (int lane : part.lanes) {
    for (int cell : position.board().lanes[lane]) {
      const int crossing = position.board().across(cell, lane);
      const bool met_twice = position.open_in_lane(crossing) > 0;
      if (!position.has_bulb(crossing) && (!met_twice || lane < crossing)) visit(cell);
    }
  }
}

}  // namespace lampline::lightup

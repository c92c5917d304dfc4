// What a search of bounded effort gives back, for either puzzle.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "common/cells.hpp"
#include "search/backtrack.hpp"

namespace lampline {

struct Found {
  std::vector<Cells> solutions;
  // Set when the search gave up: a narrowed board, on which a complete solver can find the solutions that
  // are still wanted if there are any.
  std::optional<Cells> rest;
};

// Some solutions, and whether they are all.
using Listed = std::pair<std::vector<Cells>, bool>;

// The solutions from a started position, until there are `most` or the effort is spent.
template <class Position>
Listed list_from(Position& position, size_t most, int64_t effort, Watch& watch) {
  std::vector<Cells> solutions;
  const Ending ending = Backtracker(position, watch).explore(position.open_variables(), effort, nullptr, [&] {
    watch.tick(position.cells().size() / 16);
    solutions.push_back(position.cells());
    return solutions.size() < most;
  });
  return {std::move(solutions), ending == Ending::kExhausted};
}

}  // namespace lampline

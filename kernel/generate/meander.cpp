#include "generate/meander.hpp"

#include <algorithm>

#include "common/random.hpp"
#include "deduce/meander/reasoner.hpp"
#include "generate/efforts.hpp"

namespace lampline::generate {
namespace {

using namespace meander;

bool is_loop(const MeanderOrder& order, Effort& effort) {
  if (!std::ranges::all_of(order.solution, std::has_single_bit<uint8_t>)) return false;
  MeanderReasoner reasoner(order.solution, order.width, order.doubles, effort);
  reasoner.give_all(order.solution);
  return reasoner.propagate() && reasoner.cells() == order.solution;
}

// Takes away all the tiles that it can, in this order. No other tile is on show.
Draft stripped(const MeanderOrder& order, const std::vector<int>& cells, Effort& effort) {
  MeanderReasoner trial(order.solution, order.width, order.doubles, effort);
  if (order.level > kEasy) trial.hurry();
  Draft draft{Cells(order.solution.size(), order.doubles ? 0xFF : 0xFF ^ kDoubles), order.solution};
  std::vector<Literal> tiles;
  for (int cell : cells)
    tiles.push_back(literal_of(MeanderReasoner::variable(cell, MeanderReasoner::kShown), true));
  const std::vector<Literal> kept =
      ClueMinimizer(trial, order.solution, order.level, kMeanderAllowance).needed(tiles);
  if (2 * kept.size() > order.solution.size()) return {};
  for (Literal tile : kept) {
    const int cell = MeanderReasoner::cell_of(variable_of(tile));
    draft.cells[cell] = order.solution[cell];
  }
  MeanderReasoner fair(order.solution, order.width, order.doubles, effort);
  fair.give_all(draft.cells);
  return graded(std::move(draft), fair, order.level);
}

}  // namespace

Draft generate_meander(const MeanderOrder& order, const Cells& start, uint64_t seed, Effort& effort) {
  if (!is_loop(order, effort)) throw std::invalid_argument("the tiles do not make one loop");
  if (start.size() != order.solution.size()) throw std::invalid_argument("the boards differ in size");
  std::vector<int> shown;
  for (int cell = 0; cell < std::ssize(start); ++cell) {
    if (std::has_single_bit(start[cell])) shown.push_back(cell);
  }
  Random(seed).shuffle(shown);
  return stripped(order, shown, effort);
}

}  // namespace lampline::generate

// Light Up as clauses. Each bulb, each lane's bulb and each "at least so many" at a block has a variable.
#include "search/formula.hpp"

#include <algorithm>
#include <bit>

#include "model/lightup.hpp"
#include "search/core_guided.hpp"

namespace lampline {
namespace lightup {
namespace {

constexpr uint8_t kAnyNumber = 0xf8;
// "At most one" takes a clause for each pair, so a longer lane is cut into groups.
constexpr size_t kGroupSize = 5;
// A spelling is: is a block, has a bulb, has at least 1, 2, 3 and 4 bulbs beside it.
constexpr std::array<uint8_t, 8> kSpeltSymbols = {0, 2, 1, 1, 5, 13, 29, 61};

// A literal that holds if one of these does, of which at most one may.
Literal one_of(std::span<const Literal> spots, Formula& formula) {
  if (spots.size() <= 1) return spots.empty() ? kFalse : spots[0];
  std::vector<Literal> parts;
  const size_t step = (spots.size() + kGroupSize - 1) / kGroupSize;
  for (size_t at = 0; at < spots.size(); at += step) {
    parts.push_back(one_of(spots.subspan(at, std::min(step, spots.size() - at)), formula));
  }
  const Literal any = formula.new_literal();
  for (size_t at = 0; at < parts.size(); ++at) {
    formula.add({any, negated(parts[at])});
    for (size_t other = 0; other < at; ++other) formula.add({negated(parts[at]), negated(parts[other])});
  }
  parts.insert(parts.begin(), negated(any));
  formula.add(parts);
  return any;
}

// Makes `at_least` hold just when so many of the spots do.
void count(std::span<const Literal> spots, int number, Literal at_least, Formula& formula) {
  const int size = static_cast<int>(spots.size());
  const auto add_for_each_subset = [&](int members, Literal head, bool is_negated) {
    for (unsigned subset = 0; subset < 1U << size; ++subset) {
      if (std::popcount(subset) != members) continue;
      std::vector<Literal> clause = {head};
      for (int at = 0; at < size; ++at) {
        if (subset >> at & 1) clause.push_back(is_negated ? negated(spots[at]) : spots[at]);
      }
      formula.add(clause);
    }
  };
  add_for_each_subset(number, at_least, true);
  add_for_each_subset(std::max(size - number + 1, 0), negated(at_least), false);
}

void add_clue(const Clue& clue, bool is_any, Formula& formula) {
  std::vector<Literal> spots;
  for (int cell : clue.whites) spots.push_back(formula.spellings[cell][1]);
  for (int number = 1; number <= 4; ++number) {
    Literal& at_least = formula.spellings[clue.cell][1 + number];
    at_least = is_any ? formula.new_literal() : number <= clue.number ? kTrue : kFalse;
    if (is_any || number == clue.number || number == clue.number + 1) count(spots, number, at_least, formula);
  }
}

Formula formula_of(const Cells& cells, int width, Watch& watch) {
  Cells shape = cells;
  std::ranges::replace(shape, kAnyNumber, kZero);
  const Board board(shape, width);
  Formula formula;
  formula.spelt_symbols = kSpeltSymbols;
  for (uint8_t cell : cells) {
    const Literal bulb = cell == kOpen ? formula.new_literal() : cell == kBulb ? kTrue : kFalse;
    formula.spellings.push_back({cell > kOpen ? kTrue : kFalse, bulb, kFalse, kFalse, kFalse, kFalse});
  }
  std::vector<Literal>& lanes = formula.lanes;
  std::vector<Literal> spots;
  for (const Lane& lane : board.lanes) {
    spots.clear();
    for (int cell : lane) {
      if (cells[cell] != kEmpty) spots.push_back(formula.spellings[cell][1]);
    }
    lanes.push_back(one_of(spots, formula));
    // One long clause shows the solver all the places for the lane's bulb at once, which the groups do not.
    if (spots.size() > kGroupSize) {
      spots.push_back(negated(lanes.back()));
      Formula::append(spots, formula.advice);
    }
    watch.tick(10 * lane.length);
  }
  for (int cell = 0; cell < board.size(); ++cell) {
    if (!board.is_white(cell)) continue;
    const Literal row = lanes[board.spots[cell].lanes[0]];
    const Literal column = lanes[board.spots[cell].lanes[1]];
    formula.add({row, column == row ? kFalse : column});
  }
  for (const Clue& clue : board.clues) {
    add_clue(clue, cells[clue.cell] == kAnyNumber, formula);
    watch.tick(100);
  }
  return formula;
}

}  // namespace
}  // namespace lightup

Formula lightup_formula(const Cells& cells, int width, Watch& watch) {
  return lightup::formula_of(cells, width, watch);
}

// Each bulb is in two lanes. Counting lanes, not cells, gives far smaller cores.
CoreGuided lightup_optimizer(const Cells& cells, int width, const Cells& solution, bool most, Watch& watch) {
  Formula formula = lightup_formula(cells, width, watch);
  std::vector<Literal> wishes;
  for (Literal lane : formula.lanes) {
    if (lane > kFalse) wishes.push_back(most ? lane : negated(lane));
  }
  return {cells, std::move(formula), wishes, 0.5, solution, watch};
}

}  // namespace lampline

#include "deduce/solve_path.hpp"

#include <algorithm>
#include <stdexcept>

#include "deduce/nested_what_if.hpp"

namespace lampline::deduce {

Ending solve_by_steps(Reasoner& reasoner, const Oracle& oracle, Level level, bool pause) {
  std::optional<WhatIfs> what_ifs;
  for (const size_t first = reasoner.moves().size();;) {
    if (!reasoner.propagate()) throw std::invalid_argument("the position has no solution");
    if (reasoner.solved()) return Ending::kSolved;
    const auto is_news = [](const Reasoner::Move& move) { return !move.technique->obvious; };
    if (pause && std::ranges::any_of(std::span(reasoner.moves()).subspan(first), is_news))
      return Ending::kPaused;
    if (pause ? reasoner.find_hint(oracle.witness) : reasoner.find(level)) continue;
    if (level < kExpert) return Ending::kOutOfReach;
    if (!what_ifs) what_ifs.emplace(reasoner);
    std::optional<Step> step = what_ifs->shortest(oracle.witness);
    if (!step && level == kExtreme) {
      NestedWhatIfs nested(reasoner, *what_ifs);
      const std::vector<Literal> targets = nested.targets(oracle.forced);
      if (targets.empty()) return Ending::kNothingForced;
      step = nested.shortest(targets, oracle.reach);
    }
    if (!step) return Ending::kOutOfReach;
    reasoner.apply(std::move(*step));
  }
}

Tally tally_of(const Reasoner& reasoner) {
  Tally tally;
  std::vector<Literal> premises;
  for (size_t move = 0; move < reasoner.moves().size(); ++move) {
    const Technique& technique = *reasoner.moves()[move].technique;
    if (&technique == &kGiven) continue;
    premises.clear();
    reasoner.add_premises(move, premises);
    const int size =
        reasoner.written(move) ? reasoner.written(move)->size : static_cast<int>(premises.size());
    auto row = std::ranges::find_if(tally, [&](const auto& row) {
      return std::get<0>(row) == technique.name && std::get<2>(row) == size;
    });
    if (row == tally.end()) row = tally.emplace(row, technique.name, technique.level, size, 0);
    ++std::get<3>(*row);
    reasoner.effort().spend(4 + premises.size());
  }
  return tally;
}

std::vector<int> levels_of(const Reasoner& reasoner) {
  std::vector<int> levels;
  for (const Reasoner::Move& move : reasoner.moves()) {
    if (move.technique != &kGiven) levels.push_back(move.technique->level);
  }
  return levels;
}

}  // namespace lampline::deduce

#include "deduce/solve_path.hpp"

#include <algorithm>
#include <stdexcept>

#include "deduce/nested_what_if.hpp"

namespace lampline::teaching {

Ending teach(Sheet& sheet, const Guide& guide, Level level, bool pause) {
  std::optional<WhatIfs> what_ifs;
  for (const size_t first = sheet.moves().size();;) {
    if (!sheet.follow()) throw std::invalid_argument("the position has no solution");
    if (sheet.solved()) return Ending::kSolved;
    const auto is_news = [](const Sheet::Move& move) { return !move.technique->obvious; };
    if (pause && std::ranges::any_of(std::span(sheet.moves()).subspan(first), is_news))
      return Ending::kPaused;
    if (sheet.find(level)) continue;
    if (level < kExpert) return Ending::kOutOfReach;
    if (!what_ifs) what_ifs.emplace(sheet);
    std::optional<Step> step = what_ifs->shortest(guide.witness);
    if (!step && level == kExtreme) {
      Nesting nesting(sheet, *what_ifs);
      const std::vector<Literal> targets = nesting.targets(guide.forced);
      if (targets.empty()) return Ending::kNothingForced;
      step = nesting.shortest(targets, guide.reach);
    }
    if (!step) return Ending::kOutOfReach;
    sheet.apply(std::move(*step));
  }
}

Tally tally_of(const Sheet& sheet) {
  Tally tally;
  std::vector<Literal> premises;
  for (size_t move = 0; move < sheet.moves().size(); ++move) {
    const Technique& technique = *sheet.moves()[move].technique;
    if (&technique == &kGiven) continue;
    premises.clear();
    sheet.add_premises(move, premises);
    const int size = sheet.written(move) ? sheet.written(move)->size : static_cast<int>(premises.size());
    auto row = std::ranges::find_if(tally, [&](const auto& row) {
      return std::get<0>(row) == technique.name && std::get<2>(row) == size;
    });
    if (row == tally.end()) row = tally.emplace(row, technique.name, technique.level, size, 0);
    ++std::get<3>(*row);
    sheet.effort().spend(4 + premises.size());
  }
  return tally;
}

}  // namespace lampline::teaching

// Two clues that touch at a corner share two cells. If one must put there all that the other can take, the
// first fills its other neighbours and the second empties its own.
//
//     .....
//     .3...    The 3 has two cells of its own, so it needs a shared one.
//     ..1..    That is all that the 1 allows.
//     .....
//
// Parts: the clue that needs, then the clue that allows (amount below 0).
#include "deduce/lightup/patterns.hpp"

namespace lampline::deduce {
namespace {

constexpr Technique kOneThree{"diagonal-1-3", kMedium}, kDiagonalPair{"diagonal-pair", kMedium};

std::optional<Step> squeezed(const LightUpReasoner& reasoner, const Need& needy, const Need& limit) {
  const auto shared = std::ranges::count_if(needy.spots, [&](int spot) { return limit.has(spot); });
  if (shared != 2 || needy.bulbs - (needy.spots.size() - 2) != limit.bulbs) return std::nullopt;
  const auto number = [&](const Need& need) {
    return reasoner.board().clues[reasoner.clue_at(need.anchor)].number;
  };
  const bool classic = number(needy) == 3 && needy.bulbs == 3 && number(limit) == 1;
  Step step{classic ? &kOneThree : &kDiagonalPair, needy.anchor};
  for (int spot : needy.spots) {
    if (!limit.has(spot)) step.conclusions.push_back(literal_of(spot, true));
  }
  for (int spot : limit.spots) {
    if (!needy.has(spot)) step.conclusions.push_back(literal_of(spot, false));
  }
  if (step.conclusions.empty()) return std::nullopt;
  step.parts = {needy.part(), limit.part()};
  step.parts[1].amount = -limit.bulbs;
  return step;
}

}  // namespace

std::optional<Step> diagonal_pair(const LightUpReasoner& reasoner, int cell) {
  const std::optional<Need> need = need_of_clue(reasoner, cell);
  if (!need) return std::nullopt;
  for (int a : need->spots) {
    for (int b : need->spots) {
      const int corner = a + b - cell;
      const std::optional<Need> other =
          a < b && corner != cell ? need_of_clue(reasoner, corner) : std::nullopt;
      if (!other) continue;
      if (auto step = squeezed(reasoner, *need, *other)) return step;
      if (auto step = squeezed(reasoner, *other, *need)) return step;
    }
  }
  return std::nullopt;
}

}  // namespace lampline::deduce

#include "deduce/what_if.hpp"

namespace lampline::teaching {
namespace {

// On a large board, the search for a shorter chain ends this many open variables after the first find.
constexpr int kPatience = 1500;
// A what-if this short is easier to follow than two cases.
constexpr int kShortChain = 7;

size_t moves_worth_making(int to_beat) { return 16 + 6 * static_cast<size_t>(to_beat); }

}  // namespace

WhatIfs::WhatIfs(Sheet& sheet)
    : sheet_(sheet), pruner_(sheet), harmless_(2 * sheet.variables()), shared_(2 * sheet.variables()) {}

WhatIfs::Outcome WhatIfs::probe(Literal literal, int to_beat) {
  const size_t first = sheet_.moves().size(), start = sheet_.trail().size();
  const size_t most_moves = first + moves_worth_making(to_beat);
  sheet_.suppose(literal);
  const int steps = sheet_.follow(most_moves) ? 0 : pruner_.trace_fault(first) + 1;
  const Outcome outcome{steps, static_cast<int>(sheet_.trail().size() - start)};
  if (steps == 0 && sheet_.moves().size() < most_moves) {
    for (size_t at = start; at < sheet_.trail().size(); ++at) harmless_.add(sheet_.trail()[at]);
  }
  sheet_.undo(first);
  return outcome;
}

Step WhatIfs::refutation(Literal literal) {
  const size_t first = sheet_.moves().size();
  Step step{.technique = &kWhatIf, .conclusions = {literal ^ 1}, .size = 1};
  sheet_.suppose(literal);
  sheet_.follow();
  pruner_.trace_fault(first);
  pruner_.add_to(step);
  step.chain.push_back(sheet_.describe_fault());
  sheet_.undo(first);
  return step;
}

std::optional<Step> WhatIfs::shortest(const Cells& witness) {
  std::optional<Step> step = shortest_refutation(witness);
  if (step && step->size <= kShortChain) return step;
  std::optional<Step> cases = shortest_either_way(witness, step ? step->size - 2 : INT_MAX);
  return cases ? cases : step;
}

std::optional<Step> WhatIfs::shortest_refutation(const Cells& witness) {
  int least = INT_MAX, patience = kPatience;
  Literal best = -1;
  harmless_.clear();
  for (int turn = 0; turn < sheet_.variables() && patience > 0; ++turn) {
    const int variable = (resume_ + turn) % sheet_.variables();
    if (!sheet_.is_open(variable)) continue;
    patience -= best >= 0;
    for (Literal literal : {literal_of(variable, true), literal_of(variable, false)}) {
      if (harmless_.has(literal) || sheet_.allows(witness, literal)) continue;
      const int steps = probe(literal, least).steps;
      if (steps > 0 && steps < least) least = steps, best = literal;
    }
  }
  if (best < 0) return std::nullopt;
  if (patience == 0) resume_ = variable_of(best);
  return refutation(best);
}

std::optional<Step> WhatIfs::shortest_either_way(const Cells& witness, int to_beat) {
  std::optional<Step> best;
  for (int turn = 0, patience = kPatience; turn < sheet_.variables() && patience > 0; ++turn) {
    const int variable = (resume_ + turn) % sheet_.variables();
    if (!sheet_.is_open(variable)) continue;
    patience -= to_beat < INT_MAX;
    if (auto step = either_way(variable, witness, to_beat)) to_beat = step->size, best = std::move(step);
  }
  return best;
}

// The first thing that both values of the variable lead to.
std::optional<Step> WhatIfs::either_way(int variable, const Cells& witness, int to_beat) {
  const size_t first = sheet_.moves().size(), start = sheet_.trail().size();
  Literal goal = -1;
  shared_.clear();
  for (bool value : {false, true}) {
    sheet_.suppose(literal_of(variable, value));
    const bool sound = sheet_.follow(first + moves_worth_making(to_beat) / 2);
    const bool leads_on = sheet_.trail().size() > start + 1;
    for (size_t at = start; sound && goal < 0 && at < sheet_.trail().size(); ++at) {
      const Literal literal = sheet_.trail()[at];
      if (!shared_.add(literal) && !sheet_.allows(witness, literal ^ 1)) goal = literal;
    }
    sheet_.undo(first);
    if (!sound || !leads_on) return std::nullopt;
  }
  // A dormant variable may wake in both cases, and yet be out of reach here.
  if (goal < 0 || !sheet_.is_open(variable_of(goal))) return std::nullopt;
  Step step{.technique = &kEitherWay, .conclusions = {goal}};
  for (bool value : {true, false}) add_case(literal_of(variable, value), goal, step);
  return step.size < to_beat ? std::optional(std::move(step)) : std::nullopt;
}

void WhatIfs::add_case(Literal supposed, Literal goal, Step& step) {
  const size_t first = sheet_.moves().size();
  sheet_.suppose(supposed);
  while (!sheet_.holds(goal)) sheet_.follow(sheet_.moves().size() + 1);
  pruner_.trace(first, {&goal, 1});
  pruner_.add_to(step);
  sheet_.undo(first);
}

bool WhatIfs::apply_any(const Cells& solution) {
  harmless_.clear();
  return sheet_.try_changed(0, [&](int variable) {
    if (!sheet_.is_open(variable)) return false;
    const Literal wrong = literal_of(variable, !sheet_.allows(solution, literal_of(variable, true)));
    if (harmless_.has(wrong) || probe(wrong, 2 * kShortChain).steps == 0) return false;
    sheet_.give(wrong ^ 1);
    return true;
  });
}

}  // namespace lampline::teaching

#include "deduce/what_if.hpp"

#include <algorithm>

namespace lampline::deduce {
namespace {

// On a large board, the search for a shorter chain ends this many open variables after the first find.
constexpr int kPatience = 1500;
// A what-if this short is easier to follow than two cases.
constexpr int kShortChain = 7;

// The cap keeps it within a 32-bit size_t.
size_t moves_worth_making(int to_beat) { return 16 + 6 * static_cast<size_t>(std::min(to_beat, 1 << 28)); }

int length_of(const Step& step) { return step.chain.empty() ? 1 : step.size + 1; }

}  // namespace

void Pruner::need(std::span<const Literal> literals) {
  reasoner_.effort().spend(literals.size() + 1);
  for (Literal literal : literals) {
    const int variable = variable_of(literal);
    if (needed_.add(variable) && reasoner_.move_of(variable) < first_) outer_.push_back(literal);
  }
}

int Pruner::trace(size_t first, std::span<const Literal> goals) {
  first_ = first;
  needed_.clear(), kept_.clear(), outer_.clear();
  need(goals);
  int steps = 0;
  for (size_t move = reasoner_.moves().size(); move-- > first;) {
    const auto is_needed = [&](Literal literal) { return needed_.has(variable_of(literal)); };
    if (std::ranges::none_of(reasoner_.conclusions(move), is_needed)) continue;
    kept_.push_back(move);
    steps += reasoner_.written(move) ? length_of(*reasoner_.written(move)) : 1;
    scratch_.clear();
    reasoner_.add_premises(move, scratch_);
    need(scratch_);
  }
  return steps;
}

int Pruner::trace_fault(size_t first) {
  fault_.clear();
  reasoner_.add_fault_premises(fault_);
  return trace(first, fault_);
}

void Pruner::add_to(Step& what_if) const {
  for (auto move = kept_.rbegin(); move != kept_.rend(); ++move) {
    Step step = reasoner_.describe(*move);
    std::erase_if(step.conclusions, [&](Literal literal) { return !needed_.has(variable_of(literal)); });
    what_if.size += length_of(step);
    what_if.chain.push_back(std::move(step));
  }
  what_if.premises.insert(what_if.premises.end(), outer_.begin(), outer_.end());
  reasoner_.effort().spend(20 * what_if.size);
}

WhatIfs::WhatIfs(Reasoner& reasoner)
    : reasoner_(reasoner),
      pruner_(reasoner),
      harmless_(2 * reasoner.variables()),
      shared_(2 * reasoner.variables()) {}

WhatIfs::Outcome WhatIfs::probe(Literal literal, int to_beat, bool counts_steps) {
  const size_t first = reasoner_.moves().size(), start = reasoner_.trail().size();
  const size_t most_moves = first + moves_worth_making(to_beat);
  reasoner_.suppose(literal);
  const int steps = reasoner_.propagate(most_moves) ? 0 : counts_steps ? pruner_.trace_fault(first) + 1 : 1;
  const Outcome outcome{steps, static_cast<int>(reasoner_.trail().size() - start)};
  if (steps == 0 && reasoner_.moves().size() < most_moves) {
    for (size_t at = start; at < reasoner_.trail().size(); ++at) harmless_.add(reasoner_.trail()[at]);
  }
  reasoner_.undo(first);
  return outcome;
}

Step WhatIfs::refutation(Literal literal) { return refutation_within(literal, INT_MAX).value(); }

std::optional<Step> WhatIfs::refutation_within(Literal literal, int to_beat) {
  const size_t first = reasoner_.moves().size();
  std::optional<Step> step;
  reasoner_.suppose(literal);
  if (!reasoner_.propagate(first + moves_worth_making(to_beat))) {
    step = Step{.technique = &kWhatIf, .conclusions = {literal ^ 1}, .size = 1};
    pruner_.trace_fault(first);
    pruner_.add_to(*step);
    step->chain.push_back(reasoner_.describe_fault());
  }
  reasoner_.undo(first);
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
  for (int turn = 0; turn < reasoner_.variables() && patience > 0; ++turn) {
    const int variable = (resume_ + turn) % reasoner_.variables();
    if (!reasoner_.is_open(variable)) continue;
    patience -= best >= 0;
    for (Literal literal : {literal_of(variable, true), literal_of(variable, false)}) {
      if (harmless_.has(literal) || reasoner_.allows(witness, literal)) continue;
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
  for (int turn = 0, patience = kPatience; turn < reasoner_.variables() && patience > 0; ++turn) {
    const int variable = (resume_ + turn) % reasoner_.variables();
    if (!reasoner_.is_open(variable)) continue;
    patience -= to_beat < INT_MAX;
    if (auto step = either_way(variable, witness, to_beat)) to_beat = step->size, best = std::move(step);
  }
  return best;
}

// The first thing that both values of the variable lead to.
std::optional<Step> WhatIfs::either_way(int variable, const Cells& witness, int to_beat) {
  const size_t first = reasoner_.moves().size(), start = reasoner_.trail().size();
  Literal goal = -1;
  shared_.clear();
  for (bool value : {false, true}) {
    reasoner_.suppose(literal_of(variable, value));
    const bool sound = reasoner_.propagate(first + moves_worth_making(to_beat) / 2);
    const bool leads_on = reasoner_.trail().size() > start + 1;
    for (size_t at = start; sound && goal < 0 && at < reasoner_.trail().size(); ++at) {
      const Literal literal = reasoner_.trail()[at];
      if (!shared_.add(literal) && !reasoner_.allows(witness, literal ^ 1)) goal = literal;
    }
    reasoner_.undo(first);
    if (!sound || !leads_on) return std::nullopt;
  }
  // A dormant variable may wake in both cases, and yet be out of reach here.
  if (goal < 0 || !reasoner_.is_open(variable_of(goal))) return std::nullopt;
  Step step{.technique = &kEitherWay, .conclusions = {goal}};
  for (bool value : {true, false}) add_case(literal_of(variable, value), goal, step);
  return step.size < to_beat ? std::optional(std::move(step)) : std::nullopt;
}

void WhatIfs::add_case(Literal supposed, Literal goal, Step& step) {
  const size_t first = reasoner_.moves().size();
  reasoner_.suppose(supposed);
  while (!reasoner_.holds(goal)) reasoner_.propagate(reasoner_.moves().size() + 1);
  pruner_.trace(first, {&goal, 1});
  pruner_.add_to(step);
  reasoner_.undo(first);
}

bool WhatIfs::apply_any(const Cells& solution) {
  harmless_.clear();
  return reasoner_.try_changed(0, [&](int variable) {
    if (!reasoner_.is_open(variable)) return false;
    const Literal wrong = literal_of(variable, !reasoner_.allows(solution, literal_of(variable, true)));
    if (harmless_.has(wrong) || probe(wrong, 2 * kShortChain, false).steps == 0) return false;
    reasoner_.give(wrong ^ 1);
    return true;
  });
}

}  // namespace lampline::deduce

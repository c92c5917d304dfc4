#include "deduce/resistance.hpp"

#include "deduce/what_if.hpp"

namespace lampline::deduce {
namespace {

// The wrong guesses that propagation refutes, as the literals that are right.
std::vector<Literal> failed_literals(Reasoner& reasoner, const Cells& solution) {
  std::vector<Literal> found;
  for (int variable = 0; variable < reasoner.variables(); ++variable) {
    if (!reasoner.is_open(variable)) continue;
    const Literal right = literal_of(variable, reasoner.allows(solution, literal_of(variable, true)));
    const size_t moves = reasoner.moves().size();
    reasoner.suppose(right ^ 1);
    if (!reasoner.propagate()) found.push_back(right);
    reasoner.undo(moves);
  }
  return found;
}

}  // namespace

std::optional<int64_t> resistance_to_what_ifs(Reasoner& reasoner, const Cells& solution) {
  int64_t resistance = 0;
  std::optional<size_t> last_round;
  while (reasoner.propagate() && !reasoner.solved()) {
    last_round = reasoner.moves().size();
    const int64_t open = reasoner.open_variables();
    const std::vector<Literal> found = failed_literals(reasoner, solution);
    for (Literal literal : found) {
      if (reasoner.is_open(variable_of(literal))) reasoner.give(literal);
    }
    if (found.empty() && reasoner.find(kHard)) continue;
    if (found.empty()) {
      std::optional<Step> either_way = WhatIfs(reasoner).shortest(solution);
      if (!either_way) return std::nullopt;
      reasoner.apply(std::move(*either_way));
    }
    resistance += 100 * open / (2 + std::ssize(found));
  }
  if (last_round) reasoner.undo(*last_round);
  return resistance;
}

}  // namespace lampline::deduce

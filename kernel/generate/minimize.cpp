#include "generate/minimize.hpp"

#include <algorithm>

#include "generate/efforts.hpp"

namespace lampline::generate {

ClueMinimizer::ClueMinimizer(Reasoner& reasoner, const Cells& solution, Level level, int64_t allowance)
    : reasoner_(reasoner), solution_(solution), level_(level), allowance_(allowance) {
  if (level >= kExpert) what_ifs_.emplace(reasoner);
}

Literal ClueMinimizer::truth(int variable) const {
  return literal_of(variable, reasoner_.allows(solution_, literal_of(variable, true)));
}

template <class Search>
bool ClueMinimizer::within_allowance(Search search, bool otherwise) {
  if (allowance_ <= 0) return otherwise;
  const int64_t before = reasoner_.effort().spent();
  const bool result = search();
  allowance_ -= reasoner_.effort().spent() - before;
  return result;
}

// What-ifs find nearly all that the named techniques do, and cost less.
bool ClueMinimizer::make_move() {
  return within_allowance(
      [&] { return what_ifs_ ? what_ifs_->apply_any(solution_) : reasoner_.find_any(level_); }, false);
}

bool ClueMinimizer::advance() {
  reasoner_.look_afresh({});
  while (reasoner_.propagate() && !reasoner_.solved() && make_move()) continue;
  return reasoner_.solved();
}

std::vector<Literal> ClueMinimizer::needed(std::span<const Literal> clues) {
  std::vector<Literal> kept;
  reasoner_.propagate();
  keep_needed_with({}, clues, kept);
  return kept;
}

void ClueMinimizer::keep_needed_with(std::span<const Literal> given, std::span<const Literal> clues,
                                     std::vector<Literal>& kept) {
  const size_t moves = reasoner_.moves().size();
  for (Literal clue : given) reasoner_.give(clue);
  clues.size() > kManyClues ? advance() : reasoner_.propagate();
  if (!reasoner_.solved() && !clues.empty()) keep_needed(clues, kept);
  reasoner_.undo(moves);
}

// The reasoner has been given all the other clues that are still in the puzzle.
void ClueMinimizer::keep_needed(std::span<const Literal> clues, std::vector<Literal>& kept) {
  if (clues.size() == 1) return is_needed(clues[0]) ? kept.push_back(clues[0]) : void();
  const auto early = clues.first(clues.size() / 2), late = clues.subspan(early.size());
  const size_t kept_before = kept.size();
  keep_needed_with(late, early, kept);
  keep_needed_with(std::span(kept).subspan(kept_before), late, kept);
}

bool ClueMinimizer::is_needed(Literal clue) {
  if (level_ == kEasy) return true;
  const std::vector<int> touched = reasoner_.touched_by(clue);
  const auto is_in_doubt = [&] {
    return std::ranges::any_of(touched, [&](int variable) { return reasoner_.is_open(variable); });
  };
  if (!is_in_doubt()) return false;
  if (within_allowance([&] { return has_other_solution(touched); }, true)) return true;
  reasoner_.look_afresh(touched);
  while (is_in_doubt() && (make_move() || make_search_move(touched))) reasoner_.propagate();
  return is_in_doubt();
}

bool ClueMinimizer::make_search_move(const std::vector<int>& variables) {
  if (level_ < kExtreme) return false;
  const Literal right =
      truth(*std::ranges::find_if(variables, [&](int variable) { return reasoner_.is_open(variable); }));
  if (!NestedWhatIfs(reasoner_, *what_ifs_).refute(right ^ 1, kNestedWhatIfEffort)) return false;
  return reasoner_.give(right), true;
}

// Looks, without backtracking, for a solution that differs on one of these variables.
bool ClueMinimizer::has_other_solution(const std::vector<int>& variables) {
  const size_t moves = reasoner_.moves().size();
  return std::ranges::any_of(variables, [&](int variable) {
    if (!reasoner_.is_open(variable)) return false;
    reasoner_.suppose(truth(variable) ^ 1);
    const bool found = reasoner_.propagate() && completes_greedily();
    reasoner_.undo(moves);
    return found;
  });
}

// What is true in the known solution comes first, since most of that will still fit.
bool ClueMinimizer::completes_greedily() {
  for (bool only_true : {true, false}) {
    reasoner_.effort().spend(reasoner_.variables() / 8);
    for (int variable = 0; variable < reasoner_.variables() && !reasoner_.solved(); ++variable) {
      if (!reasoner_.is_open(variable) || (only_true && !value_of(truth(variable)))) continue;
      const size_t moves = reasoner_.moves().size();
      reasoner_.suppose(literal_of(variable, true));
      if (reasoner_.propagate()) continue;
      reasoner_.undo(moves);
      reasoner_.suppose(literal_of(variable, false));
      if (!reasoner_.propagate()) return false;
    }
  }
  return reasoner_.solved();
}

Draft graded(Draft draft, Reasoner& reasoner, Level level) {
  if (solve_by_steps(reasoner, {draft.solution, draft.solution, kReachOfGrading}, level) != Ending::kSolved)
    return {};
  draft.tally = tally_of(reasoner);
  draft.weight = 0;
  for (const auto& [name, step_level, size, count] : draft.tally) {
    if (step_level > draft.level) draft.level = static_cast<Level>(step_level), draft.weight = 0;
    if (step_level == draft.level) draft.weight += size * count;
  }
  return draft;
}

}  // namespace lampline::generate

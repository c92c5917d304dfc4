#include "generate/minimize.hpp"

#include <algorithm>

namespace lampline::teaching {
namespace {

// A puzzle whose search takes longer is no pleasure, even as an extreme one.
constexpr int64_t kSearchEffort = 100'000;
// Techniques past the easy ones pay for their search only where the result serves this many trials.
constexpr size_t kManyClues = 64;

}  // namespace

Setter::Setter(Sheet& sheet, const Cells& solution, Level level)
    : sheet_(sheet), solution_(solution), level_(level) {
  if (level >= kExpert) what_ifs_.emplace(sheet);
}

Literal Setter::truth(int variable) const {
  return literal_of(variable, sheet_.allows(solution_, literal_of(variable, true)));
}

// What-ifs find nearly all that the named techniques do, and cost less.
bool Setter::make_move() { return what_ifs_ ? what_ifs_->apply_any(solution_) : sheet_.find(level_); }

bool Setter::advance() {
  sheet_.look_afresh({});
  while (sheet_.follow() && !sheet_.solved() && make_move()) continue;
  return sheet_.solved();
}

std::vector<Literal> Setter::needed(std::span<const Literal> clues) {
  std::vector<Literal> kept;
  sheet_.follow();
  keep_needed_with({}, clues, kept);
  return kept;
}

void Setter::keep_needed_with(std::span<const Literal> given, std::span<const Literal> clues,
                              std::vector<Literal>& kept) {
  const size_t moves = sheet_.moves().size();
  for (Literal clue : given) sheet_.give(clue);
  clues.size() > kManyClues ? advance() : sheet_.follow();
  if (!sheet_.solved() && !clues.empty()) keep_needed(clues, kept);
  sheet_.undo(moves);
}

// The sheet shows all the other clues that are still in the puzzle.
void Setter::keep_needed(std::span<const Literal> clues, std::vector<Literal>& kept) {
  if (clues.size() == 1) return is_needed(clues[0]) ? kept.push_back(clues[0]) : void();
  const auto early = clues.first(clues.size() / 2), late = clues.subspan(early.size());
  const size_t kept_before = kept.size();
  keep_needed_with(late, early, kept);
  keep_needed_with(std::span(kept).subspan(kept_before), late, kept);
}

bool Setter::is_needed(Literal clue) {
  if (level_ == kEasy) return true;
  const std::vector<int> touched = sheet_.touched_by(clue);
  const auto is_in_doubt = [&] {
    return std::ranges::any_of(touched, [&](int variable) { return sheet_.is_open(variable); });
  };
  if (has_rival_solution(touched)) return true;
  sheet_.look_afresh(touched);
  while (is_in_doubt() && (make_move() || make_search_move(touched))) sheet_.follow();
  return is_in_doubt();
}

bool Setter::make_search_move(const std::vector<int>& variables) {
  if (level_ < kExtreme) return false;
  const Literal right =
      truth(*std::ranges::find_if(variables, [&](int variable) { return sheet_.is_open(variable); }));
  if (!Nesting(sheet_, *what_ifs_).refute(right ^ 1, kSearchEffort)) return false;
  return sheet_.give(right), true;
}

// Looks, without backtracking, for a solution that differs on one of these variables.
bool Setter::has_rival_solution(const std::vector<int>& variables) {
  const size_t moves = sheet_.moves().size();
  return std::ranges::any_of(variables, [&](int variable) {
    if (!sheet_.is_open(variable)) return false;
    sheet_.suppose(truth(variable) ^ 1);
    const bool found = sheet_.follow() && completes_greedily();
    sheet_.undo(moves);
    return found;
  });
}

// What is true in the known solution comes first, since most of that will still fit.
bool Setter::completes_greedily() {
  for (bool only_true : {true, false}) {
    sheet_.effort().spend(sheet_.variables() / 8);
    for (int variable = 0; variable < sheet_.variables() && !sheet_.solved(); ++variable) {
      if (!sheet_.is_open(variable) || (only_true && !value_of(truth(variable)))) continue;
      const size_t moves = sheet_.moves().size();
      sheet_.suppose(literal_of(variable, true));
      if (sheet_.follow()) continue;
      sheet_.undo(moves);
      sheet_.suppose(literal_of(variable, false));
      if (!sheet_.follow()) return false;
    }
  }
  return sheet_.solved();
}

Draft graded(Draft draft, Sheet& sheet, Level level) {
  if (teach(sheet, {draft.solution, draft.solution, kReachOfGrading}, level) != Ending::kSolved) return {};
  draft.tally = tally_of(sheet);
  draft.strain = 0;
  for (const auto& [name, step_level, size, count] : draft.tally) {
    if (step_level > draft.level) draft.level = static_cast<Level>(step_level), draft.strain = 0;
    if (step_level == draft.level) draft.strain += size * count;
  }
  return draft;
}

}  // namespace lampline::teaching

#include "teaching/setting.hpp"

namespace lampline::teaching {
namespace {

// A puzzle whose search takes longer is no pleasure, even as an extreme one.
constexpr int64_t kSearchEffort = 100'000;

}  // namespace

Setter::Setter(Sheet& sheet, const Cells& solution, Level level)
    : sheet_(sheet), solution_(solution), level_(level) {
  if (level >= kExpert) what_ifs_.emplace(sheet);
}

bool Setter::advance() {
  // What-ifs find nearly all that the named techniques do, and cost less.
  const Level named = what_ifs_ ? kEasy : level_;
  while (sheet_.follow() && !sheet_.solved()) {
    if (!sheet_.find(named) && !(what_ifs_ && what_ifs_->apply_any(solution_))) return false;
  }
  return sheet_.solved();
}

std::vector<Literal> Setter::needed(std::span<const Literal> clues) {
  std::vector<Literal> kept;
  if (!advance() && !clues.empty()) keep_needed(clues, kept);
  return kept;
}

// The sheet holds all that follows without these clues, which is not everything.
void Setter::keep_needed(std::span<const Literal> clues, std::vector<Literal>& kept) {
  const size_t moves = sheet_.moves().size(), kept_before = kept.size();
  if (clues.size() == 1) {
    if (level_ < kExtreme || !solved_by_search()) kept.push_back(clues[0]);
    return sheet_.undo(moves);
  }
  const auto early = clues.first(clues.size() / 2), late = clues.subspan(early.size());
  if (!solved_with(late)) keep_needed(early, kept);
  sheet_.undo(moves);
  if (!solved_with(std::span(kept).subspan(kept_before))) keep_needed(late, kept);
  sheet_.undo(moves);
}

bool Setter::solved_with(std::span<const Literal> clues) {
  for (Literal clue : clues) sheet_.give(clue);
  return !clues.empty() && advance();
}

bool Setter::solved_by_search() {
  Nesting nesting(sheet_, *what_ifs_);
  do {
    const Literal target = nesting.targets(solution_).front();
    if (!nesting.refute(target, kSearchEffort)) return false;
    sheet_.give(target ^ 1);
  } while (!advance());
  return true;
}

std::optional<Tally> tally_if_graded(Sheet& sheet, const Cells& solution, Level level) {
  if (teach(sheet, {solution, solution}, level) != Ending::kSolved) return std::nullopt;
  return hardest_level(sheet) == level ? std::optional(tally_of(sheet)) : std::nullopt;
}

}  // namespace lampline::teaching

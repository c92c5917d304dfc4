#include "search/cdcl.hpp"

#include <algorithm>

namespace lampline {
namespace {

constexpr int kNowhere = -1;
constexpr int64_t kWorkPerRestart = 1000, kWorkPerGuidedConflict = 20;
constexpr size_t kMostGuardsToWeigh = 16, kMostGuardsToMove = 200;
constexpr int kDeepestImplication = 20;

// 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman), by Knuth's reluctant doubling.
struct Luby {
  int64_t next() {
    const int64_t term = length;
    if ((count & -count) == length) {
      ++count;
      length = 1;
    } else {
      length *= 2;
    }
    return term;
  }
  int64_t count = 1, length = 1;
};

}  // namespace

CdclSolver::CdclSolver(const Formula& formula, Watch& watch)
    : connectivity_(formula, watch),
      trail_(formula, watch),
      guide_(formula.guide),
      moves_(formula.moves),
      moves_of_(formula.variable_count,
                [&](auto add) {
                  for (int move = 0; move < std::ssize(moves_); ++move) {
                    for (Literal literal : moves_[move]) add(variable_of(literal), move);
                  }
                }),
      seen_(formula.variable_count),
      implied_(formula.variable_count),
      not_implied_(formula.variable_count),
      place_in_recent_(formula.variable_count, kNowhere) {}

void CdclSolver::push(std::span<const Literal> assumptions, Watch& watch) {
  push(watch);
  watch.tick(std::ssize(assumptions));
  for (Literal literal : assumptions) assume(literal);
}

void CdclSolver::assume(Literal literal) {
  if (trail_.is_open(literal)) trail_.assign(literal, Trail::kNone);
  if (trail_.is_false(literal)) refute({&literal, 1});
}

// Drops the top frame. A search never backtracks below its own frame, so a clause that it learnt may also
// force a literal in the frames that remain. Such literals are assigned again.
void CdclSolver::pop() {
  std::vector<Clause> reasons;
  for (Literal literal : trail_.above(--frames_)) {
    if (trail_.is_learnt(trail_.reason_for(literal))) reasons.push_back(trail_.reason_for(literal));
  }
  trail_.backtrack(frames_);
  trail_.restore();
  if (refuted_at_ > frames_) refuted_at_ = INT32_MAX;
  for (Clause reason : reasons) {
    const auto literals = trail_[reason];
    const auto is_false = [&](Literal literal) { return trail_.is_false(literal); };
    if (std::ranges::all_of(literals.subspan(1), is_false)) trail_.assign(literals[0], reason);
  }
}

void CdclSolver::refute(std::span<const Literal> falsified) {
  if (!is_refuted()) {
    refuted_at_ = frames_;
    falsified_.assign(falsified.begin(), falsified.end());
  }
}

bool CdclSolver::propagate(Watch& watch) {
  if (is_refuted()) return false;
  const Clause conflict = trail_.propagate(watch);
  if (conflict != Trail::kNone) refute(trail_[conflict]);
  return !is_refuted();
}

void CdclSolver::adopt() {
  for (Literal flip : flips_) trail_.prefer(flip);
  flips_.clear();
  adopt_assumed();
}

bool CdclSolver::adopt_flip(Literal literal, Watch& watch) {
  push(watch);
  assume(literal);
  const bool fits = propagate(watch) && trail_.find_broken(watch) == Trail::kNone &&
                    !connectivity_.is_split(trail_.flips(), trail_.holds(), watch);
  if (fits) adopt_assumed();
  pop();
  return fits;
}

std::vector<Literal> CdclSolver::core() {
  std::vector<Literal> assumptions, pending = falsified_;
  seen_.clear();
  while (!pending.empty()) {
    const Literal literal = pending.back();
    pending.pop_back();
    if (!seen_.add(variable_of(literal)) || trail_.level_of(literal) == 0) continue;
    if (const Clause reason = trail_.reason_for(literal); reason == Trail::kNone) {
      assumptions.push_back(negated(literal));
    } else {
      pending.insert(pending.end(), trail_[reason].begin() + 1, trail_[reason].end());
    }
  }
  return assumptions;
}

std::optional<bool> CdclSolver::solve(int64_t effort, Watch& watch) {
  if (!propagate(watch)) return false;
  const int64_t end = watch.work() + effort;
  const auto forget_recent = [&] {
    for (Literal literal : recent_) place_in_recent_[variable_of(literal)] = kNowhere;
    recent_.clear();
    cursor_ = 0;
  };
  std::optional<bool> answer;
  for (Luby luby; !answer && watch.work() < end;) {
    if (connectivity_.is_stale()) contract(watch);
    const int64_t length = luby.next();
    // A short run starts afresh from the reference, which is the quick way to a model. A long run builds on
    // the recent conflicts, which a refutation needs.
    if (length == 1) {
      forget_recent();
      trail_.restore();
    }
    answer = search(end, length, watch);
    backtrack(frames_);
    if (!answer && !propagate(watch)) answer = false;
    trail_.forget();
  }
  forget_recent();
  return answer;
}

void CdclSolver::contract(Watch& watch) {
  connectivity_.contract(watch, [&](Literal literal) {
    return trail_.is_true(literal) && trail_.level_of(literal) == 0 && trail_.in_reference(literal);
  });
}

std::optional<bool> CdclSolver::search(int64_t end, int64_t stretch, Watch& watch) {
  // One search of a guide can cover the board, so there its work is no measure of progress.
  const auto own_work = [&] { return guide_ ? kWorkPerGuidedConflict * conflicts_ : watch.work(); };
  const int64_t restart = own_work() + kWorkPerRestart * stretch;
  while (!is_refuted()) {
    if (const Clause conflict = trail_.propagate(watch); conflict != Trail::kNone) {
      resolve(conflict, watch);
    } else if (watch.work() > end || own_work() > restart) {
      return std::nullopt;
    } else if (decide_on_recent()) {
      continue;
    } else if (const Clause broken = trail_.find_broken(watch); broken != Trail::kNone) {
      if (!mend_by_guide(watch) && !mend(trail_[broken], broken, watch)) resolve(broken, watch);
    } else if (!connectivity_.is_split(trail_.flips(), trail_.holds(), watch)) {
      const auto flips = trail_.flips();
      flips_.assign(flips.begin(), flips.end());
      return true;
    } else {
      mend_cut(watch);
    }
  }
  return false;
}

// Satisfies a broken clause by deciding the open literal that breaks the fewest others. False if none is
// open.
bool CdclSolver::mend(std::span<const Literal> broken, Clause clause, Watch& watch) {
  const size_t most = clause == Trail::kNone ? kMostGuardsToWeigh : broken.size();
  Literal best = kFalse;
  int least = INT32_MAX;
  const size_t start = random_.below(std::min(broken.size(), most));
  for (size_t at = 0, tried = 0; at < broken.size() && tried < most; ++at) {
    const Literal literal = broken[(start + at) % broken.size()];
    if (!trail_.is_open(literal)) continue;
    ++tried;
    if (const int harm = trail_.harm(literal, clause, watch); harm < least) {
      best = literal;
      least = harm;
    }
  }
  if (best != kFalse) {
    trail_.open_level();
    trail_.assign(best, Trail::kNone);
  }
  return best != kFalse;
}

// Reconnects the graph by an edge across the cut. It tries the edges near the flips first, since one of them
// nearly always serves.
void CdclSolver::mend_cut(Watch& watch) {
  connectivity_.list_cut(kMostGuardsToMove, cut_, watch);
  if (mend_by_move(watch) || mend(cut_, Trail::kNone, watch)) return;
  connectivity_.list_cut(SIZE_MAX, cut_, watch);
  if (!mend(cut_, Trail::kNone, watch)) learn_cut(watch);
}

bool CdclSolver::mend_by_move(Watch& watch) {
  for (Literal guard : cut_) {
    for (int move : moves_of_[variable_of(guard)]) {
      if (!trail_.can_flip(moves_[move], watch)) continue;
      std::vector<Literal> flipped = moves_[move];
      for (Literal& literal : flipped) literal ^= trail_.holds()[literal];
      decide_all(flipped, watch);
      return true;
    }
  }
  return false;
}

bool CdclSolver::mend_by_guide(Watch& watch) {
  const Guide::Advice advice = guide_ ? guide_->advise(trail_, cut_, watch) : Guide::Advice::kNone;
  if (advice == Guide::Advice::kConflict) learn_cut(watch);
  return advice != Guide::Advice::kNone;
}

// Decides the literals in turn, and stops at the first that is false or leads to a conflict.
void CdclSolver::decide_all(std::span<const Literal> literals, Watch& watch) {
  for (Literal literal : literals) {
    if (trail_.is_false(literal)) return;
    if (trail_.is_open(literal)) {
      trail_.open_level();
      trail_.assign(literal, Trail::kNone);
    }
    if (const Clause conflict = trail_.propagate(watch); conflict != Trail::kNone)
      return resolve(conflict, watch);
  }
}

// Learns `cut_` as a clause. All its literals are false, so it is then resolved as a conflict.
void CdclSolver::learn_cut(Watch& watch) {
  seen_.clear();
  std::erase_if(cut_,
                [&](Literal guard) { return trail_.level_of(guard) == 0 || !seen_.add(variable_of(guard)); });
  if (cut_.empty()) cut_.push_back(kFalse);
  const int level = put_latest_first(cut_);
  put_latest_first(std::span(cut_).subspan(1));
  backtrack(std::max(level, frames_));
  resolve(trail_.learn(cut_, static_cast<int>(cut_.size()) / 4), watch);
}

bool CdclSolver::decide_on_recent() {
  while (cursor_ > 0 && !trail_.is_open(recent_[cursor_ - 1])) --cursor_;
  if (cursor_ == 0) return false;
  const Literal literal = recent_[cursor_ - 1];
  trail_.open_level();
  trail_.assign(trail_.holds()[literal] ? literal : negated(literal), Trail::kNone);
  return true;
}

void CdclSolver::backtrack(int level) {
  if (level >= trail_.level()) return;
  for (Literal literal : trail_.above(level)) {
    cursor_ = std::max(cursor_, place_in_recent_[variable_of(literal)] + 1);
  }
  trail_.backtrack(level);
}

// Moves the literal of the highest decision level to the front, and gives that level.
int CdclSolver::put_latest_first(std::span<Literal> literals) const {
  if (literals.empty()) return 0;
  const auto level_of = [&](Literal literal) { return trail_.level_of(literal); };
  std::iter_swap(literals.begin(), std::ranges::max_element(literals, {}, level_of));
  return level_of(literals[0]);
}

void CdclSolver::resolve(Clause conflict, Watch& watch) {
  if (trail_.level() == frames_) return refute(trail_[conflict]);
  ++conflicts_;
  analyse(conflict);
  watch.tick(5 * std::ssize(involved_) + 2 * std::ssize(learnt_) + 30);
  bump(involved_);
  seen_.clear();
  const auto is_of_new_level = [&](Literal literal) {
    return seen_.add(std::max(trail_.level_of(literal) - frames_, 0));
  };
  const auto glue = std::ranges::count_if(learnt_, is_of_new_level);
  backtrack(std::max(frames_, put_latest_first(std::span(learnt_).subspan(1))));
  trail_.assign(learnt_[0], trail_.learn(learnt_, static_cast<int>(glue)));
}

// Resolves back to the first unique implication point, which comes first in the learnt clause.
void CdclSolver::analyse(Clause conflict) {
  seen_.clear();
  implied_.clear();
  not_implied_.clear();
  involved_.clear();
  learnt_.assign(1, kFalse);
  auto walker = trail_.literals().end();
  for (int pending = 0;; conflict = trail_.reason_for(*walker)) {
    for (Literal literal : trail_[conflict]) {
      const int level = trail_.level_of(literal);
      if (level == 0 || !seen_.add(variable_of(literal))) continue;
      if (level > frames_) involved_.push_back(variable_of(literal));
      if (level == trail_.level()) {
        ++pending;
      } else {
        learnt_.push_back(literal);
      }
    }
    do --walker;
    while (!seen_.has(variable_of(*walker)));
    if (--pending == 0) break;
  }
  learnt_[0] = negated(*walker);
  learnt_.erase(
      std::remove_if(learnt_.begin() + 1, learnt_.end(), [&](Literal l) { return is_implied(l, 0); }),
      learnt_.end());
}

// Whether the rest of the learnt clause implies this literal, so that it can be left out.
bool CdclSolver::is_implied(Literal literal, int depth) {
  const int variable = variable_of(literal);
  if (trail_.level_of(literal) == 0 || implied_.has(variable) || (depth > 0 && seen_.has(variable)))
    return true;
  const Clause reason = trail_.reason_for(literal);
  if (reason == Trail::kNone || depth == kDeepestImplication || not_implied_.has(variable)) return false;
  const bool follows = std::ranges::all_of(trail_[reason].subspan(1),
                                           [&](Literal cause) { return is_implied(cause, depth + 1); });
  (follows ? implied_ : not_implied_).add(variable);
  return follows;
}

// Makes these variables the next to be decided, in the order that they had (variable move-to-front).
void CdclSolver::bump(std::vector<int>& variables) {
  std::ranges::sort(variables, {},
                    [&](int variable) { return std::pair(place_in_recent_[variable], variable); });
  for (int variable : variables) {
    int& place = place_in_recent_[variable];
    if (place != kNowhere) recent_[place] = kTrue;
    place = static_cast<int>(recent_.size());
    recent_.push_back(2 * variable);
  }
}

}  // namespace lampline

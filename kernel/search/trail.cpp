#include "search/trail.hpp"

#include <algorithm>
#include <utility>

namespace lampline {
namespace {

constexpr int kWorthOfAdvice = 4;

}  // namespace

Trail::Trail(const Formula& formula, Watch& watch)
    : clauses_(formula.advice),
      advice_end_(static_cast<Clause>(formula.advice.size())),
      first_learnt_(advice_end_ + static_cast<Clause>(formula.clauses.size())),
      watchers_(2 * formula.variable_count),
      values_(watchers_.size()),
      reference_(watchers_.size()),
      holds_(watchers_.size()),
      origins_(formula.variable_count),
      is_in_flips_(watchers_.size()) {
  clauses_.reserve(first_learnt_);
  for (int word : formula.clauses) {
    clauses_.push_back(word);
    watch.tick();
  }
  occurrences_ = Lists<Clause>(values_.size(), [&](auto add) {
    for (Clause clause = 0; clause < first_learnt_; clause += 1 + clauses_[clause]) {
      for (Literal literal : (*this)[clause]) add(literal, clause);
      watch.tick();
    }
  });
  for (Literal literal = 0; literal < std::ssize(values_); ++literal) {
    reference_[literal] = holds_[literal] = literal & 1;
    watchers_[literal].reserve(occurrences_[literal].size());
    watch.tick(4);
  }
  assign(kTrue, kNone);
  for (Clause clause = advice_end_; clause < first_learnt_; clause += 1 + clauses_[clause]) {
    if (clauses_[clause] == 0 || (clauses_[clause] == 1 && is_false(clauses_[clause + 1]))) {
      throw std::invalid_argument("the board has no solution");
    }
    if (clauses_[clause] == 1 && is_open(clauses_[clause + 1])) assign(clauses_[clause + 1], kNone);
    watch_clause(clause);
    watch.tick();
  }
}

void Trail::watch_clause(Clause clause) {
  const auto literals = (*this)[clause];
  if (literals.size() < 2) return;
  watchers_[literals[0]].push_back({clause, literals[1]});
  watchers_[literals[1]].push_back({clause, literals[0]});
}

void Trail::assign(Literal literal, Clause reason) {
  values_[literal] = 1;
  values_[negated(literal)] = -1;
  origins_[variable_of(literal)] = {level(), reason};
  literals_.push_back(literal);
  prefer(literal);
}

void Trail::prefer(Literal literal) {
  if (holds_[literal]) return;
  holds_[literal] = true;
  holds_[negated(literal)] = false;
  unchecked_.push_back(literal);
  if (!reference_[literal] && !std::exchange(is_in_flips_[literal], true)) flips_.push_back(literal);
}

std::span<const Literal> Trail::flips() {
  std::erase_if(flips_, [&](Literal literal) { return !(is_in_flips_[literal] = holds_[literal]); });
  return flips_;
}

void Trail::restore() {
  unchecked_.clear();
  for (Literal flip : flips()) {
    if (is_open(flip)) {
      holds_[flip] = false;
      holds_[negated(flip)] = true;
    } else {
      unchecked_.push_back(flip);
    }
  }
}

void Trail::backtrack(int level) {
  if (level >= this->level()) return;
  for (Literal literal : above(level)) values_[literal] = values_[negated(literal)] = 0;
  literals_.resize(levels_[level]);
  levels_.resize(level);
  propagated_ = std::min(propagated_, literals_.size());
}

Trail::Clause Trail::propagate(Watch& watch) {
  while (propagated_ < literals_.size()) {
    const Literal falsified = negated(literals_[propagated_++]);
    watch.tick(2 + std::ssize(watchers_[falsified]) / 2);
    if (const Clause conflict = visit_watchers(falsified); conflict != kNone) return conflict;
  }
  return kNone;
}

inline Trail::Clause Trail::visit_watchers(Literal falsified) {
  std::vector<Watcher>& watchers = watchers_[falsified];
  Clause conflict = kNone;
  auto kept = watchers.begin();
  for (Watcher watcher : watchers) {
    if (conflict == kNone && !is_true(watcher.blocker)) {
      Literal* literals = &clauses_[watcher.clause + 1];
      watcher.blocker = literals[0] ^ literals[1] ^ falsified;
      literals[0] = watcher.blocker;
      literals[1] = falsified;
      if (!is_true(watcher.blocker) && find_new_watch(watcher.clause)) continue;
      if (is_false(watcher.blocker)) conflict = watcher.clause;
      if (is_open(watcher.blocker)) assign(watcher.blocker, watcher.clause);
    }
    *kept++ = watcher;
  }
  watchers.erase(kept, watchers.end());
  return conflict;
}

inline bool Trail::find_new_watch(Clause clause) {
  Literal* literals = &clauses_[clause + 1];
  for (int at = 2; at < clauses_[clause]; ++at) {
    if (is_false(literals[at])) continue;
    std::swap(literals[1], literals[at]);
    watchers_[literals[1]].push_back({clause, literals[0]});
    return true;
  }
  return false;
}

Trail::Clause Trail::find_broken(Watch& watch) {
  for (; !unchecked_.empty(); unchecked_.pop_back()) {
    if (!holds_[unchecked_.back()]) continue;
    const auto suspects = occurrences_[negated(unchecked_.back())];
    watch.tick(std::ssize(suspects));
    for (Clause clause : suspects) {
      if (is_broken(clause)) return clause;
    }
  }
  return kNone;
}

int Trail::harm(Literal literal, Clause broken, Watch& watch) {
  const Literal lost = negated(literal);
  int harm = 0;
  watch.tick(std::ssize(occurrences_[lost]));
  for (Clause clause : occurrences_[lost]) {
    harm +=
        std::ranges::none_of((*this)[clause], [&](Literal other) { return holds_[other] && other != lost; });
  }
  for (Clause clause : occurrences_[literal]) {
    if (!is_advice(clause)) break;
    if (clause != broken && is_broken(clause)) harm -= kWorthOfAdvice;
  }
  return harm;
}

bool Trail::can_flip(std::span<const Literal> variables, Watch& watch) {
  if (!std::ranges::all_of(variables, [&](Literal literal) { return is_open(literal); })) return false;
  const auto flip = [&] {
    for (Literal literal : variables) std::swap(holds_[literal], holds_[negated(literal)]);
  };
  flip();
  const bool fits = std::ranges::all_of(variables, [&](Literal literal) {
    const auto suspects = occurrences_[literal ^ holds_[literal]];
    watch.tick(std::ssize(suspects));
    return std::ranges::none_of(suspects, [&](Clause clause) { return is_broken(clause); });
  });
  flip();
  return fits;
}

// Advice is long and has no watches, so the literal that holds can stay in front.
bool Trail::is_broken(Clause clause) {
  const std::span literals(&clauses_[clause + 1], clauses_[clause]);
  const auto holding = std::ranges::find_if(literals, [&](Literal literal) { return holds_[literal]; });
  if (holding != literals.end() && is_advice(clause)) std::iter_swap(literals.begin(), holding);
  return holding == literals.end();
}

void Trail::adopt() {
  for (Literal flip : flips()) {
    reference_[flip] = true;
    reference_[negated(flip)] = is_in_flips_[flip] = false;
  }
  flips_.clear();
  unchecked_.clear();
}

Trail::Clause Trail::learn(std::span<const Literal> clause, int glue) {
  const auto place = static_cast<Clause>(clauses_.size());
  clauses_.push_back(static_cast<int>(clause.size()));
  clauses_.insert(clauses_.end(), clause.begin(), clause.end());
  learnts_.push_back({place, glue});
  watch_clause(place);
  return place;
}

void Trail::forget() {
  if (learnts_.size() < most_learnts_) return;
  most_learnts_ += most_learnts_ / 16;
  std::ranges::sort(learnts_, {}, [](Learnt learnt) { return std::pair(learnt.glue, -learnt.clause); });
  const std::vector<Learnt> ranked = std::exchange(learnts_, {});
  std::vector<std::vector<Literal>> kept(ranked.size());
  std::vector<uint8_t> is_reason(ranked.size());
  for (size_t rank = 0; rank < ranked.size(); ++rank) {
    const auto literals = (*this)[ranked[rank].clause];
    for (Literal watched : literals.first(std::min<size_t>(2, literals.size()))) {
      std::erase_if(watchers_[watched], [&](Watcher watcher) { return is_learnt(watcher.clause); });
    }
    is_reason[rank] = is_true(literals[0]) && reason_for(literals[0]) == ranked[rank].clause;
    if (is_reason[rank] || 2 * rank < ranked.size()) kept[rank].assign(literals.begin(), literals.end());
  }
  clauses_.resize(first_learnt_);
  for (size_t rank = 0; rank < ranked.size(); ++rank) {
    if (kept[rank].empty()) continue;
    const Clause clause = learn(kept[rank], ranked[rank].glue);
    if (is_reason[rank]) origins_[variable_of(kept[rank][0])].reason = clause;
  }
  most_learnts_ = std::max(most_learnts_, learnts_.size() * 3 / 2);
}

}  // namespace lampline

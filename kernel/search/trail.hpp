// Clauses, and the literals that have been assigned or propagated, level by level.
//
// A variable that is not assigned keeps the value that it last had, which at first is that in the
// *reference*, a known model. So there is a value for every variable at all times, and only a change can
// break a clause.
#pragma once

#include <span>
#include <vector>

#include "common/containers.hpp"
#include "search/formula.hpp"

namespace lampline {

class Trail {
 public:
  // A place among the clauses, or kNone.
  using Clause = int;
  static constexpr Clause kNone = -1;

  // The reference is all false until `adopt`.
  Trail(const Formula& formula, Watch& watch);

  bool is_true(Literal literal) const { return values_[literal] > 0; }
  bool is_false(Literal literal) const { return values_[literal] < 0; }
  bool is_open(Literal literal) const { return values_[literal] == 0; }
  // A byte for each literal: whether it is true or, if open, was last so.
  const std::vector<uint8_t>& holds() const { return holds_; }
  bool in_reference(Literal literal) const { return reference_[literal]; }
  int level() const { return static_cast<int>(levels_.size()); }
  int level_of(Literal literal) const { return origins_[variable_of(literal)].level; }
  Clause reason_for(Literal literal) const { return origins_[variable_of(literal)].reason; }
  std::span<const Literal> literals() const { return literals_; }
  std::span<const Literal> above(int level) const { return literals().subspan(levels_[level]); }
  // The literals that hold, and do not in the reference.
  std::span<const Literal> flips();
  // Each broken clause has the negation of one of these.
  std::span<const Literal> unchecked() const { return unchecked_; }
  std::span<const Literal> operator[](Clause clause) const {
    return {clauses_.data() + clause + 1, static_cast<size_t>(clauses_[clause])};
  }
  bool is_advice(Clause clause) const { return clause < advice_end_; }
  bool is_learnt(Clause clause) const { return clause >= first_learnt_; }

  void open_level() { levels_.push_back(literals_.size()); }
  void assign(Literal literal, Clause reason);
  void backtrack(int level);
  // Makes a literal hold, and leaves it open.
  void prefer(Literal literal);
  // Gives the open variables their values in the reference.
  void restore();
  // A clause whose literals are all false, if propagation comes to one.
  Clause propagate(Watch& watch);
  // A given clause of which no literal holds.
  Clause find_broken(Watch& watch);
  // How many given clauses would break if this literal came to hold, less any other advice that it would
  // mend.
  int harm(Literal literal, Clause broken, Watch& watch);

  // Whether these variables are open, and would break no given clause if they were all flipped.
  bool can_flip(std::span<const Literal> variables, Watch& watch);

  // Makes what holds the reference.
  void adopt();
  // Adds a learnt clause, and watches its first two literals. The lower its `glue` (the number of decision
  // levels in it), the longer it is kept.
  Clause learn(std::span<const Literal> clause, int glue);
  // Drops the worse half of the learnt clauses, once there are many.
  void forget();

 private:
  struct Origin {
    int level;
    Clause reason;
  };
  struct Watcher {
    Clause clause;
    Literal blocker;
  };
  struct Learnt {
    Clause clause;
    int glue;
  };

  bool is_broken(Clause clause);
  void watch_clause(Clause clause);
  Clause visit_watchers(Literal falsified);
  bool find_new_watch(Clause clause);

  std::vector<int> clauses_;
  Clause advice_end_, first_learnt_;
  std::vector<Learnt> learnts_;
  size_t most_learnts_ = 4000;
  Lists<Clause> occurrences_;
  std::vector<std::vector<Watcher>> watchers_;
  std::vector<int8_t> values_;
  std::vector<uint8_t> reference_, holds_;
  std::vector<Origin> origins_;
  std::vector<Literal> literals_, unchecked_;
  std::vector<Literal> flips_;  // May also have literals that have since changed back.
  std::vector<uint8_t> is_in_flips_;
  std::vector<size_t> levels_;  // Where each decision level starts in `literals_`.
  size_t propagated_ = 0;
};

}  // namespace lampline

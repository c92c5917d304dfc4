// A SAT solver by conflict-driven clause learning (CDCL). It repairs a known model, the *reference*, in place
// of building one from nothing.
//
// It decides only on the literals of a broken clause, or of recent conflicts, and stops once no clause is
// broken. So a question whose answer is local, whether yes or no, costs the same on a board of any size. A
// general SAT solver assigns every variable for every yes.
#pragma once

#include <optional>

#include "common/random.hpp"
#include "search/connectivity.hpp"
#include "search/trail.hpp"

namespace lampline {

class CdclSolver {
 public:
  CdclSolver(const Formula& formula, Watch& watch);

  // Assumptions stand in nested frames. Those made outside any frame are permanent.
  void push(Watch& watch) {
    propagate(watch);
    trail_.open_level();
    ++frames_;
  }
  void push(std::span<const Literal> assumptions, Watch& watch);
  void assume(Literal literal);
  void pop();
  int frames() const { return frames_; }
  bool is_refuted() const { return refuted_at_ <= frames_; }

  // Whether the assumptions have a model. Empty if the effort runs out first.
  std::optional<bool> solve(int64_t effort, Watch& watch);
  // After `solve` has found a model: the literals in which it differs from the reference.
  const std::vector<Literal>& flips() const { return flips_; }
  // After `solve` has found none: assumptions that cannot all hold (an unsatisfiable core).
  std::vector<Literal> core();

  // Makes the last model the reference.
  void adopt();
  // Makes the reference what follows from the assumptions, which must be a whole model.
  void adopt_assumed() {
    connectivity_.disturb(trail_.flips());
    trail_.adopt();
  }
  // Flips a literal in the reference, if that needs no search.
  bool adopt_flip(Literal literal, Watch& watch);
  bool propagate(Watch& watch);
  const Trail& trail() const { return trail_; }

 private:
  using Clause = Trail::Clause;

  void refute(std::span<const Literal> falsified);
  std::optional<bool> search(int64_t end, int64_t stretch, Watch& watch);
  bool mend(std::span<const Literal> broken, Clause clause, Watch& watch);
  void contract(Watch& watch);
  void mend_cut(Watch& watch);
  bool mend_by_move(Watch& watch);
  bool mend_by_guide(Watch& watch);
  void decide_all(std::span<const Literal> literals, Watch& watch);
  void learn_cut(Watch& watch);
  bool decide_on_recent();
  void resolve(Clause conflict, Watch& watch);
  void analyse(Clause conflict);
  bool is_implied(Literal literal, int depth);
  int put_latest_first(std::span<Literal> literals) const;
  void backtrack(int level);
  void bump(std::vector<int>& variables);

  Connectivity connectivity_;
  Trail trail_;
  std::shared_ptr<Guide> guide_;
  std::vector<std::vector<Literal>> moves_;
  Lists<int> moves_of_;  // For each variable.
  Random random_{0};
  int frames_ = 0, refuted_at_ = INT32_MAX;
  std::vector<Literal> flips_, falsified_, learnt_, cut_;
  std::vector<int> involved_;
  Marks seen_, implied_, not_implied_;
  // The variables of this search's conflicts, with the latest at the end. All from `cursor_` on are assigned.
  // A variable that is moved to the end leaves kTrue in its old place.
  std::vector<Literal> recent_;
  std::vector<int> place_in_recent_;
  int cursor_ = 0;
  int64_t conflicts_ = 0;
};

}  // namespace lampline

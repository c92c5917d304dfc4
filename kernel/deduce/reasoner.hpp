// A puzzle being solved by hand: a trail of literals, each with the move that is its reason.
//
// The search's `Position` propagates in any order and forgets why. A reasoner takes the easiest move first
// and can give the premises of each. Plain moves are cheap to make, as their premises are worked out only on
// request. Each puzzle supplies its techniques; what-ifs, solve paths and clue removal are written once, on
// this class. The words for a step are in Python.
#pragma once

#include <span>
#include <vector>

#include "common/cells.hpp"
#include "common/containers.hpp"
#include "common/watch.hpp"

namespace lampline::deduce {

enum Level { kEasy, kMedium, kHard, kExpert, kExtreme };

inline Level checked_level(int level) {
  if (level < kEasy || level > kExtreme) throw std::invalid_argument("no such level");
  return static_cast<Level>(level);
}

// A variable with a value. `literal ^ 1` is its opposite.
using Literal = int;
constexpr Literal literal_of(int variable, bool value) { return 2 * variable + value; }
constexpr int variable_of(Literal literal) { return literal >> 1; }
constexpr bool value_of(Literal literal) { return literal & 1; }

struct Technique {
  const char* name;
  Level level;
  bool obvious = false;  // A player sees it without being told, so it is no hint.
};

inline constexpr Technique kGiven{"given", kEasy, true}, kSuppose{"suppose", kEasy};
inline constexpr Technique kWhatIf{"what-if", kExpert}, kEitherWay{"either-way", kExpert};
inline constexpr Technique kNestedWhatIf{"nested-what-if", kExtreme};

// One piece of a pattern. What its numbers mean is up to the technique.
struct Part {
  int anchor, amount;
  std::vector<int> cells;
};

struct Step {
  const Technique* technique = nullptr;
  int anchor = -1;  // The cell at which the technique applies.
  std::vector<Literal> conclusions = {};
  std::vector<Literal> premises = {};  // Light Up's patterns have them only in a hint.
  std::vector<Part> parts = {};
  std::vector<Step> chain = {};
  int size = 0;  // How much there is to take in: the premises, a pattern's cells, or a chain's steps.
};

class Reasoner {
 public:
  struct Move {
    const Technique* technique;
    int anchor;
    int start;         // Where its conclusions begin on the trail.
    int written = -1;  // Its place among the steps that were written out in full.
  };

  Reasoner(const Reasoner&) = delete;
  virtual ~Reasoner() = default;

  // Makes plain moves until none is left or `most_moves` have been made. False on a contradiction.
  virtual bool propagate(size_t most_moves = SIZE_MAX) = 0;
  // Makes one move by the easiest named technique, up to this level, that has one. Call `propagate` first.
  virtual bool find(Level level) = 0;
  // Like `find`, but the move need not be the easiest. For one who needs no solving path.
  virtual bool find_any(Level level) { return find(level); }
  // Like `find`, but it picks what is plainest to a player, and each of its moves has premises.
  virtual bool find_hint(const Cells& witness) = 0;
  // Whether a board that gives each cell a set of symbols leaves room for the literal.
  virtual bool allows(const Cells& cells, Literal literal) const = 0;
  // The symbols that each cell may still hold.
  virtual Cells cells() const = 0;
  // Adds the variables at which a change to this one may bring a technique into play.
  virtual void add_nearby(int variable, std::vector<int>& nearby) const = 0;

  // The variables that a clue speaks of.
  virtual std::vector<int> touched_by(Literal clue) const = 0;

  // Settles a variable without a reason: a clue is shown, or the player has marked it.
  void give(Literal literal);
  void suppose(Literal literal);
  void apply(Step step);
  // Goes back to when there were this many moves, and `propagate` had nothing left to do.
  void undo(size_t moves);

  int variables() const { return static_cast<int>(states_.size()); }
  bool is_open(int variable) const { return states_[variable] == kUndecided; }
  bool holds(Literal literal) const { return states_[variable_of(literal)] == value_of(literal); }
  int open_variables() const { return open_; }
  bool solved() const { return open_ == 0; }
  // It changes with every move and every undo.
  uint64_t stamp() const { return stamp_; }
  const std::vector<Move>& moves() const { return moves_; }
  const std::vector<Literal>& trail() const { return trail_; }
  // The index of the move that settled a variable.
  size_t move_of(int variable) const { return move_of_[variable]; }
  Effort& effort() const { return effort_; }

  std::span<const Literal> conclusions(size_t move) const;
  void add_premises(size_t move, std::vector<Literal>& premises) const;
  // The step of a move that was written out in full, else null.
  const Step* written(size_t move) const;
  Step describe(size_t move) const;
  // After a contradiction: the rule that broke, as a step without conclusions.
  void add_fault_premises(std::vector<Literal>& premises) const { add_reasons(fault_, SIZE_MAX, premises); }
  virtual Step describe_fault() const;

  // Tries `apply_at(variable)` wherever something has changed since it last failed there, until it succeeds.
  // Each technique has a `slot` of its own; slot 0 is for what-ifs.
  template <class Apply>
  bool try_changed(size_t slot, Apply apply_at) {
    Watchlist& list = changed(slot);
    for (int variable; (variable = list.pop()) >= 0;) {
      effort_.spend(1);
      if (apply_at(variable)) return list.push(variable), true;
    }
    return false;
  }

  // Makes every technique look at the whole board again, at these variables first. Call it after an `undo` of
  // moves that a technique made.
  void look_afresh(const std::vector<int>& focus) { agendas_.clear(), focus_ = focus; }

 protected:
  // A dormant variable is neither settled nor in question, such as a hidden clue.
  enum State : uint8_t { kFalse, kTrue, kUndecided, kDormant };

  Reasoner(size_t variables, Effort& effort);

  // Each keeps the puzzle's own tallies, and calls `write` or `set_state`.
  virtual void settle(Literal literal) = 0;
  virtual void unsettle(std::span<const Literal> literals) = 0;
  // The premises of a plain move or a fault, all from moves before `index`.
  virtual void add_reasons(const Move& move, size_t index, std::vector<Literal>& premises) const = 0;

  void begin(const Technique& technique, int anchor) {
    ++stamp_;
    last_move_ = static_cast<uint32_t>(moves_.size());
    moves_.push_back({&technique, anchor, static_cast<int>(trail_.size())});
  }
  void write(Literal literal) {
    set_state(variable_of(literal), value_of(literal) ? kTrue : kFalse);
    move_of_[variable_of(literal)] = last_move_;
    trail_.push_back(literal);
  }
  // Quicker ways to `write` an open variable, and to open a settled one.
  void decide(Literal literal) {
    --open_;
    states_[variable_of(literal)] = value_of(literal) ? kTrue : kFalse;
    move_of_[variable_of(literal)] = last_move_;
    trail_.push_back(literal);
  }
  void reopen(int variable) { ++open_, states_[variable] = kUndecided; }
  void set_state(int variable, State state) {
    open_ += (state == kUndecided) - is_open(variable);
    states_[variable] = state;
  }
  void fail(const Technique& rule, int anchor) {
    if (!failed()) fault_ = {&rule, anchor, 0};
  }
  bool failed() const { return fault_.technique != nullptr; }
  bool supposing() const { return first_supposition_ != SIZE_MAX; }

 private:
  struct Agenda {
    Watchlist list;
    size_t seen;  // How much of the trail the list has heard of.
  };

  Watchlist& changed(size_t slot);
  void add_to(Watchlist& list, int changed);

  Effort& effort_;
  std::vector<State> states_;
  std::vector<uint32_t> move_of_;
  std::vector<Literal> trail_;
  std::vector<Move> moves_;
  std::vector<Step> written_;
  std::vector<Agenda> agendas_;
  std::vector<int> focus_, nearby_;
  Move fault_{};
  size_t first_supposition_ = SIZE_MAX;
  uint64_t stamp_ = 0;
  uint32_t last_move_ = 0;  // The one that was begun last.
  int open_ = 0;
};

}  // namespace lampline::deduce

// Depth-first search and probing, over either puzzle's `Position`.
//
// A position has numbered true-or-false variables, and offers:
//   is_open(v), assume(v, value), mark(), undo(mark)
//   each_settled_since(mark, visit(v, value))
//   promise(v)    how good a first guess v is, before any search
//   is_solution() once no variable is open
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "common/cells.hpp"
#include "common/random.hpp"
#include "common/watch.hpp"
#include "search/efforts.hpp"

namespace lampline {

enum class Ending { kExhausted, kStopped, kOutOfEffort };

template <class Position>
class Backtracker {
 public:
  Backtracker(Position& position, Watch& watch)
      : position_(position), watch_(watch), activity_(position.variable_count()) {}

  // Calls `on_solution` at each solution over these variables, until it returns false or the effort is
  // spent. The position is left as it was. With `random`, values are tried in random order.
  template <class OnSolution>
  Ending explore(std::span<const int> variables, int64_t effort, Random* random, OnSolution on_solution) {
    const size_t root = position_.mark();
    open_.assign(variables.begin(), variables.end());
    for (int variable : open_) activity_[variable] = activity_[variable] / 2 + position_.promise(variable);
    guesses_.clear();
    open_count_ = open_.size(), last_failure_ = -1;
    const Ending ending = search(effort, random, on_solution);
    position_.undo(root);
    return ending;
  }

  // Settles each variable for which one value fails at once, until there is none or the effort is spent.
  // False on a contradiction.
  bool probe(std::span<const int> variables, int64_t effort_per_variable = efforts::probing) {
    if (efforts::probing == 0) return true;
    const int64_t end = watch_.work() + kLeastProbeEffort + effort_per_variable * std::ssize(variables);
    harmless_.resize(2 * activity_.size());
    ++round_;
    size_t unchanged = 0;
    for (size_t at = 0; unchanged < variables.size(); at = at + 1 == variables.size() ? 0 : at + 1) {
      if (watch_.work() > end) break;
      ++unchanged;
      for (bool value : {true, false}) {
        if (!position_.is_open(variables[at]) || survives(variables[at], value)) continue;
        if (!position_.assume(variables[at], !value)) return false;
        unchanged = 0, ++round_;
      }
    }
    return true;
  }

 private:
  static constexpr int64_t kLeastProbeEffort = 300'000;

  // A guess whose other value is still to be tried.
  struct Guess {
    int variable;
    bool value;
    size_t mark, open_count;
  };

  template <class OnSolution>
  Ending search(int64_t effort, Random* random, OnSolution& on_solution) {
    const int64_t start = watch_.work();
    for (bool alive = true; watch_.work() - start < effort;) {
      const int variable = alive ? choose() : -1;
      if (variable >= 0) {
        guesses_.push_back({variable, !random || random->coin(), position_.mark(), open_count_});
        alive = attempt(variable, guesses_.back().value);
        continue;
      }
      if (alive && position_.is_solution() && !on_solution()) return Ending::kStopped;
      if (guesses_.empty()) return Ending::kExhausted;
      const Guess guess = guesses_.back();
      guesses_.pop_back();
      position_.undo(guess.mark);
      open_count_ = guess.open_count;
      alive = attempt(guess.variable, !guess.value);
    }
    return Ending::kOutOfEffort;
  }

  // Going straight back to the variable that last failed unwinds guesses that had no part in it.
  int choose() {
    if (last_failure_ >= 0 && position_.is_open(last_failure_)) return last_failure_;
    watch_.tick(open_count_ / 4);
    // The open variables move to the front. It takes no branch, which would be mispredicted.
    int* kept = open_.data();
    for (int& place : std::span(open_).first(open_count_)) {
      const int variable = place;
      place = std::exchange(*kept, variable);
      kept += position_.is_open(variable);
    }
    open_count_ = kept - open_.data();
    int best = -1;
    int64_t most = std::numeric_limits<int64_t>::min();
    for (int variable : std::span(open_).first(open_count_)) {
      if (activity_[variable] > most) [[unlikely]]
        best = variable, most = activity_[variable];
    }
    return best;
  }

  bool attempt(int variable, bool value) {
    const size_t mark = position_.mark();
    const bool alive = position_.assume(variable, value);
    watch_.tick(position_.mark() - mark + 1);
    if (alive) {
      if (variable == last_failure_) last_failure_ = -1;
    } else {
      if (last_failure_ < 0) last_failure_ = variable;
      position_.each_settled_since(mark, [&](int settled, bool) { ++activity_[settled]; });
      activity_[variable] += 2;
    }
    return alive;
  }

  // What a surviving assumption implies would survive too, so it need not be tried in this round.
  bool survives(int variable, bool value) {
    if (harmless_[2 * variable + value] == round_) return true;
    const size_t mark = position_.mark();
    const bool alive = position_.assume(variable, value);
    if (alive) position_.each_settled_since(mark, [&](int v, bool is) { harmless_[2 * v + is] = round_; });
    watch_.tick(position_.mark() - mark);
    position_.undo(mark);
    return alive;
  }

  Position& position_;
  Watch& watch_;
  std::vector<int64_t> activity_;  // How often each variable took part in a failure.
  std::vector<int> open_;          // The first open_count_ may be open.
  std::vector<Guess> guesses_;
  std::vector<uint32_t> harmless_;
  size_t open_count_ = 0;
  int last_failure_ = -1;
  uint32_t round_ = 0;
};

// What a search of bounded effort gives back.
struct Found {
  std::vector<Cells> solutions;
  // Set when the search gave up: a narrowed board, on which a complete solver can find the solutions that
  // are still wanted if there are any.
  std::optional<Cells> rest;
};

// Some solutions, and whether they are all.
using Listed = std::pair<std::vector<Cells>, bool>;

// The solutions from a started position, until there are `most` or the effort is spent.
template <class Position>
Listed list_from(Position& position, size_t most, int64_t effort, Watch& watch) {
  std::vector<Cells> solutions;
  const Ending ending = Backtracker(position, watch).explore(position.open_variables(), effort, nullptr, [&] {
    watch.tick(solutions.emplace_back(position.cells()).size() / 16);
    return solutions.size() < most;
  });
  return {std::move(solutions), ending == Ending::kExhausted};
}

}  // namespace lampline

#include "search/core_guided.hpp"

#include <algorithm>
#include <utility>

namespace lampline {
namespace {

constexpr int64_t kFirstEffortPerWish = 50'000, kMostEffortPerWish = int64_t{1} << 50;

}  // namespace

CoreGuided::CoreGuided(Cells cells, Formula formula, std::span<const Literal> wishes, double worth,
                       const Cells& solution, Watch& watch)
    : cells_(std::move(cells)), formula_(std::move(formula)), worth_(worth) {
  for (Literal wish : wishes) wishes_[wish] = {};
  begin_round(solution, watch);
  most_gain_ = worth * std::ssize(open_);
}

// The easy wishes go first, since they may settle others.
void CoreGuided::advance(int64_t shrinking, Watch& watch) {
  if (open_.empty()) {
    for (Literals& core : std::exchange(cores_, {})) relax(std::move(core));
    begin_round(solution(), watch);
  }
  std::erase_if(open_, [&](Literal wish) { return settle(wish, shrinking, watch); });
  effort_per_wish_ = std::min(4 * effort_per_wish_, kMostEffortPerWish);
}

// The counters have changed the formula, so the oracle is a new one.
void CoreGuided::begin_round(const Cells& solution, Watch& watch) {
  auto oracle = std::make_unique<SatOracle>(cells_, formula_, watch);
  oracle->refer_to(solution, false, watch);
  oracle_ = std::move(oracle);
  granted_.clear();
  effort_per_wish_ = kFirstEffortPerWish;
  CdclSolver& solver = oracle_->solver();
  for (const auto& [wish, _] : wishes_) {
    Literals& list = solver.trail().in_reference(wish) ? granted_ : open_;
    list.push_back(wish);
  }
  solver.push(granted_, watch);
}

// Asks for one wish, and either grants it or records a core. False if the effort ran out first.
bool CoreGuided::settle(Literal wish, int64_t shrinking, Watch& watch) {
  CdclSolver& solver = oracle_->solver();
  solver.push({&wish, 1}, watch);
  const std::optional<bool> answer = solver.solve(effort_per_wish_, watch);
  Literals core = answer == false ? solver.core() : Literals{};
  solver.pop();
  if (answer == true) {
    solver.adopt();
    solver.assume(wish);
    granted_.push_back(wish);
  }
  if (answer == false) {
    solver.pop();
    // The core always has this wish, since the reference meets the others.
    std::erase(core, wish);
    if (shrinking > 0) shrink(core, wish, shrinking, watch);
    core.push_back(wish);
    std::ranges::sort(core);
    std::erase_if(granted_, [&](Literal granted) { return std::ranges::binary_search(core, granted); });
    cores_.push_back(std::move(core));
    most_gain_ -= worth_;
    solver.push(granted_, watch);
  }
  return answer.has_value();
}

// Drops those of the `others` that the wish is soon refuted without. Large cores make later rounds hard.
void CoreGuided::shrink(Literals& others, Literal wish, int64_t effort, Watch& watch) {
  CdclSolver& solver = oracle_->solver();
  for (Literal doubted : Literals(others)) {
    Literals rest = others;
    if (std::erase(rest, doubted) == 0) continue;
    solver.push(rest, watch);
    solver.assume(wish);
    if (solver.solve(effort, watch) == false) {
      others = solver.core();
      std::erase(others, wish);
    }
    solver.pop();
  }
}

void CoreGuided::relax(Literals core) {
  for (Literal& literal : core) {
    wish_for_no_more(std::move(wishes_.extract(literal).mapped()));
    literal = negated(literal);
  }
  Counter counter{core, {}};
  count_one_more(counter);
  wish_for_no_more(std::move(counter));
}

void CoreGuided::count_one_more(Counter& counter) {
  Literal earlier = kFalse;
  Literal one_fewer = counter.enough.empty() ? kTrue : kFalse;
  counter.enough.resize(counter.inputs.size(), kTrue);
  for (size_t at = 0; at < counter.inputs.size(); ++at) {
    const Literal enough = one_fewer == kFalse ? kFalse : formula_.new_literal();
    formula_.add({negated(earlier), enough});
    formula_.add({negated(one_fewer), negated(counter.inputs[at]), enough});
    earlier = enough;
    one_fewer = std::exchange(counter.enough[at], enough);
  }
}

// Adds the wish that no more of the counter's inputs hold than it has counted so far.
void CoreGuided::wish_for_no_more(Counter counter) {
  count_one_more(counter);
  if (counter.inputs.empty() || counter.enough.back() == kFalse) return;
  const Literal wish = negated(counter.enough.back());
  wishes_[wish] = std::move(counter);
}

}  // namespace lampline

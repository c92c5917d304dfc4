#include "search/meander/fewest_doubles.hpp"

#include <algorithm>
#include <utility>

#include "search/meander/blossoms.hpp"

namespace lampline::meander {
namespace {

constexpr int64_t kFirstEffort = 50'000;
constexpr int kDoublesPerCost = 2;  // One on each colour.

bool is_double(uint8_t tile) { return tile & kDoubles; }

// Each link joins a light square of a chessboard to a dark one. So among cells that open links connect, the
// doubles on one colour fix the number on the other, and it is enough to count the colour that has fewer.
std::vector<int> counted_cells(const Board& board, const Formula& formula, const Cells& solution) {
  DisjointSets regions(solution.size());
  std::vector<int> counted, surplus(solution.size());
  for (int cell = 0; cell < board.size(); ++cell) {
    for (Side side : {kEast, kSouth}) {
      if (formula.spellings[cell][side] > kFalse) regions.join(cell, board.beside(cell, side));
    }
    if (formula.doubles[cell] > kFalse) counted.push_back(cell);
  }
  for (int cell : counted)
    surplus[regions.find(cell)] += is_double(solution[cell]) * (board.is_dark(cell) ? 1 : -1);
  std::erase_if(counted, [&](int cell) { return board.is_dark(cell) == (surplus[regions.find(cell)] >= 0); });
  return counted;
}

}  // namespace

FewestDoubles::FewestDoubles(const Cells& cells, int width, const Cells& solution, Watch& watch)
    : cells_(cells), formula_(meander_formula(cells, width, watch)) {
  const Board board(cells, width);
  if (solution.size() != cells.size()) throw std::invalid_argument("the solution is of another board");
  const std::vector<int> counted = counted_cells(board, formula_, solution);
  formula_.guide = std::make_shared<Blossoms>(board, formula_, counted);
  lower_bound_ = static_cast<int>(std::ranges::count_if(solution, is_double));
  for (int cell : counted) {
    wishes_[negated(formula_.doubles[cell])] = {};
    lower_bound_ -= kDoublesPerCost * is_double(solution[cell]);
  }
  begin_round(solution, watch);
}

// The easy wishes go first, since they may settle others.
int64_t FewestDoubles::advance(int64_t effort, Watch& watch) {
  const int64_t start = watch.work();
  if (open_.empty()) {
    for (Literals& core : std::exchange(cores_, {})) relax(std::move(core));
    begin_round(solution(), watch);
  }
  std::erase_if(open_, [&](Literal wish) {
    return settle(wish, std::min(effort_per_wish_, start + effort - watch.work()), watch);
  });
  effort_per_wish_ = std::min(4 * effort_per_wish_, effort);
  return watch.work() - start;
}

// The counters have changed the formula, so the oracle is a new one.
void FewestDoubles::begin_round(const Cells& solution, Watch& watch) {
  auto oracle = std::make_unique<SatOracle>(cells_, formula_, watch);
  oracle->refer_to(solution, false, watch);
  oracle_ = std::move(oracle);
  granted_.clear();
  effort_per_wish_ = kFirstEffort;
  CdclSolver& solver = oracle_->solver();
  for (const auto& [wish, _] : wishes_) {
    Literals& list = solver.trail().in_reference(wish) ? granted_ : open_;
    list.push_back(wish);
  }
  solver.push(granted_, watch);
}

// Asks for one wish, and either grants it or records a core. False if the effort ran out first.
bool FewestDoubles::settle(Literal wish, int64_t effort, Watch& watch) {
  CdclSolver& solver = oracle_->solver();
  solver.push({&wish, 1}, watch);
  const std::optional<bool> answer = solver.solve(effort, watch);
  Literals core = answer == false ? solver.core() : Literals{};
  solver.pop();
  if (answer == true) {
    solver.adopt();
    solver.assume(wish);
    granted_.push_back(wish);
  }
  if (answer == false) {
    // The core always has this wish, since the reference meets the others.
    std::erase(core, wish);
    core.push_back(wish);
    std::ranges::sort(core);
    std::erase_if(granted_, [&](Literal granted) { return std::ranges::binary_search(core, granted); });
    cores_.push_back(std::move(core));
    lower_bound_ += kDoublesPerCost;
    solver.pop();
    solver.push(granted_, watch);
  }
  return answer.has_value();
}

void FewestDoubles::relax(Literals core) {
  for (Literal& literal : core) {
    wish_for_no_more(std::move(wishes_.extract(literal).mapped()));
    literal = negated(literal);
  }
  Counter counter{core, {}};
  count_one_more(counter);
  wish_for_no_more(std::move(counter));
}

void FewestDoubles::count_one_more(Counter& counter) {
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
void FewestDoubles::wish_for_no_more(Counter counter) {
  count_one_more(counter);
  if (counter.inputs.empty() || counter.enough.back() == kFalse) return;
  const Literal wish = negated(counter.enough.back());
  wishes_[wish] = std::move(counter);
}

}  // namespace lampline::meander

#include "search/lightup/search.hpp"

#include <algorithm>

#include "search/lightup/bitboard.hpp"
#include "search/lightup/components.hpp"
#include "search/lightup/local_search.hpp"

namespace lampline::lightup {
namespace {

constexpr size_t kBytesPerCell = 130;
constexpr size_t kMostCellsUnsplit = 400, kMostCellsToBacktrack = 3000, kVastComponent = 15'000;
constexpr int64_t kOnePassOfProbing = 32;
// Beyond this size, a cell adds only an eighth as much to the patience of local search.
constexpr int64_t kUsualCells = 1400;

// A large component with hardly a clue has long lanes, which make probing slow and leave it nothing to find.
bool is_bare(const Component& component) {
  return component.cells.size() > kMostCellsToBacktrack * (1 + component.clues.size());
}

class Search {
 public:
  Search(Position& position, bool want_second, uint64_t seed, Watch& watch)
      : position_(position),
        watch_(watch),
        backtracker_(position, watch),
        random_(seed),
        is_random_(seed != 0),
        want_second_(want_second) {}

  Found run() {
    std::vector<int> cells = position_.open_variables();
    // A small puzzle is mostly solved sooner than it is split.
    const Component whole{cells, {}, {}};
    begin(whole);
    if (cells.size() <= kMostCellsUnsplit && backtrack(efforts::lightup_unsplit * (std::ssize(cells) + 2)))
      return conclude() ? outcome() : Found{};
    return solve_easy(cells, false) && (cells.empty() || solve_hard(cells)) ? outcome() : Found{};
  }

 private:
  using Bulbs = std::vector<int>;

  // Leaves in `cells` those of the components that resist. False if a component has no solution.
  bool solve_easy(std::vector<int>& cells, bool search_locally_too) {
    const std::vector<Component> components = split(position_, cells);
    cells.clear();
    for (const Component& component : components) {
      begin(component);
      if (backtrack(efforts::lightup_glance * (size() + 2)) || (is_bare(component) && match()) ||
          ((search_locally_too || is_bare(component)) && break_out())) {
        if (!conclude()) return false;
      } else {
        cells.insert(cells.end(), component.cells.begin(), component.cells.end());
      }
    }
    std::ranges::sort(cells);
    return true;
  }

  bool solve_hard(std::vector<int>& cells) {
    // On a vast board, full probing costs more than the local search that usually solves it.
    if (cells.size() > kVastComponent &&
        !(backtracker_.probe(cells, kOnePassOfProbing) && solve_easy(cells, true)))
      return false;
    if (!backtracker_.probe(cells)) return false;
    for (const Component& component : split(position_, cells)) {
      begin(component);
      const bool decided =
          backtrack(efforts::lightup_backtracking) || match() || relax() || break_out() || walk();
      if (decided && !conclude()) return false;
      if (!decided) stubborn_.push_back({component.cells, found_});
    }
    return true;
  }

  void begin(const Component& component) { component_ = &component, found_.clear(); }
  int64_t size() const { return std::ssize(component_->cells); }

  // Each engine says whether the component is decided: found_ has as many solutions as are wanted, or all.
  bool backtrack(int64_t effort) {
    if (component_->cells.size() > kMostCellsToBacktrack) return false;
    const auto on_solution = [&] { return !keep([&](int cell) { return position_.value(cell); }); };
    return backtracker_.explore(component_->cells, effort, is_random_ ? &random_ : nullptr, on_solution) !=
           Ending::kOutOfEffort;
  }

  bool break_out() { return search_locally(LocalSearch::kBreakout, efforts::lightup_breakout, 3); }

  // The first walk is the shorter, since SAT soon refutes most boards that it fails on.
  bool walk() {
    const int64_t effort = efforts::lightup_metropolis / (is_random_ ? 1 : 2);
    return found_.empty() && search_locally(LocalSearch::kMetropolis, effort, 1);
  }

  bool search_locally(LocalSearch::Method method, int64_t effort_per_cell, int attempts) {
    if (effort_per_cell == 0) return false;
    if (!local_search_) local_search_.emplace(position_, random_, watch_);
    const int64_t patience = effort_per_cell * std::min(size(), kUsualCells + (size() - kUsualCells) / 8);
    for (; attempts > 0 && local_search_->solve(*component_, method, patience); --attempts) {
      if (keep([&](int cell) { return local_search_->has_bulb(cell); })) return true;
    }
    return false;
  }

  bool match() {
    return efforts::lightup_matching && found_.empty() && refuted_by_matching(position_, *component_, watch_);
  }

  bool relax() {
    const int64_t effort = efforts::lightup_relaxation * size();
    return effort > 0 && found_.empty() && refuted_by_relaxation(position_, *component_, effort, watch_);
  }

  // Notes a solution of the component, and says whether that makes enough.
  template <class HasBulb>
  bool keep(HasBulb has_bulb) {
    Bulbs bulbs;
    bulbs.reserve(component_->cells.size() / 3);
    std::ranges::copy_if(component_->cells, std::back_inserter(bulbs), has_bulb);
    if (found_.empty() || found_[0] != bulbs) found_.push_back(std::move(bulbs));
    return found_.size() > needs_second();
  }

  bool needs_second() const { return want_second_ && loose_.cells.empty(); }

  // Fills in a decided component. False if it has no solution.
  bool conclude() {
    if (found_.empty()) return false;
    if (found_.size() > 1) loose_ = {component_->cells, found_};
    solved_bulbs_.insert(solved_bulbs_.end(), found_[0].begin(), found_[0].end());
    return true;
  }

  Found outcome() const {
    Cells first = position_.cells();
    for (uint8_t& cell : first) cell = cell == kOpen ? kEmpty : cell;
    paint(first, solved_bulbs_, kBulb);
    Cells rest = stubborn_.empty() ? Cells() : first;
    bool is_solved = true;
    for (const auto& [cells, found] : stubborn_) {
      if (found.empty() || needs_second()) paint(rest, cells, kOpen);
      if (found.empty()) is_solved = false;
      if (!found.empty()) paint(first, found[0], kBulb);
      if (!found.empty() && !needs_second()) paint(rest, found[0], kBulb);
    }
    if (!is_solved) return paint(rest, loose_.cells, kOpen), Found{{}, rest};
    if (loose_.cells.empty()) return {{first}, stubborn_.empty() ? std::nullopt : std::optional(rest)};
    Cells second = first;
    paint(second, loose_.cells, kEmpty);
    paint(second, loose_.found[1], kBulb);
    return {{first, second}, {}};
  }

  static void paint(Cells& board, const std::vector<int>& cells, uint8_t symbol) {
    for (int cell : cells) board[cell] = symbol;
  }

  struct Tried {
    std::vector<int> cells;
    std::vector<Bulbs> found;
  };

  Position& position_;
  Watch& watch_;
  Backtracker<Position> backtracker_;
  Random random_;
  std::optional<LocalSearch> local_search_;
  const bool is_random_, want_second_;
  const Component* component_ = nullptr;
  std::vector<Bulbs> found_;
  Bulbs solved_bulbs_;
  Tried loose_;  // A component with two solutions, once there is one.
  std::vector<Tried> stubborn_;
};

// What `work` makes of the propagated position, or `refuted`.
template <class Outcome, class Work>
Outcome from_start(const Cells& cells, int width, Watch& watch, Outcome refuted, Work work) {
  watch.reserve(kBytesPerCell * cells.size());
  const Board board(cells, width);
  Position position(board, cells);
  if (!position.start(cells)) return refuted;
  return work(position);
}

}  // namespace

Found search(const Cells& cells, int width, bool want_second, uint64_t seed, Watch& watch) {
  if (auto solutions = want_second ? solve_by_bitboard(cells, width, watch) : std::nullopt)
    return {std::move(*solutions), {}};
  return from_start(cells, width, watch, Found{},
                    [&](Position& position) { return Search(position, want_second, seed, watch).run(); });
}

std::optional<Cells> narrow(const Cells& cells, int width, Watch& watch) {
  return from_start(cells, width, watch, std::optional<Cells>(), [&](Position& position) {
    const bool alive = Backtracker(position, watch).probe(position.open_variables());
    return alive ? std::optional(position.cells()) : std::nullopt;
  });
}

Listed list(const Cells& cells, int width, size_t most, int64_t effort, Watch& watch) {
  return from_start(cells, width, watch, Listed{{}, true},
                    [&](Position& position) { return list_from(position, most, effort, watch); });
}

}  // namespace lampline::lightup

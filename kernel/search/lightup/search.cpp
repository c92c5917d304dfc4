#include "search/lightup/search.hpp"

#include <algorithm>

#include "search/lightup/components.hpp"
#include "search/lightup/linear_relaxation.hpp"
#include "search/lightup/local_search.hpp"
#include "search/lightup/matching.hpp"

namespace lampline::lightup {
namespace {

constexpr size_t kBytesPerCell = 130;
constexpr size_t kMostCellsToBacktrack = 3000, kVastPart = 15'000;
constexpr int64_t kGlanceEffortPerCell = 50, kBacktrackEffort = 300'000, kWalkPatience = 500'000;
constexpr int64_t kOnePassOfProbing = 32;
constexpr int kBriefCount = 300, kFullCount = 5000;  // Iterations.
constexpr int64_t kMostCountWork = 300'000'000;

// A large part with hardly a clue has long lanes, which make probing slow and leave it nothing to find.
bool is_bare(const Part& part) { return part.cells.size() > kMostCellsToBacktrack * (1 + part.clues.size()); }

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
    return solve_easy(cells, false) && (cells.empty() || solve_hard(cells)) ? outcome() : Found{};
  }

 private:
  using Bulbs = std::vector<int>;

  // Leaves in `cells` those of the parts that resist. False if a part has no solution.
  bool solve_easy(std::vector<int>& cells, bool may_walk) {
    const std::vector<Part> parts = split(position_, cells);
    cells.clear();
    for (const Part& part : parts) {
      begin(part);
      if (backtrack(kGlanceEffortPerCell * part.cells.size() + 200) || (is_bare(part) && match()) ||
          ((may_walk || is_bare(part)) && walk())) {
        if (!conclude()) return false;
      } else {
        cells.insert(cells.end(), part.cells.begin(), part.cells.end());
      }
    }
    std::ranges::sort(cells);
    return true;
  }

  bool solve_hard(std::vector<int>& cells) {
    // On a vast board, full probing costs more than the walk that usually solves it.
    if (cells.size() > kVastPart &&
        !(backtracker_.probe(cells, kOnePassOfProbing) && solve_easy(cells, true)))
      return false;
    if (!backtracker_.probe(cells)) return false;
    for (const Part& part : split(position_, cells)) {
      begin(part);
      const bool decided =
          backtrack(kBacktrackEffort) || match() || count(kBriefCount) || walk() || count(kFullCount);
      if (decided && !conclude()) return false;
      if (!decided) stubborn_.push_back({part.cells, found_});
    }
    return true;
  }

  void begin(const Part& part) { part_ = &part, found_.clear(); }

  // Each engine says whether the part is decided: found_ has as many solutions as are wanted, or all.
  bool backtrack(int64_t effort) {
    if (part_->cells.size() > kMostCellsToBacktrack) return false;
    const auto on_solution = [&] { return !keep([&](int cell) { return position_.value(cell); }); };
    return backtracker_.explore(part_->cells, effort, is_random_ ? &random_ : nullptr, on_solution) !=
           Ending::kOutOfEffort;
  }

  bool walk() {
    if (!walk_) walk_.emplace(position_, random_, watch_);
    const int64_t size = part_->cells.size(), patience = std::min(400 * size, kWalkPatience + 50 * size);
    for (int attempt = 0; attempt < 3 && walk_->solve(*part_, patience); ++attempt) {
      if (keep([&](int cell) { return walk_->has_bulb(cell); })) return true;
    }
    return false;
  }

  bool match() { return found_.empty() && refuted_by_matching(position_, *part_, watch_); }

  bool count(int iterations) {
    const int64_t effort = std::min<int64_t>(kMostCountWork, int64_t{iterations} * std::ssize(part_->cells));
    return found_.empty() && refuted_by_counting(position_, *part_, effort, watch_);
  }

  // Notes a solution of the part, and says whether that makes enough.
  template <class HasBulb>
  bool keep(HasBulb has_bulb) {
    Bulbs bulbs;
    bulbs.reserve(part_->lanes.size() / 2);
    std::ranges::copy_if(part_->cells, std::back_inserter(bulbs), has_bulb);
    if (found_.empty() || found_[0] != bulbs) found_.push_back(std::move(bulbs));
    return found_.size() > needs_second();
  }

  bool needs_second() const { return want_second_ && loose_.cells.empty(); }

  // Fills in a decided part. False if it has no solution.
  bool conclude() {
    if (found_.empty()) return false;
    if (found_.size() > 1) loose_ = {part_->cells, found_};
    solved_bulbs_.insert(solved_bulbs_.end(), found_[0].begin(), found_[0].end());
    return true;
  }

  Found outcome() const {
    Cells first = position_.cells();
    std::ranges::replace(first, kOpen, kEmpty);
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
  std::optional<Walk> walk_;
  const bool is_random_, want_second_;
  const Part* part_ = nullptr;
  std::vector<Bulbs> found_;
  Bulbs solved_bulbs_;
  Tried loose_;  // A part with two solutions, once there is one.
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

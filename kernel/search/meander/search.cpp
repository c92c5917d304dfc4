#include "search/meander/search.hpp"

#include <algorithm>

#include "search/meander/bridges.hpp"
#include "search/meander/local_search.hpp"
#include "search/meander/position.hpp"
#include "search/meander/subtours.hpp"

namespace lampline::meander {
namespace {

constexpr size_t kBytesPerCell = 150;
constexpr size_t kMostVariablesToBacktrack = 4000;

// Probing a choice of 7 or 8 would cost a pass over the board each.
bool probe_links(Position& position, Backtracker<Position>& backtracker) {
  std::vector<int> links = position.open_variables();
  std::erase_if(links, [&](size_t variable) { return variable >= 2 * position.cells().size(); });
  return backtracker.probe(links) && position.can_connect();
}

// Where the colours of a chessboard leave a region no slack, the links at its edge are forced. Neither
// probing nor SAT can count that far. False on a contradiction.
bool settle_rigid_links(const Board& board, Position& position, Watch& watch) {
  if (std::ranges::any_of(position.cells(), is_optional_double)) return true;
  Random random(0);
  TwoFactor two_factor(board, position.cells(), random, watch);
  const std::optional<Links> links = two_factor.find();
  return links && std::ranges::all_of(two_factor.rigid(*links), [&](int link) {
           return !position.is_open(link) || position.assume(link, (*links)[link]);
         });
}

bool narrow_links(const Board& board, Position& position, Backtracker<Position>& backtracker, Watch& watch) {
  for (int round = 0; probe_links(position, backtracker); ++round) {
    const size_t mark = position.mark();
    if (round == efforts::meander_rigid_links) return true;
    if (!settle_rigid_links(board, position, watch)) return false;
    if (position.mark() == mark) return true;
  }
  return false;
}

class Search {
 public:
  Search(const Board& board, Position& position, bool want_second, uint64_t seed, Watch& watch)
      : board_(board),
        position_(position),
        watch_(watch),
        random_(seed),
        is_random_(seed != 0),
        wanted_(1 + want_second) {}

  Found run() {
    variables_ = position_.open_variables();
    const bool decided =
        (!is_random_ && backtrack(efforts::meander_glance * (std::ssize(variables_) + 7))) ||
        search_locally(is_small() ? efforts::meander_hasty_local_search
                                  : efforts::meander_full_local_search) ||
        probe() || backtrack(efforts::meander_backtracking) ||
        search_locally(efforts::meander_full_local_search, efforts::meander_joining && !is_small());
    return {std::move(found_), decided ? std::nullopt : std::optional(position_.cells())};
  }

 private:
  bool is_small() const { return variables_.size() <= kMostVariablesToBacktrack; }

  Backtracker<Position>& backtracker() {
    if (!backtracker_) backtracker_.emplace(position_, watch_);
    return *backtracker_;
  }

  // Each engine says whether the board is decided: found_ has as many solutions as are wanted, or all.
  bool backtrack(int64_t effort) {
    const auto on_solution = [&] { return !keep(position_.cells()); };
    return is_small() &&
           backtracker().explore(variables_, effort, nullptr, on_solution) != Ending::kOutOfEffort;
  }

  bool probe() {
    if (!narrow_links(board_, position_, backtracker(), watch_)) return true;
    variables_ = position_.open_variables();
    return false;
  }

  bool search_locally(int patience, bool may_use_oracle = false) {
    if (patience == 0) return false;
    LocalSearch local_search(board_, position_.cells(), random_, watch_);
    for (int attempt = 0; attempt < 3; ++attempt) {
      if (!local_search.start_anywhere()) return true;
      auto solution = local_search.solve(patience);
      if (const auto shaped = !solution && may_use_oracle ? local_search.leftover() : std::nullopt)
        solution = join_subtours(board_, position_.cells(), *shaped, watch_);
      if (!solution) break;
      if (keep(*solution)) return true;
    }
    return false;
  }

  // Notes a solution, and says whether that makes enough.
  bool keep(const Cells& solution) {
    if (found_.empty() || found_[0] != solution) found_.push_back(solution);
    return found_.size() == wanted_;
  }

  const Board& board_;
  Position& position_;
  Watch& watch_;
  Random random_;
  const bool is_random_;
  const size_t wanted_;
  std::optional<Backtracker<Position>> backtracker_;
  std::vector<int> variables_;
  std::vector<Cells> found_;
};

// What `work` makes of the propagated position, or `refuted`.
template <class Outcome, class Work>
Outcome from_start(const Cells& cells, int width, Watch& watch, Outcome refuted, Work work) {
  watch.reserve(kBytesPerCell * cells.size());
  const Board board(cells, width);
  Position position(board, cells, watch);
  if (!position.start()) return refuted;
  return work(board, position);
}

Cells shaped_by(const Board& board, Cells cells, const Links& links) {
  if (links.size() != 2 * cells.size()) throw std::invalid_argument("there must be two links a cell");
  for (int cell = 0; cell < board.size(); ++cell) {
    const bool is_hole = cells[cell] == kHole;
    for (Side side : kSides) {
      const int link = board.link(cell, side), state = link >= 0 ? links[link] : 0;
      cells[cell] &= state ? kTouching[side] : ~kTouching[side];
      if (state > 1 || (is_hole ? state : cells[cell] == kHole))
        throw std::invalid_argument("the links do not fit the tiles");
    }
  }
  return cells;
}

}  // namespace

Found search(const Cells& cells, int width, bool want_second, uint64_t seed, Watch& watch) {
  return from_start(cells, width, watch, Found{}, [&](const Board& board, Position& position) {
    return Search(board, position, want_second, seed, watch).run();
  });
}

std::optional<Cells> narrow(const Cells& cells, int width, Watch& watch) {
  return from_start(cells, width, watch, std::optional<Cells>(), [&](const Board& board, Position& position) {
    Backtracker backtracker(position, watch);
    return narrow_links(board, position, backtracker, watch) ? std::optional(position.cells()) : std::nullopt;
  });
}

Listed list(const Cells& cells, int width, size_t most, int64_t effort, Watch& watch) {
  return from_start(cells, width, watch, Listed{{}, true}, [&](const Board&, Position& position) {
    return list_from(position, most, effort, watch);
  });
}

Judgement judge(const Cells& cells, int width, const Links& links, Watch& watch) {
  return from_start(cells, width, watch, Judgement{{}, {{}}}, [&](const Board& board, Position& position) {
    const Cells shaped = shaped_by(board, position.cells(), links);
    Random random(0);
    if (Subtours(board, shaped).count() == 1) return Judgement{close_loop(board, shaped, random), {}};
    LocalSearch local_search(board, position.cells(), random, watch);
    local_search.start_from(links);
    return Judgement{local_search.solve(efforts::meander_hasty_local_search),
                     subtour_cuts(board, position.cells(), shaped)};
  });
}

}  // namespace lampline::meander

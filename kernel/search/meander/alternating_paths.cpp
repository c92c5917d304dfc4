// Where no cell may choose to be a double, each has just two links: a bipartite matching. A cell with a link
// too few or too many is mended by a shortest alternating path. If there is none, the cells that were reached
// break Hall's condition, which clause learning alone takes exponential time to see.
#include "search/meander/alternating_paths.hpp"

#include <algorithm>

#include "search/trail.hpp"

namespace lampline::meander {
namespace {

constexpr size_t kLeastReach = 64;

}  // namespace

AlternatingPaths::AlternatingPaths(const Board& board, const Formula& formula)
    : board_(board), link_of_(formula.variable_count, -1), came_from_(board.size()), seen_(board.size()) {
  for (int cell = 0; cell < board.size(); ++cell) {
    const Formula::Spelling& spelling = formula.spellings[cell];
    links_.push_back({spelling[kNorth], spelling[kEast], spelling[kSouth], spelling[kWest]});
    for (Side side : {kEast, kSouth}) {
      if (spelling[side] > kFalse) link_of_[variable_of(spelling[side])] = board.link(cell, side);
    }
  }
}

int AlternatingPaths::excess(int cell, const Trail& trail) const {
  int excess = -2;
  for (Literal link : links_[cell]) excess += trail.holds()[link];
  return excess;
}

Guide::Advice AlternatingPaths::advise(const Trail& trail, std::vector<Literal>& literals, Watch& watch) {
  // A source and a sink of the flow. Either may be shut in a small region.
  std::array<int, 2> ends = {-1, -1};
  watch.tick(std::ssize(trail.flips()));
  for (Literal flip : trail.flips()) {
    const int link = link_of_[variable_of(flip)];
    if (link < 0) continue;
    for (int cell : {Board::link_cell(link), board_.link_far_cell(link)}) {
      const int colour = (cell / board_.width + cell % board_.width) % 2, over = excess(cell, trail);
      if (over != 0) ends[colour ^ (over > 0)] = cell;
    }
  }
  for (size_t reach = kLeastReach; std::ranges::max(ends) >= 0; reach *= 4) {
    for (int start : ends) {
      if (start < 0) continue;
      const Advice advice = search(start, reach, trail, literals);
      watch.tick(3 * std::ssize(queue_));
      if (advice != Advice::kNone) return advice;
    }
  }
  return Advice::kNone;
}

Guide::Advice AlternatingPaths::search(int start, size_t reach, const Trail& trail,
                                       std::vector<Literal>& literals) {
  seen_.clear(), seen_.add(start), literals.clear();
  queue_.assign(1, {start, excess(start, trail) > 0});
  for (size_t next = 0; next < queue_.size(); ++next) {
    if (next == reach) return Advice::kNone;
    const auto [cell, drops] = queue_[next];
    for (int turn = random_.below(4), last = turn + 3; turn <= last; ++turn) {
      const Side side = kSides[turn % 4];
      const Literal change = links_[cell][side] ^ drops;
      const int neighbour = board_.beside(cell, side);
      if (!trail.is_open(change) || trail.holds()[change] || !seen_.add(neighbour)) continue;
      came_from_[neighbour] = opposite(side);
      queue_.emplace_back(neighbour, !drops);
      if (excess(neighbour, trail) * (drops ? 1 : -1) > 0)
        return trace(neighbour, start, trail, literals), Advice::kDecide;
    }
  }
  for (const auto& [cell, drops] : queue_) {
    for (Side side : kSides) {
      const Literal change = links_[cell][side] ^ drops;
      if (change > kFalse && trail.is_false(change) && !seen_.has(board_.beside(cell, side)))
        literals.push_back(change);
    }
  }
  return Advice::kConflict;
}

void AlternatingPaths::trace(int cell, int start, const Trail& trail, std::vector<Literal>& literals) const {
  for (; cell != start; cell = board_.beside(cell, came_from_[cell])) {
    const Literal link = links_[cell][came_from_[cell]];
    literals.push_back(link ^ trail.holds()[link]);
  }
}

}  // namespace lampline::meander

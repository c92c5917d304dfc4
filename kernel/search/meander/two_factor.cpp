#include "search/meander/two_factor.hpp"

#include <algorithm>

namespace lampline::meander {
namespace {

constexpr int8_t kUnseen = -1;
constexpr int kNone = -1;
constexpr size_t kRerouteReach = 4000;

}  // namespace

TwoFactor::TwoFactor(const Board& board, const Cells& cells, Random& random, Watch& watch)
    : board_(board), cells_(cells), random_(random), watch_(watch), came_from_(cells.size(), kUnseen) {}

std::optional<Links> TwoFactor::find() {
  Links links(2 * cells_.size());
  std::vector<int8_t> wanted(cells_.size());
  std::ranges::transform(cells_, wanted.begin(), [](uint8_t tiles) {
    return tiles == kHole ? 0 : tiles & kDoubles ? 4 : 2;
  });
  const auto add = [&](int link) {
    links[link] = 1, --wanted[Board::link_cell(link)], --wanted[board_.link_far_cell(link)];
  };
  std::vector<int> open;
  for (int link = 0; link < 2 * board_.size(); ++link) {
    const uint8_t tiles = cells_[Board::link_cell(link)];
    if (is_open_side(tiles, Board::link_side(link))) {
      open.push_back(link);
    } else if (tiles & kTouching[Board::link_side(link)]) {
      add(link);
    }
  }
  random_.shuffle(open);
  for (int link : open) {
    if (wanted[Board::link_cell(link)] > 0 && wanted[board_.link_far_cell(link)] > 0) add(link);
  }
  // Near partners go first, or the last cells would have to reach across the whole board.
  for (size_t reach = 16; std::ranges::max(wanted) > 0; reach *= 4) {
    for (int cell = 0; cell < board_.size(); ++cell) {
      while (wanted[cell] > 0) {
        const int partner = flip_path(links, cell, 0, reach, [&](int other) { return wanted[other] > 0; });
        if (partner == kNone && reach >= cells_.size()) return std::nullopt;
        if (partner == kNone) break;
        --wanted[cell], --wanted[partner];
      }
    }
  }
  return links;
}

void TwoFactor::reroute(Links& links, int link) {
  const auto is_far_end = [&](int cell) { return cell == board_.link_far_cell(link); };
  if (!links[link] && flip_path(links, Board::link_cell(link), 1, kRerouteReach, is_far_end) != kNone)
    links[link] = 1;
}

// A link that is on leads from dark to light, and one that is off leads back. The cycles are then within the
// strong components (Dulmage and Mendelsohn), which Kosaraju's two passes find.
std::vector<int> TwoFactor::rigid(const Links& links) const {
  std::vector<int> root_of(cells_.size(), kNone), order, finished, rigid;
  for (int cell = 0; cell < board_.size(); ++cell) explore(links, cell, true, root_of, order);
  std::ranges::fill(root_of, kNone), std::ranges::reverse(order);
  for (int cell : order) explore(links, cell, false, root_of, finished);
  for (int link = 0; link < 2 * board_.size(); ++link) {
    const int cell = Board::link_cell(link);
    if (is_open_side(cells_[cell], Board::link_side(link)) &&
        root_of[cell] != root_of[board_.link_far_cell(link)])
      rigid.push_back(link);
  }
  return rigid;
}

// Depth first, through the cells that have no root yet.
void TwoFactor::explore(const Links& links, int start, bool is_forward, std::vector<int>& root_of,
                        std::vector<int>& finished) const {
  if (root_of[start] != kNone) return;
  root_of[start] = start;
  for (std::vector path = {start}; !path.empty(); watch_.tick()) {
    const int cell = path.back(), state = board_.is_dark(cell) == is_forward;
    const auto way_on = std::ranges::find_if(kSides, [&](Side side) {
      return is_open_side(cells_[cell], side) && links[board_.link(cell, side)] == state &&
             root_of[board_.beside(cell, side)] == kNone;
    });
    if (way_on == kSides.end()) {
      finished.push_back(cell), path.pop_back();
    } else {
      root_of[path.emplace_back(board_.beside(cell, *way_on))] = start;
    }
  }
}

// Flips a shortest path of links, in turns of state, whose first and last have `first_state`. Gives its end.
template <class IsGoal>
int TwoFactor::flip_path(Links& links, int start, int first_state, size_t reach, IsGoal is_goal) {
  int end = kNone;
  queue_.assign(1, {start, first_state});
  came_from_[start] = kNorth;
  for (size_t next = 0; next < std::min(queue_.size(), reach) && end == kNone; ++next) {
    const auto [cell, state] = queue_[next];
    watch_.tick(2);
    for (int turn = random_.below(4), last = turn + 3; turn <= last; ++turn) {
      const Side side = kSides[turn % 4];
      if (!is_open_side(cells_[cell], side) || links[board_.link(cell, side)] != state) continue;
      const int neighbour = board_.beside(cell, side);
      if (came_from_[neighbour] != kUnseen) continue;
      came_from_[neighbour] = opposite(side);
      queue_.push_back({neighbour, 1 - state});
      if (state == first_state && is_goal(neighbour)) end = neighbour;
    }
  }
  for (int cell = end; cell != kNone && cell != start;) {
    const Side back = static_cast<Side>(came_from_[cell]);
    links[board_.link(cell, back)] ^= 1;
    cell = board_.beside(cell, back);
  }
  for (auto [cell, state] : queue_) came_from_[cell] = kUnseen;
  return end;
}

}  // namespace lampline::meander

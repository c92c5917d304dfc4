#include "meander/two_factor.hpp"

#include <algorithm>

namespace lampline::meander {
namespace {

class Matching {
 public:
  Matching(const Board& board, const Cells& cells, Watch& watch)
      : board_(board),
        cells_(cells),
        watch_(watch),
        links_(2 * cells.size()),
        wanted_(cells.size()),
        came_from_(cells.size(), kUnseen) {
    for (int cell = 0; cell < board.size(); ++cell) wanted_[cell] = cells[cell] == kHole ? 0 : 2;
  }

  std::optional<Links> complete(Random& random) {
    std::vector<int> open;
    for (int link = 0; link < 2 * board_.size(); ++link) {
      const uint8_t tiles = cells_[Board::link_cell(link)];
      const Side side = Board::link_side(link);
      if (is_open_side(tiles, side))
        open.push_back(link);
      else if (tiles & kTouching[side])
        add(link);
    }
    random.shuffle(open);
    for (int link : open) {
      if (wanted_[Board::link_cell(link)] > 0 && wanted_[board_.link_far_cell(link)] > 0) add(link);
    }
    // Near partners go first, or the last cells would have to reach across the whole board.
    for (size_t reach = 16;; reach *= 4) {
      for (int cell = 0; cell < board_.size(); ++cell) {
        while (wanted_[cell] > 0 && augment(cell, reach)) {
        }
        if (wanted_[cell] > 0 && reach >= cells_.size()) return std::nullopt;
      }
      if (std::ranges::max(wanted_) == 0) return links_;
    }
  }

 private:
  static constexpr int8_t kUnseen = -1;

  void add(int link) {
    links_[link] = 1, --wanted_[Board::link_cell(link)], --wanted_[board_.link_far_cell(link)];
  }

  // Looks among the nearest cells for a path of links, off and on by turns, to another that wants one.
  bool augment(int start, size_t reach) {
    const int end = find_partner(start, reach);
    for (int cell = end; cell >= 0 && cell != start;) {
      const Side back = static_cast<Side>(came_from_[cell]);
      links_[board_.link(cell, back)] ^= 1;
      cell = board_.beside(cell, back);
    }
    if (end >= 0) --wanted_[start], --wanted_[end];
    for (auto [cell, leaves_by] : queue_) came_from_[cell] = kUnseen;
    return end >= 0;
  }

  int find_partner(int start, size_t reach) {
    queue_.assign(1, {start, 0});
    came_from_[start] = kNorth;
    for (size_t next = 0; next < std::min(queue_.size(), reach); ++next) {
      const auto [cell, leaves_by] = queue_[next];
      watch_.tick(2);
      for (Side side : kSides) {
        if (!is_open_side(cells_[cell], side) || links_[board_.link(cell, side)] != leaves_by) continue;
        const int neighbour = board_.beside(cell, side);
        if (came_from_[neighbour] != kUnseen) continue;
        came_from_[neighbour] = opposite(side);
        queue_.push_back({neighbour, 1 - leaves_by});
        if (leaves_by == 0 && wanted_[neighbour] > 0) return neighbour;
      }
    }
    return -1;
  }

  const Board& board_;
  const Cells& cells_;
  Watch& watch_;
  Links links_;
  std::vector<int8_t> wanted_, came_from_;
  std::vector<std::pair<int, int>> queue_;  // A cell, and the state of the link by which the path must go on.
};

}  // namespace

std::optional<Links> two_factor(const Board& board, const Cells& cells, Random& random, Watch& watch) {
  return Matching(board, cells, watch).complete(random);
}

}  // namespace lampline::meander

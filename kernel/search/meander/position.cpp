#include "search/meander/position.hpp"

#include <algorithm>
#include <utility>

#include "model/meander.hpp"
#include "search/meander/subtours.hpp"

namespace lampline::meander {
namespace {

constexpr uint8_t kOutsideOnly = 1, kInsideOnly = 2, kEither = 3;
// Links come first: once they connect, some choice of 7s and 8s always makes one loop.
constexpr int kLast = -(1 << 28);

// For the low and the high byte of a set of patterns, the tiles that fit.
constexpr auto kTilesOfPatterns = [] {
  std::array<std::array<uint8_t, 256>, 2> tiles{};
  for (int patterns = 0; patterns < 256; ++patterns) {
    for (int pattern = 0; pattern < 16; ++pattern) {
      if (patterns >> pattern % 8 & 1) tiles[pattern / 8][patterns] |= kTilesOfPattern[pattern];
    }
  }
  return tiles;
}();

}  // namespace

Position::Position(const Board& board, const Cells& cells, Watch& watch)
    : board_(board),
      watch_(watch),
      cells_(cells),
      colours_(corner_count(board), kOutsideOnly),
      is_awake_(cells.size()),
      is_shaped_(cells.size()),
      parent_(2 * cells.size(), -1),
      ends_(2 * cells.size(), 2),
      unshaped_count_(cells.size() - std::ranges::count(cells, kHole)) {
  for (int row = 1; row < board.height; ++row) {
    std::fill_n(colours_.begin() + row * board.width + 1, board.width - 1, kEither);
  }
}

bool Position::start() {
  if (unshaped_count_ == 0) return false;
  for (int cell = 0; cell < board_.size(); ++cell) {
    wake(cell);
    if (!propagate()) return false;
    watch_.tick(trail_.size() + 1);
    trail_.clear();
  }
  return can_connect();
}

bool Position::assume(int variable, bool value) {
  const int choice = variable - 2 * board_.size();
  if (choice >= 0) {
    // The pieces may have taken this cell for a crossroads, and cannot be parted again.
    has_late_choice_ = true;
    return restrict(choice, value ? kSeven : ~kSeven) && propagate() && can_connect();
  }
  const uint8_t touching = kTouching[Board::link_side(variable)];
  return restrict(Board::link_cell(variable), value ? touching : ~touching) && propagate();
}

void Position::undo(size_t mark) {
  for (int cell : awake_) is_awake_[cell] = false;
  awake_.clear();
  for (; trail_.size() > mark; trail_.pop_back()) {
    const auto [kind, at, old] = trail_.back();
    switch (kind) {
      case Change::kTiles:
        cells_[at] = old;
        break;
      case Change::kColour:
        colours_[at] = kEither;
        break;
      case Change::kEnds:
        ends_[at] = old;
        break;
      case Change::kParent:
        parent_[at] = old;
        break;
      case Change::kShaped:
        is_shaped_[at] = false, ++unshaped_count_;
        break;
    }
  }
}

bool Position::is_open(int variable) const {
  const int choice = variable - 2 * board_.size();
  if (choice >= 0) return (cells_[choice] & kDoubles) == kDoubles;
  return is_open_side(cells_[Board::link_cell(variable)], Board::link_side(variable));
}

std::vector<int> Position::open_variables() const {
  std::vector<int> open;
  for (int link = 0; link < 2 * board_.size(); ++link) {
    if (is_open(link)) open.push_back(link);
  }
  for (int cell = 0; cell < board_.size(); ++cell) {
    if (is_open(2 * board_.size() + cell)) open.push_back(2 * board_.size() + cell);
  }
  return open;
}

int Position::promise(int variable) const {
  if (variable >= 2 * board_.size()) return kLast;
  return 16 - std::popcount(cells_[Board::link_cell(variable)]) -
         std::popcount(cells_[board_.link_far_cell(variable)]);
}

inline bool Position::restrict(int cell, uint8_t tiles) {
  if ((cells_[cell] & ~tiles) == 0) return true;
  trail_.push_back({Change::kTiles, cell, cells_[cell]});
  wake(cell);
  return (cells_[cell] &= tiles) != 0;
}

inline void Position::colour(int corner, uint8_t colours) {
  trail_.push_back({Change::kColour, corner, 0});
  colours_[corner] = colours;
  for (int back : {0, 1, board_.width, board_.width + 1}) wake(corner - back);
}

inline void Position::wake(int cell) {
  if (!std::exchange(is_awake_[cell], true)) awake_.push_back(cell);
}

bool Position::propagate() {
  for (size_t next = 0; next < awake_.size(); ++next) {
    if (!revise(awake_[next])) return false;
    is_awake_[awake_[next]] = false;
  }
  awake_.clear();
  return true;
}

inline bool Position::revise(int cell) {
  const auto corners = corners_of(board_, cell);
  unsigned patterns = kPatternsOfTiles[cells_[cell]];
  for (int at = 0; at < 4; ++at) {
    const uint8_t colours = colours_[corners[at]];
    patterns &= (colours & kInsideOnly ? kInside[at] : 0) | (colours & kOutsideOnly ? ~kInside[at] : 0);
  }
  if (patterns == 0) return false;
  restrict(cell, kTilesOfPatterns[0][patterns & 0xff] | kTilesOfPatterns[1][patterns >> 8]);
  const uint8_t tiles = cells_[cell];
  for (Side side : kSides) {
    const uint8_t colours =
        (patterns & kInside[side] ? kInsideOnly : 0) | (patterns & ~kInside[side] ? kOutsideOnly : 0);
    if (colours != colours_[corners[side]]) colour(corners[side], colours);
  }
  for (Side side : kSides) {
    // Two coloured corners tell the neighbour as much, and that covers the rim.
    if (colours_[corners[side]] != kEither || is_open_side(tiles, side)) continue;
    const uint8_t facing = kTouching[opposite(side)];
    const int neighbour = board_.beside(cell, side);
    const bool is_joined = tiles & kTouching[side];
    if (is_joined && cells_[neighbour] == kHole) return false;
    if (!restrict(neighbour, is_joined ? facing : ~facing)) return false;
  }
  return is_shaped_[cell] || tiles == kHole || !is_shaped(tiles) || lay_path(cell);
}

bool Position::lay_path(int cell) {
  trail_.push_back({Change::kShaped, cell, 0});
  is_shaped_[cell] = true, --unshaped_count_;
  const uint8_t tiles = cells_[cell];
  const auto link = [&](int side) { return board_.link(cell, static_cast<Side>(side)); };
  if (tiles == kDoubles) {
    join(link(kNorth), link(kEast), 0), join(link(kSouth), link(kWest), 0);
    return join(link(kNorth), link(kSouth), 4) || unshaped_count_ == 0;
  }
  int arcs_left = tiles & kDoubles ? 2 : 1;
  for (Side side : kSides) {
    const int exit = exit_of(tiles, side);
    if (exit <= side) continue;
    --arcs_left;
    if (!join(link(side), link(exit), 2)) return arcs_left == 0 && unshaped_count_ == 0;
  }
  return true;
}

// Whether the joined piece still has an end.
bool Position::join(int link, int other_link, int ends_used) {
  int root = piece_of(link), other = piece_of(other_link);
  if (parent_[other] < parent_[root]) std::swap(root, other);
  trail_.push_back({Change::kEnds, root, ends_[root]});
  if (root != other) {
    trail_.push_back({Change::kParent, root, parent_[root]});
    trail_.push_back({Change::kParent, other, parent_[other]});
    parent_[root] += std::exchange(parent_[other], root);
    ends_[root] += ends_[other];
  }
  return (ends_[root] -= ends_used) > 0;
}

inline int Position::piece_of(int link) const {
  while (parent_[link] >= 0) link = parent_[link];
  return link;
}

bool Position::can_connect() const {
  watch_.tick(board_.size());
  return Subtours(board_, cells_).count() == 1;
}

}  // namespace lampline::meander

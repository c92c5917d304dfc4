#include "search/lightup/components.hpp"

#include <algorithm>
#include <utility>

namespace lampline::lightup {
namespace {

class Splitter {
 public:
  explicit Splitter(const Position& position)
      : position_(position),
        board_(position.board()),
        lane_seen_(board_.lanes.size()),
        clue_seen_(board_.clues.size()) {}

  bool has_seen(int cell) const { return lane_seen_[board_.spots[cell].lanes[0]]; }

  Part part_of(int start) {
    part_.cells.clear(), part_.lanes.clear(), part_.clues.clear();
    add_lane(board_.spots[start].lanes[0]);
    for (size_t next = 0; next < part_.lanes.size(); ++next) {
      const int lane = part_.lanes[next];
      for (int cell : board_.lanes[lane]) visit(cell, lane);
    }
    return part_;
  }

 private:
  // A dark cell ties its two lanes together even where it can hold no bulb itself.
  void visit(int cell, int lane) {
    const int crossing = board_.across(cell, lane);
    if (position_.open_in_lane(crossing) > 0) add_lane(crossing);
    if (lane > crossing || !position_.is_open(cell)) return;
    part_.cells.push_back(cell);
    for (int clue : board_.spots[cell].clues) add_clue(clue);
  }

  void add_lane(int lane) {
    if (!std::exchange(lane_seen_[lane], true)) part_.lanes.push_back(lane);
  }

  void add_clue(int clue) {
    if (std::exchange(clue_seen_[clue], true)) return;
    part_.clues.push_back(clue);
    for (int cell : board_.clues[clue].whites) {
      if (position_.is_open(cell)) add_lane(board_.spots[cell].lanes[0]);
    }
  }

  const Position& position_;
  const Board& board_;
  std::vector<uint8_t> lane_seen_, clue_seen_;
  Part part_;
};

}  // namespace

std::vector<Part> split(const Position& position, std::span<const int> cells) {
  Splitter splitter(position);
  std::vector<Part> parts;
  for (int cell : cells) {
    if (position.is_open(cell) && !splitter.has_seen(cell)) parts.push_back(splitter.part_of(cell));
  }
  std::ranges::sort(parts, {}, [](const Part& part) { return std::pair(part.cells.size(), part.cells[0]); });
  return parts;
}

}  // namespace lampline::lightup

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

  Component component_of(int start) {
    component_.cells.clear(), component_.lanes.clear(), component_.clues.clear();
    add_lane(board_.spots[start].lanes[0]);
    for (size_t next = 0; next < component_.lanes.size(); ++next) {
      const int lane = component_.lanes[next];
      for (int cell : board_.lanes[lane]) visit(cell, lane);
    }
    return component_;
  }

 private:
  // A dark cell ties its two lanes together even where it can hold no bulb itself.
  void visit(int cell, int lane) {
    const int crossing = board_.across(cell, lane);
    if (position_.open_in_lane(crossing) > 0) add_lane(crossing);
    if (lane > crossing || !position_.is_open(cell)) return;
    component_.cells.push_back(cell);
    for (int clue : board_.spots[cell].clues) add_clue(clue);
  }

  void add_lane(int lane) {
    if (!std::exchange(lane_seen_[lane], true)) component_.lanes.push_back(lane);
  }

  void add_clue(int clue) {
    if (std::exchange(clue_seen_[clue], true)) return;
    component_.clues.push_back(clue);
    for (int cell : board_.clues[clue].whites) {
      if (position_.is_open(cell)) add_lane(board_.spots[cell].lanes[0]);
    }
  }

  const Position& position_;
  const Board& board_;
  std::vector<uint8_t> lane_seen_, clue_seen_;
  Component component_;
};

}  // namespace

std::vector<Component> split(const Position& position, std::span<const int> cells) {
  Splitter splitter(position);
  std::vector<Component> components;
  for (int cell : cells) {
    if (position.is_open(cell) && !splitter.has_seen(cell)) components.push_back(splitter.component_of(cell));
  }
  std::ranges::sort(components, {}, [](const Component& component) {
    return std::pair(component.cells.size(), component.cells[0]);
  });
  return components;
}

}  // namespace lampline::lightup

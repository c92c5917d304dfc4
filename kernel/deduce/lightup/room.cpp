// A lane must hold a bulb if its dark cells cannot all be lit from the side.
//
//     ++.    Without a bulb in row 1, each of the three columns needs its own.
//     ...    They have only two rows to stand in,
//     ...    so r1c3 holds a bulb.
//
// Parts: the lane's dark cells as needs, then the spots of each lane in which their bulbs could stand.
#include "deduce/lightup/patterns.hpp"

namespace lampline::deduce {
namespace {

constexpr Technique kRoomCounting{"room-counting", kHard};

std::vector<Part> parts_of(const LightUpReasoner& reasoner, int lane, const std::vector<int>& darks,
                           const std::vector<int>& floors) {
  std::vector<Part> parts(darks.size() + floors.size(), {kByLight, -1, {}});
  for (size_t at = 0; at < darks.size(); ++at) {
    parts[at] = {darks[at], 1, {}};
    const int crossing = reasoner.board().across(darks[at], lane);
    for (int spot : reasoner.board().lanes[crossing]) {
      if (spot == darks[at] || !reasoner.is_open(spot)) continue;
      const auto floor = std::ranges::find(floors, reasoner.board().across(spot, crossing));
      parts[at].cells.push_back(spot);
      parts[darks.size() + (floor - floors.begin())].cells.push_back(spot);
    }
  }
  return parts;
}

std::optional<Step> crowded(const LightUpReasoner& reasoner, int lane) {
  const lightup::Board& board = reasoner.board();
  std::vector<int> darks, floors;
  int last_spot = -1;
  for (int cell : board.lanes[lane]) {
    if (reasoner.is_open(cell)) last_spot = cell;
    if (reasoner.is_dark(cell)) darks.push_back(cell);
  }
  for (int dark : darks) {
    const int crossing = board.across(dark, lane);
    for (int spot : board.lanes[crossing]) {
      reasoner.effort().spend(1 + floors.size() / 8);
      const int floor = board.across(spot, crossing);
      if (spot == dark || !reasoner.is_open(spot) || std::ranges::count(floors, floor) > 0) continue;
      floors.push_back(floor);
      if (floors.size() == darks.size()) return std::nullopt;
    }
  }
  Step step{&kRoomCounting, last_spot, {literal_of(last_spot, true)}};
  step.parts = parts_of(reasoner, lane, darks, floors);
  step.size = static_cast<int>(darks.size() + floors.size());
  return step;
}

}  // namespace

std::optional<Step> room_counting(const LightUpReasoner& reasoner, int cell) {
  if (!reasoner.is_dark(cell)) return std::nullopt;
  for (int lane : reasoner.lanes_of(cell)) {
    if (reasoner.open_in_lane(lane) != 1 || reasoner.board().lanes[lane].length < 2) continue;
    if (auto step = crowded(reasoner, lane)) return step;
  }
  return std::nullopt;
}

}  // namespace lampline::deduce

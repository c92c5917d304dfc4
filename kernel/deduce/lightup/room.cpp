// A lane must hold a bulb if its dark cells cannot all be lit from the side.
//
//     ++.    Without a bulb in row 1, each of the three columns needs its own.
//     ...    They have only two rows to stand in,
//     ...    so r1c3 holds a bulb.
//
// Parts: the lane's dark cells, then one cell of each lane in which their bulbs could stand.
#include "deduce/lightup/patterns.hpp"

namespace lampline::teaching {
namespace {

constexpr Technique kRoomCounting{"room-counting", kHard};

std::optional<Step> crowded(const LightUpSheet& sheet, int lane) {
  const lightup::Board& board = sheet.board();
  std::vector<int> darks, floors, examples;
  int last_spot = -1;
  for (int cell : board.lanes[lane]) {
    if (sheet.is_open(cell)) last_spot = cell;
    if (sheet.is_dark(cell)) darks.push_back(cell);
  }
  for (int dark : darks) {
    const int crossing = board.across(dark, lane);
    for (int spot : board.lanes[crossing]) {
      sheet.effort().spend(1 + floors.size() / 8);
      const int floor = board.across(spot, crossing);
      if (spot == dark || !sheet.is_open(spot) || std::ranges::count(floors, floor) > 0) continue;
      floors.push_back(floor), examples.push_back(spot);
      if (floors.size() == darks.size()) return std::nullopt;
    }
  }
  Step step{&kRoomCounting, last_spot, {literal_of(last_spot, true)}};
  step.parts = {{last_spot, 0, darks}, {last_spot, 0, examples}};
  step.size = static_cast<int>(darks.size() + floors.size());
  return step;
}

}  // namespace

std::optional<Step> room_counting(const LightUpSheet& sheet, int cell) {
  if (!sheet.is_dark(cell)) return std::nullopt;
  for (int lane : sheet.lanes_of(cell)) {
    if (sheet.open_in_lane(lane) != 1 || sheet.board().lanes[lane].length < 2) continue;
    if (auto step = crowded(sheet, lane)) return step;
  }
  return std::nullopt;
}

}  // namespace lampline::teaching

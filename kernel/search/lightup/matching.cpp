// Refutes a component whose lanes cannot all have the bulbs that they need.
//
// A lane needs a bulb if one of its cells can get light from nowhere else. Each such bulb takes a crossing
// lane of its own, so n rows that share n - 1 columns have no solution (Hall's theorem). Search and SAT take
// exponential time to see that, and alternating paths about one pass over the board.
#include <algorithm>
#include <unordered_map>

#include "search/lightup/components.hpp"

namespace lampline::lightup {
namespace {

class Matching {
 public:
  Matching(const Position& position, Watch& watch)
      : position_(position), board_(position.board()), watch_(watch) {}

  bool needs_bulb(int lane) const {
    for (int cell : board_.lanes[lane]) {
      const int crossing = board_.across(cell, lane);
      if (!position_.has_bulb(crossing) && position_.open_in_lane(crossing) == 0) return true;
    }
    return false;
  }

  // Finds the lane a crossing of its own, moving others aside. False if there is no way.
  bool add(int lane) {
    std::vector<Claim> claims = {{lane, kNone, kNone}};
    for (int next = 0; next < std::ssize(claims); ++next) {
      const int claimant = claims[next].lane;
      watch_.tick(board_.lanes[claimant].length);
      for (int cell : board_.lanes[claimant]) {
        if (!position_.is_open(cell)) continue;
        const int crossing = board_.across(cell, claimant);
        Seat& seat = seats_[crossing];
        if (seat.last_wanted_for == lane) continue;
        seat.last_wanted_for = lane;
        if (seat.holder == kNone) return shift(claims, next, crossing), true;
        claims.push_back({seat.holder, crossing, next});
      }
    }
    return false;
  }

 private:
  static constexpr int kNone = -1;

  // A lane in search of a crossing, the one that it would give up, and the claim that would then take that.
  struct Claim {
    int lane, gives_up, heir;
  };

  struct Seat {
    int holder = kNone, last_wanted_for = kNone;
  };

  void shift(const std::vector<Claim>& claims, int at, int crossing) {
    for (; at != kNone; crossing = claims[at].gives_up, at = claims[at].heir)
      seats_[crossing].holder = claims[at].lane;
  }

  const Position& position_;
  const Board& board_;
  Watch& watch_;
  std::unordered_map<int, Seat> seats_;  // By crossing lane.
};

}  // namespace

bool refuted_by_matching(const Position& position, const Component& component, Watch& watch) {
  Matching matching(position, watch);
  return std::ranges::any_of(component.lanes,
                             [&](int lane) { return matching.needs_bulb(lane) && !matching.add(lane); });
}

}  // namespace lampline::lightup

#include "generate/simple_loop.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>
#include <functional>
#include <numeric>

#include "common/random.hpp"
#include "deduce/meander/reasoner.hpp"
#include "generate/efforts.hpp"

namespace lampline::generate {
namespace {

using namespace meander;

// Costs. A move that costs `kTemperature` more is half as likely to stay.
constexpr int kStuckCell = 10, kStrayHole = 20, kTouchingHoles = 25, kTooEasy = 40, kEdit = 25;
constexpr int kTemperature = 12;
// A cost for each hole at which a board looks good enough: about one hole in six touches another.
constexpr int kGoodLook = 4;

// A loop without doubles, held as the colours of the corners.
class Loop {
 public:
  Loop(const Cells& tiles, int width) : board_(tiles, width), inside_(corner_count(board_)), tiles_(tiles) {
    for (int cell = 0; cell < board_.size(); ++cell) {
      const auto corners = corners_of(board_, cell);
      if (is_on_rim(board_, corners[2])) continue;
      inside_[corners[2]] = inside_[corners[3]] != ((tiles[cell] & kTouching[kSouth]) != 0);
    }
    bool fits = true;
    for (int cell = 0; cell < board_.size(); ++cell) fits &= tiles[cell] == tile_at(cell);
    if (!fits || !is_one_loop())
      throw std::invalid_argument("the tiles do not make one loop without doubles");
  }

  const Cells& tiles() const { return tiles_; }
  const Board& board() const { return board_; }

  // Flips a few corners near a cell, if that leaves one loop.
  bool vary(int cell, Random& random) {
    flipped_.clear();
    int corner = corners_of(board_, cell)[random.below(4)];
    for (int left = 1 + random.below(4); left > 0 && !is_on_rim(board_, corner); --left) {
      flip(corner);
      flipped_.push_back(corner);
      const int step = random.below(9);
      corner += (step / 3 - 1) * board_.width + step % 3 - 1;
    }
    const auto is_plain = [&](int flipped) {
      return std::ranges::none_of(cells_at(flipped), [&](int near) { return tiles_[near] & kDoubles; });
    };
    if (!flipped_.empty() && std::ranges::all_of(flipped_, is_plain) && is_one_loop()) return true;
    undo();
    return false;
  }

  void undo() {
    for (int corner : flipped_) flip(corner);
  }

 private:
  std::array<int, 4> cells_at(int corner) const {
    return {corner, corner - 1, corner - board_.width, corner - board_.width - 1};
  }

  uint8_t tile_at(int cell) const {
    int pattern = 0;
    for (int at = 0; int corner : corners_of(board_, cell)) pattern |= inside_[corner] << at++;
    return kTilesOfPattern[pattern];
  }

  void flip(int corner) {
    inside_[corner] ^= 1;
    for (int cell : cells_at(corner)) tiles_[cell] = tile_at(cell);
  }

  bool is_one_loop() const {
    const auto first = std::ranges::find_if(tiles_, [](uint8_t tile) { return tile != kHole; });
    if (first == tiles_.end() || *first & kDoubles) return false;
    const int start = static_cast<int>(first - tiles_.begin());
    int length = 1;
    Side heading = kEast;
    for (int cell = start + 1; cell != start; cell = board_.beside(cell, heading), ++length) {
      if (tiles_[cell] & kDoubles) return false;
      heading = static_cast<Side>(exit_of(tiles_[cell], opposite(heading)));
    }
    return length + std::ranges::count(tiles_, kHole) == board_.size();
  }

  Board board_;
  std::vector<uint8_t> inside_;
  Cells tiles_;
  std::vector<int> flipped_;
};

Cells holes_of(Cells tiles) {
  for (uint8_t& tile : tiles) tile = tile == kHole ? kHole : 0xFF ^ kDoubles;
  return tiles;
}

// The cells at which the techniques of a level get stuck.
std::vector<int> stuck_cells(const Loop& loop, Level level, Effort& effort) {
  MeanderReasoner reasoner(loop.tiles(), loop.board().width, false, effort);
  effort.spend(8 * loop.board().size());  // For setting the reasoner up.
  if (level > kEasy) reasoner.hurry();
  std::vector<int> stuck;
  if (ClueMinimizer(reasoner, loop.tiles(), level).advance()) return stuck;
  for (int cell = 0; cell < loop.board().size(); ++cell) {
    if (reasoner.undecided(cell) != 0) stuck.push_back(cell);
  }
  return stuck;
}

// Simulated annealing at a fixed temperature. `cost_of` gives the cost of a board's holes. `judge` hears of
// each board that the level solves, with that cost; it gives a further cost, or -1 to end the search. It may
// also lower `most_effort`.
template <class Cost, class Judge>
void anneal(Loop& loop, Level level, Random& random, const int64_t& most_effort, Effort& effort, Cost cost_of,
            Judge judge) {
  const int size = loop.board().size();
  std::vector<int> stuck;
  Cells holes;
  int cost = INT_MAX / 2, least = cost;  // The first round judges the board as it is.
  for (int idle = 0;
       idle < kAnnealingPatiencePerCell * size + kLeastAnnealingPatience && effort.spent() < most_effort;) {
    effort.spend(8 + size / 16);
    const bool aims = !stuck.empty() && random.below(4) > 0;
    const int cell = aims ? random.pick(stuck) : random.below(size);
    if (!holes.empty() && !loop.vary(cell, random)) {
      idle += random.below(16) == 0;
      continue;
    }
    ++idle;
    Cells new_holes = holes_of(loop.tiles());
    if (new_holes == holes) continue;
    const int halvings = std::countr_zero(random.next());
    const int most = cost + kTemperature * halvings + random.below(kTemperature);
    int new_cost = cost_of(new_holes);
    std::vector<int> new_stuck;
    if (new_cost <= most) {
      new_stuck = stuck_cells(loop, level, effort);
      const int more = new_stuck.empty() ? judge(new_cost) : kStuckCell * static_cast<int>(new_stuck.size());
      if (more < 0) return;
      new_cost += more;
    }
    if (new_cost > most) {
      loop.undo();
      continue;
    }
    cost = new_cost;
    stuck = std::move(new_stuck);
    holes = std::move(new_holes);
    if (cost < least) {
      least = cost;
      idle = 0;
    }
  }
}

int touching_holes(const Cells& holes, int width) {
  int pairs = 0;
  for (int cell = 0; cell < std::ssize(holes); ++cell) {
    if (holes[cell] != kHole) continue;
    pairs += (cell % width > 0 && holes[cell - 1] == kHole) + (cell >= width && holes[cell - width] == kHole);
  }
  return pairs;
}

}  // namespace

Draft generate_simple_loop(const Cells& start, int width, Level level, uint64_t seed, int64_t most_effort,
                           Effort& effort) {
  Loop loop(start, width);
  Random random(seed);
  const int size = loop.board().size();
  const int usual = size / 6;
  const int most_holes = 3 * size / 10;
  const auto count = [](const Cells& cells) { return static_cast<int>(std::ranges::count(cells, kHole)); };
  const auto ugliness = [&](const Cells& holes) {
    return kStrayHole * std::abs(count(holes) - usual) + kTouchingHoles * touching_holes(holes, width);
  };
  Draft best;
  int least = INT_MAX;
  const auto judge = [&](int cost) {
    if (cost >= least || count(loop.tiles()) > most_holes) return 0;
    MeanderReasoner fair(loop.tiles(), width, false, effort);
    Draft draft = graded({holes_of(loop.tiles()), loop.tiles()}, fair, level);
    if (draft.cells.empty() || draft.level < level) return kTooEasy;
    best = std::move(draft);
    least = cost;
    return cost <= kStrayHole + kGoodLook * usual ? -1 : 0;
  };
  anneal(loop, level, random, most_effort, effort, ugliness, judge);
  return best;
}

Draft mend_simple_loop(const Cells& cells, const Cells& start, int width, uint64_t seed, int64_t most_effort,
                       Effort& effort) {
  Loop loop(start, width);
  if (cells.size() != start.size()) throw std::invalid_argument("the boards differ in size");
  Random random(seed);
  const auto edits = [&](const Cells& holes) {
    const auto differ = [](uint8_t one, uint8_t other) { return (one == kHole) != (other == kHole); };
    return kEdit * std::inner_product(holes.begin(), holes.end(), cells.begin(), 0, std::plus(), differ);
  };
  Draft best;
  int least = INT_MAX;
  const auto judge = [&](int cost) {
    if (cost < least) {
      best = {holes_of(loop.tiles()), loop.tiles()};
      least = cost;
    }
    most_effort = std::min(most_effort, effort.spent() + kPolishingEffort);
    return cost <= 2 * kEdit ? -1 : 0;
  };
  anneal(loop, kExpert, random, most_effort, effort, edits, judge);
  return best;
}

}  // namespace lampline::generate

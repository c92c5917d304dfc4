#include "generate/planting.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "deduce/lightup/reasoner.hpp"
#include "generate/efforts.hpp"
#include "search/lightup/search.hpp"

namespace lampline::generate {
namespace {

using namespace lightup;

// A round shakes about one place for this many cells that are stuck.
constexpr int kStuckPerShake = 40;

// Charges the solver's work to the generator.
class ChargingWatch final : public Watch {
 public:
  explicit ChargingWatch(Effort& effort) : effort_(effort) {}
  void check() override { effort_.spend(work() - std::exchange(charged_, work())); }
  void reserve(size_t bytes) override { effort_.reserve(bytes); }

 private:
  Effort& effort_;
  int64_t charged_ = 0;
};

// Places bulbs one by one, each on a cell that is still dark.
class Lighting {
 public:
  Lighting(const Board& board, Cells& solution)
      : board_(board), solution_(solution), lit_(board.lanes.size()) {
    for (int cell = 0; cell < board.size(); ++cell) {
      if (solution[cell] == kBulb) {
        solution[cell] = kEmpty;
        try_bulb(cell);
      }
    }
  }

  bool is_dark(int cell) const {
    return board_.is_white(cell) && !lit_[board_.spots[cell].lanes[0]] && !lit_[board_.spots[cell].lanes[1]];
  }

  void try_bulb(int cell) {
    if (!is_dark(cell)) return;
    solution_[cell] = kBulb;
    for (int lane : board_.spots[cell].lanes) lit_[lane] = true;
  }

 private:
  const Board& board_;
  Cells& solution_;
  std::vector<uint8_t> lit_;
};

// Brings blocks to numbers of this taste where it can. Gives the cells at which a bulb would spoil one.
std::vector<uint8_t> aim(const Board& board, const Cells& solution, Lighting& lighting, const Taste& taste,
                         Random& random) {
  std::vector<uint8_t> is_spoiler(board.size());
  std::vector<int> order(board.clues.size()), spots;
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  const auto is_spot = [&](int cell) { return lighting.is_dark(cell) && !is_spoiler[cell]; };
  for (int clue : order) {
    spots.clear();
    std::ranges::copy_if(board.clues[clue].whites, std::back_inserter(spots), is_spot);
    if (spots.empty()) continue;
    const auto weights = std::span(taste).subspan(bulbs_at(board.clues[clue], solution), spots.size() + 1);
    const int total = std::reduce(weights.begin(), weights.end());
    if (total == 0) continue;
    random.shuffle(spots);
    for (int left = random.below(total), more = 0; left >= weights[more]; left -= weights[more++]) {
      lighting.try_bulb(spots[more]);
    }
    for (int spot : spots) is_spoiler[spot] = true;
  }
  return is_spoiler;
}

// A random solution. None if there is none, or if the search gives up.
std::optional<Cells> random_solution(const Cells& cells, int width, uint64_t seed, Effort& effort) {
  ChargingWatch watch(effort);
  Found found = search(cells, width, false, seed, watch);
  watch.check();
  effort.spend(4 * cells.size());
  if (found.rest || found.solutions.empty()) return std::nullopt;
  return std::move(found.solutions[0]);
}

}  // namespace

Cells puzzle_of(Cells solution, const Cells& given) {
  for (size_t cell = 0; cell < solution.size(); ++cell) {
    if (solution[cell] <= kOpen) solution[cell] = given.empty() ? kOpen : given[cell];
  }
  return solution;
}

bool Planter::mend(Cells& solution, int patience) {
  std::optional<std::vector<int>> stuck = plant(solution);
  for (int idle = 0, wasted = 0; stuck && !stuck->empty(); ++idle) {
    note(solution, *stuck);
    if (idle > patience) return false;
    Cells edited = solution;
    if (idle == 0 || random_.below(4) == 0) {
      for (int cell : *stuck) edited[cell] = kEmpty;
    }
    for (int shakes = idle == 0 ? 0 : 1 + random_.below(1 + stuck->size() / kStuckPerShake); shakes > 0;
         --shakes) {
      const bool with_block = wasted > kRoundsBeforeMoving && random_.coin();
      shake(edited, random_.pick(*stuck), with_block);
    }
    const std::optional<std::vector<int>> still = plant(edited);
    if (still && still->size() < stuck->size()) {
      idle = -1;
    } else {
      ++wasted;
    }
    if (still && still->size() <= stuck->size()) {
      solution = std::move(edited);
      stuck = still;
    }
  }
  return stuck.has_value();
}

void Planter::shake(Cells& solution, int cell, bool with_block) {
  const int width = numbering_.width;
  const int height = solution.size() / width;
  const int reach = 1 + random_.below(3);
  const auto near = [&](int down, int right) {
    return std::clamp(cell / width + down, 0, height - 1) * width +
           std::clamp(cell % width + right, 0, width - 1);
  };
  const auto take_up = [&](int at) { solution[at] = solution[at] == kBulb ? kEmpty : solution[at]; };
  for (int down = -reach; down <= reach; ++down) {
    for (int right = std::abs(down) - reach; right <= reach - std::abs(down); ++right)
      take_up(near(down, right));
  }
  // Bulbs that see the cell would keep it as it is.
  for (const auto [down, right] : {Offset{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
    for (int far = 1; far < std::max(width, height) && solution[near(far * down, far * right)] <= kOpen;
         ++far) {
      take_up(near(far * down, far * right));
    }
  }
  const int down = random_.below(3) - 1;
  const int right = down == 0 ? random_.below(3) - 1 : 0;
  if (with_block && layout_) layout_->move_block_to(solution, near(down, right));
}

// Keeps what bulbs it can, lights the rest of the board, and numbers the blocks. Gives the cells on which the
// techniques then get stuck, or nothing if it found no way to meet the given numbers.
std::optional<std::vector<int>> Planter::plant(Cells& solution) {
  effort_.spend(4 * solution.size() + 100);
  const Cells& given = numbering_.given;
  if (!given.empty() && !light_as_given(solution)) return std::nullopt;
  Board& board = board_for(solution);
  if (given.empty()) light(board, solution);
  for (Clue& clue : board.clues) {
    clue.number = bulbs_at(clue, solution);
    const bool is_shown = numbering_.digits >> clue.number & 1 || numbering_.is_given(clue.cell);
    solution[clue.cell] = is_shown ? kZero << clue.number : kBlock;
  }
  LightUpReasoner reasoner(board, effort_);
  reasoner.give_all(puzzle_of(solution, given));
  ClueMinimizer(reasoner, solution, numbering_.level).advance();
  std::vector<int> stuck;
  stuck.reserve(reasoner.open_variables());
  for (int cell = 0; std::ssize(stuck) < reasoner.open_variables(); ++cell) {
    if (reasoner.is_open(cell)) stuck.push_back(cell);
  }
  return stuck;
}

// Most rounds move no block, so the last board serves again.
Board& Planter::board_for(const Cells& solution) {
  Cells drawing(solution.size());
  std::ranges::transform(solution, drawing.begin(),
                         [](uint8_t cell) { return cell > kOpen ? kZero : kOpen; });
  if (!board_ || drawing != drawing_) board_.emplace(drawing, numbering_.width);
  drawing_ = std::move(drawing);
  return *board_;
}

[[gnu::flatten]] void Planter::light(const Board& board, Cells& solution) {
  Lighting lighting(board, solution);
  const std::vector<uint8_t> is_spoiler = aim(board, solution, lighting, numbering_.taste, random_);
  std::vector<int> dark;
  dark.reserve(board.size());
  for (int cell = 0; cell < board.size(); ++cell) {
    if (lighting.is_dark(cell)) dark.push_back(cell);
  }
  random_.shuffle(dark);
  for (int cell : dark) {
    if (!is_spoiler[cell]) lighting.try_bulb(cell);
  }
  for (int cell : dark) lighting.try_bulb(cell);
}

bool Planter::light_as_given(Cells& solution) {
  Cells kept = numbering_.given;
  for (size_t cell = 0; cell < kept.size(); ++cell) {
    if (solution[cell] == kBulb) kept[cell] = kBulb;
  }
  const std::optional<Cells> found = random_solution(kept, numbering_.width, random_.next() | 1, effort_);
  if (found) solution = *found;
  return found.has_value();
}

void Planter::note(const Cells& solution, const std::vector<int>& stuck) {
  if (stuck.size() >= least_stuck_) return;
  least_stuck_ = stuck.size();
  nearest_ = solution;
  for (int cell : stuck) nearest_[cell] = kOpen;
}

}  // namespace lampline::generate

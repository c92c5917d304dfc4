#include "generate/lightup.hpp"

#include <algorithm>

#include "deduce/lightup/reasoner.hpp"
#include "generate/layout.hpp"

namespace lampline::generate {
namespace {

using namespace lightup;

// Mending starts afresh after this many rounds without progress.
constexpr int kPatience = 400, kPatienceWhileVarying = 3;
// A round moves about one block for this many cells that are stuck.
constexpr int kStuckPerMove = 40;

class Generator {
 public:
  Generator(const LightUpOrder& order, uint64_t seed, int64_t most_effort, Effort& effort)
      : order_(order),
        most_effort_(most_effort),
        effort_(effort),
        random_(seed),
        layout_(order.width, order.height, order.symmetry, random_, effort) {}

  Draft run() {
    for (Cells solution; effort_.spent() < most_effort_;) {
      effort_.cap(most_effort_);
      if (!layout_.scatter(solution, order_.blocks) || !mend(solution, kPatience)) continue;
      const auto vary = [&](const Draft& draft) { return varied(draft); };
      Draft draft = hardened(stripped(solution, solution), order_.level, effort_, most_effort_, vary);
      if (!draft.cells.empty()) return draft;
    }
    return {};
  }

 private:
  static Cells puzzle_of(Cells solution) {
    for (uint8_t& cell : solution) cell = cell <= kOpen ? kOpen : cell;
    return solution;
  }

  // Keeps what bulbs it can, lights the rest of the board, and numbers every block. Gives the cells on which
  // the techniques then get stuck.
  std::vector<int> plant(Cells& solution, bool by_blocks) {
    for (uint8_t& cell : solution) cell = cell > kOpen ? kZero : cell;
    Board board(solution, order_.width);
    light(board, solution, by_blocks);
    for (Clue& clue : board.clues) {
      for (int cell : clue.whites) clue.number += solution[cell] == kBulb;
      solution[clue.cell] = kZero << clue.number;
    }
    LightUpReasoner reasoner(board, effort_);
    reasoner.give_all(puzzle_of(solution));
    ClueMinimizer(reasoner, solution, order_.level).advance();
    std::vector<int> stuck;
    for (int cell = 0; cell < board.size(); ++cell) {
      if (reasoner.is_open(cell)) stuck.push_back(cell);
    }
    effort_.spend(3 * board.size() + 100);
    return stuck;
  }

  // A bulb next to a block is one that a number can point to.
  void light(const Board& board, Cells& solution, bool by_blocks) {
    std::vector<uint8_t> taken(board.lanes.size());
    const auto is_dark = [&](int cell) {
      return !taken[board.spots[cell].lanes[0]] && !taken[board.spots[cell].lanes[1]];
    };
    const auto try_bulb = [&](int cell) {
      solution[cell] = is_dark(cell) ? kBulb : kEmpty;
      if (solution[cell] == kBulb)
        taken[board.spots[cell].lanes[0]] = taken[board.spots[cell].lanes[1]] = true;
    };
    std::vector<int> dark;
    for (int cell = 0; cell < board.size(); ++cell) {
      if (solution[cell] == kBulb) try_bulb(cell);
    }
    for (int cell = 0; cell < board.size(); ++cell) {
      if (board.is_white(cell) && is_dark(cell)) dark.push_back(cell);
    }
    random_.shuffle(dark);
    for (int cell : dark) {
      if (by_blocks && board.spots[cell].clues.size() > 0) try_bulb(cell);
    }
    for (int cell : dark) {
      if (is_dark(cell)) try_bulb(cell);
    }
  }

  // Edits the board where it is stuck, and keeps each round of edits that leaves it no worse.
  bool mend(Cells& solution, int patience) {
    std::vector<int> stuck = plant(solution, false);
    for (int idle = 0; !stuck.empty(); ++idle) {
      if (idle > patience) return false;
      Cells edited = solution;
      edit(edited, stuck, idle);
      std::vector<int> still = plant(edited, true);
      if (still.size() < stuck.size()) idle = 0;
      if (still.size() <= stuck.size()) solution = std::move(edited), stuck = std::move(still);
    }
    return true;
  }

  void edit(Cells& solution, const std::vector<int>& stuck, int idle) {
    for (int cell : stuck) solution[cell] = kEmpty;
    if (idle == 0) return;
    const int edits = 1 + random_.below(1 + stuck.size() / kStuckPerMove);
    for (int done = 0; done < edits; ++done) {
      const int cell = random_.pick(stuck);
      if (solution[cell] > kOpen) continue;
      const Few near = layout_.neighbours(cell);
      const int target = random_.coin() ? cell : near.begin()[random_.below(near.size())];
      if (solution[target] <= kOpen) layout_.move_block_to(solution, target);
    }
  }

  Draft varied(const Draft& draft) {
    Cells solution = draft.solution;
    const int cell = random_.below(solution.size());
    effort_.cap(most_effort_);
    if (solution[cell] > kOpen || !layout_.move_block_to(solution, cell)) return {};
    return mend(solution, kPatienceWhileVarying) ? stripped(solution, draft.cells) : Draft();
  }

  // The numbers that an earlier draft did without go first. For a hard puzzle, so do those that give most
  // away.
  std::vector<Literal> in_order_of_removal(std::vector<Clue> clues, const Cells& earlier) {
    const auto worth_keeping = [&](const Clue& clue) {
      const int subtlety = std::min(2 * clue.number, 2 * (clue.whites.size() - clue.number) - 1);
      return std::pair(earlier[clue.cell] != kBlock, order_.level >= kHard ? subtlety : 0);
    };
    random_.shuffle(clues);
    std::ranges::stable_sort(clues, {}, worth_keeping);
    std::vector<Literal> numbers;
    for (const Clue& clue : clues) numbers.push_back(literal_of(clue.cell, true));
    return numbers;
  }

  Draft stripped(const Cells& solution, const Cells& earlier) {
    effort_.cap();
    const Board board(solution, order_.width);
    LightUpReasoner trial(board, effort_), fair(board, effort_);
    Draft draft{puzzle_of(solution), solution};
    for (const Clue& clue : board.clues) draft.cells[clue.cell] = draft.solution[clue.cell] = kBlock;
    for (Literal number :
         ClueMinimizer(trial, solution, order_.level).needed(in_order_of_removal(board.clues, earlier))) {
      const int cell = variable_of(number);
      draft.cells[cell] = draft.solution[cell] = solution[cell];
    }
    fair.give_all(draft.cells);
    return graded(std::move(draft), fair, order_.level);
  }

  LightUpOrder order_;
  int64_t most_effort_;
  Effort& effort_;
  Random random_;
  Layout layout_;
};

}  // namespace

Draft generate_lightup(const LightUpOrder& order, uint64_t seed, int64_t most_effort, Effort& effort) {
  const int64_t area = int64_t{order.width} * order.height;
  const bool is_board = order.width > 0 && order.height > 0 && area <= int64_t{kMostCells};
  if (!is_board || order.blocks < 0 || !can_have(order.symmetry, order.width, order.height)) {
    throw std::invalid_argument("there is no such board");
  }
  try {
    return Generator(order, seed, most_effort, effort).run();
  } catch (const Effort::Exhausted&) {
    return {};
  }
}

}  // namespace lampline::generate

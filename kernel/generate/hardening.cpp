#include "generate/hardening.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "deduce/lightup/reasoner.hpp"

namespace lampline::generate {
namespace {

using namespace lightup;

// Most climbs lead nowhere, and short ones find more for the effort.
constexpr int kPatience = 100;
// How far from the chosen cell a number may be taken out.
constexpr int kHidingReach = 3;
constexpr int64_t kExtremeScore = INT64_MAX;

struct Hardness {
  int64_t score = 0;
  std::vector<int> last_open;
};

// The wrong guesses that propagation refutes, as the literals that are right.
std::vector<Literal> failed_literals(Reasoner& reasoner, const std::vector<int>& open,
                                     const Cells& solution) {
  std::vector<Literal> found;
  for (int cell : open) {
    const Literal right = literal_of(cell, solution[cell] == kBulb);
    const size_t moves = reasoner.moves().size();
    reasoner.suppose(right ^ 1);
    if (!reasoner.propagate()) found.push_back(right);
    reasoner.undo(moves);
  }
  return found;
}

// Solves in rounds, each of which makes all the what-ifs that there are. The fewer there are at a time, the
// more rounds it takes, and the nearer the puzzle is to having none.
Hardness hardness_of(const Draft& draft, int width, Effort& effort) {
  const Board board(draft.cells, width);
  LightUpReasoner reasoner(board, effort);
  reasoner.give_all(draft.cells);
  Hardness hardness;
  while (reasoner.propagate() && !reasoner.solved()) {
    std::vector<int>& open = hardness.last_open;
    open.clear();
    for (int cell = 0; cell < board.size(); ++cell) {
      if (reasoner.is_open(cell)) open.push_back(cell);
    }
    const std::vector<Literal> found = failed_literals(reasoner, open, draft.solution);
    for (Literal literal : found) reasoner.give(literal);
    if (found.empty() && reasoner.find(kHard)) continue;
    if (found.empty()) {
      std::optional<Step> either_way = WhatIfs(reasoner).shortest(draft.solution);
      if (!either_way) return {kExtremeScore, {}};
      reasoner.apply(std::move(*either_way));
    }
    hardness.score += 100 * open.size() / (2 + found.size());
  }
  return hardness;
}

class Climber {
 public:
  Climber(const Numbering& numbering, const Cells& cells, Random& random, Effort& effort)
      : numbering_(numbering), random_(random), effort_(effort) {
    Cells numbered = cells;
    std::ranges::replace(numbered, kBlock, kZero);
    blocks_ = Board(numbered, numbering.width).clues;
    std::erase_if(blocks_, [&](const Clue& block) { return numbering.is_given(block.cell); });
  }

  int some_cell() { return blocks_.empty() ? 0 : blocks_[random_.below(blocks_.size())].cell; }

  // A puzzle that differs from this one near a cell, or none.
  Draft step(Cells cells, int near) {
    const int removed = hide_numbers(cells, near);
    std::vector<Cells> found = solutions(cells, numbering_.width, true, random_.next() | 1, effort_);
    if (removed == 0 || found.empty()) return {};
    Cells solution = random_.pick(found);
    for (int added = 0; found.size() > 1; ++added) {
      if (added > removed || !rule_out(found[found[0] == solution], cells, solution)) return {};
      found = solutions(cells, numbering_.width, true, 0, effort_);
    }
    return found.empty() ? Draft() : Draft{cells, solution};
  }

 private:
  int hide_numbers(Cells& cells, int near) {
    const int width = numbering_.width;
    std::vector<int> shown;
    for (const Clue& block : blocks_) {
      const int distance =
          std::max(std::abs(block.cell / width - near / width), std::abs(block.cell % width - near % width));
      if (cells[block.cell] != kBlock && distance <= kHidingReach) shown.push_back(block.cell);
    }
    random_.shuffle(shown);
    shown.resize(std::min<size_t>(shown.size(), 1 + random_.below(2)));
    for (int cell : shown) cells[cell] = kBlock;
    return shown.size();
  }

  // Adds a number that the solution meets and its rival does not, the subtler the better.
  bool rule_out(const Cells& rival, Cells& cells, Cells& solution) {
    int best = -1, best_number = 0, most = INT_MIN;
    for (const Clue& block : blocks_) {
      const int number = bulbs_at(block, solution);
      if (number == bulbs_at(block, rival) || !(numbering_.digits >> number & 1)) continue;
      const int merit = subtlety(number, block.whites.size()) + random_.coin();
      if (merit > most) {
        most = merit;
        best = block.cell;
        best_number = number;
      }
    }
    if (best < 0) return false;
    cells[best] = solution[best] = kZero << best_number;
    return true;
  }

  const Numbering& numbering_;
  Random& random_;
  Effort& effort_;
  std::vector<Clue> blocks_;  // Those whose numbers may change.
};

}  // namespace

bool harden(Draft& draft, const Numbering& numbering, Random& random, Effort& effort) {
  Climber climber(numbering, draft.cells, random, effort);
  Hardness hardness = hardness_of(draft, numbering.width, effort);
  for (int idle = 0; hardness.score != kExtremeScore; ++idle) {
    if (idle > kPatience) return false;
    const bool is_anywhere = hardness.last_open.empty() || random.below(3) == 0;
    const int near = is_anywhere ? climber.some_cell() : random.pick(hardness.last_open);
    Draft next = climber.step(draft.cells, near);
    if (next.cells.empty() || next.cells == draft.cells) continue;
    Hardness next_hardness = hardness_of(next, numbering.width, effort);
    if (next_hardness.score > hardness.score) idle = 0;
    if (next_hardness.score >= hardness.score) {
      draft = std::move(next);
      hardness = std::move(next_hardness);
    }
  }
  return true;
}

}  // namespace lampline::generate

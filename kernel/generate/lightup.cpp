#include "generate/lightup.hpp"

#include <algorithm>
#include <tuple>

#include "deduce/lightup/reasoner.hpp"
#include "generate/hooked_cross.hpp"

namespace lampline::generate {
namespace {

using namespace lightup;

// Mending starts afresh after this many rounds without progress.
constexpr int kPatience = 150, kPatienceWhileVarying = 8;
// A look gets this many layouts, so that those which seldom hit the level are not crowded out.
constexpr int kLayoutsPerLook = 6;

// Makes puzzles on blocks that are already there.
class Setter {
 public:
  Setter(const Numbering& numbering, Layout* layout, Random& random, int64_t most_effort, Effort& effort)
      : numbering_(numbering),
        is_free_(layout != nullptr),
        random_(random),
        most_effort_(most_effort),
        effort_(effort),
        planter_(numbering, layout, random, effort) {}

  // One of at least this level, after at most `patience` changes in a row that make it no harder.
  Draft puzzle(Cells solution, Level least, int patience) {
    Draft draft = mended(std::move(solution), kPatience, {});
    for (int idle = 0; !draft.cells.empty() && draft.level < least; ++idle) {
      if (idle >= patience) return {};
      Draft next = varied(draft);
      if (next.hardness() > draft.hardness()) idle = 0;
      if (next.hardness() >= draft.hardness()) draft = std::move(next);
    }
    return draft;
  }

  const Cells& nearest() const { return planter_.nearest(); }

 private:
  Draft varied(const Draft& draft) {
    Cells solution = draft.solution;
    planter_.shake(solution, random_.below(solution.size()), false);
    return mended(std::move(solution), kPatienceWhileVarying, draft.cells);
  }

  Draft mended(Cells solution, int patience, const Cells& earlier) {
    effort_.cap(most_effort_);
    if (!planter_.mend(solution, patience)) return {};
    if (is_free_ &&
        (has_hooked_cross(solution, numbering_.width) || has_pinwheel(solution, numbering_.width)))
      return {};
    effort_.cap();
    return stripped(solution, earlier);
  }

  bool is_given(int cell) const { return !numbering_.given.empty() && numbering_.given[cell] != kBlock; }

  // The numbers that an earlier draft did without go first. For a hard puzzle, so do those that give most
  // away.
  std::vector<Literal> in_order_of_removal(std::vector<Clue> clues, const Cells& earlier) {
    const auto worth_keeping = [&](const Clue& clue) {
      const int subtlety = std::min(2 * clue.number, 2 * (clue.whites.size() - clue.number) - 1);
      return std::tuple(earlier.empty() || earlier[clue.cell] != kBlock,
                        numbering_.favourites >> clue.number & 1, numbering_.level >= kHard ? subtlety : 0);
    };
    std::erase_if(clues, [&](const Clue& clue) { return is_given(clue.cell); });
    random_.shuffle(clues);
    std::ranges::stable_sort(clues, {}, worth_keeping);
    std::vector<Literal> numbers;
    for (const Clue& clue : clues) numbers.push_back(literal_of(clue.cell, true));
    return numbers;
  }

  Draft stripped(const Cells& solution, const Cells& earlier) {
    const Board board(solution, numbering_.width);
    const std::vector<Literal> numbers = in_order_of_removal(board.clues, earlier);
    Draft draft{puzzle_of(solution, numbering_.given), solution};
    const auto show = [&](int cell, uint8_t symbol) { draft.cells[cell] = draft.solution[cell] = symbol; };
    for (Literal number : numbers) show(variable_of(number), kBlock);
    LightUpReasoner trial(board, effort_), fair(board, effort_);
    trial.give_all(draft.cells);
    for (Literal number : ClueMinimizer(trial, solution, numbering_.level).needed(numbers)) {
      show(variable_of(number), solution[variable_of(number)]);
    }
    fair.give_all(draft.cells);
    return graded(std::move(draft), fair, numbering_.level);
  }

  const Numbering& numbering_;
  bool is_free_;
  Random& random_;
  int64_t most_effort_;
  Effort& effort_;
  Planter planter_;
};

// Now and then a varied board leans to one or two numbers, as a setter's does.
unsigned favourites(const LayoutOrder& order, unsigned digits, Random& random) {
  if (digits != kAllDigits || order.style != Style::kVaried || random.below(4) > 0) return digits;
  return random.pick(std::array<unsigned, 5>{0b00010, 0b00110, 0b00100, 0b00011, 0b11100});
}

}  // namespace

Draft generate_lightup(const LayoutOrder& order, unsigned digits, Level level, uint64_t seed,
                       int64_t most_effort, Effort& effort) {
  const int64_t area = int64_t{order.width} * order.height;
  const bool is_board = order.width > 0 && order.height > 0 && area <= int64_t{kMostCells};
  const int least_blocks = order.style == Style::kVaried ? kAnyBlocks : 0;
  if (!is_board || order.blocks < least_blocks || !can_have(order.symmetry, order.width, order.height)) {
    throw std::invalid_argument("there is no such board");
  }
  Random random(seed);
  try {
    for (Cells cells;;) {
      Layout layout(order.width, order.height, random_look(order, random), random, effort);
      const Numbering numbering{order.width, level, digits, favourites(order, digits, random), {}};
      Setter setter(numbering, &layout, random, most_effort, effort);
      for (int tries = 0; tries < kLayoutsPerLook; ++tries) {
        effort.cap(most_effort), effort.spend(200);
        if (!layout.draw(cells)) continue;
        Draft draft = setter.puzzle(cells, level, level == kExtreme ? 30 : 0);
        if (!draft.cells.empty()) return draft;
      }
    }
  } catch (const Effort::Exhausted&) {
    return {};
  }
}

Draft number_lightup(const Cells& pattern, int width, unsigned digits, Level least, Level most, uint64_t seed,
                     int64_t most_effort, Effort& effort) {
  const Board checked(pattern, width);
  const bool is_bare =
      std::ranges::all_of(pattern, [](uint8_t cell) { return cell == kOpen || cell == kBlock; });
  const Numbering numbering{width, most, digits, digits, is_bare ? Cells() : pattern};
  Cells blocks = pattern;
  std::ranges::replace(blocks, kOpen, kEmpty);
  Random random(seed);
  Setter setter(numbering, nullptr, random, most_effort, effort);
  try {
    for (;;) {
      Draft draft = setter.puzzle(blocks, least, 30);
      if (!draft.cells.empty()) return draft;
    }
  } catch (const Effort::Exhausted&) {
    return {{}, setter.nearest()};
  }
}

}  // namespace lampline::generate

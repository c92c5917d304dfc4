#include "generate/lightup.hpp"

#include <algorithm>
#include <tuple>

#include "deduce/lightup/reasoner.hpp"
#include "generate/efforts.hpp"
#include "generate/hooked_cross.hpp"

namespace lampline::generate {
namespace {

using namespace lightup;

// How little a number gives away. The lowest is a number that fills all its white neighbours, and then a 0.
constexpr int subtlety(int number, int whites) { return std::min(2 * number, 2 * (whites - number) - 1); }

// The numbers that an earlier draft did without go first. So do those that setters seldom use, or for the
// hardest puzzles those that give most away.
std::vector<Literal> in_order_of_removal(const Board& board, const Numbering& numbering, const Cells& earlier,
                                         Random& random) {
  constexpr std::array<int, 5> kUsual = {2, 3, 1, 0, 0};
  std::vector<std::tuple<bool, bool, int, Literal>> ranked;
  for (const auto& [cell, number, whites, sides] : board.clues) {
    if (numbering.is_given(cell)) continue;
    const int worth = numbering.level >= kExpert ? 3 * subtlety(number, whites.size()) : kUsual[number];
    ranked.emplace_back(earlier.empty() || earlier[cell] != kBlock, numbering.taste[number] > 0,
                        1000 * worth + random.below(3000), literal_of(cell, true));
  }
  std::ranges::sort(ranked);
  std::vector<Literal> numbers;
  for (const auto& rank : ranked) numbers.push_back(std::get<3>(rank));
  return numbers;
}

// Takes away the numbers that the level can do without.
Draft stripped(const Cells& solution, const Numbering& numbering, const Cells& earlier, bool is_rationed,
               Random& random, Effort& effort) {
  const Board board(solution, numbering.width);
  const std::vector<Literal> numbers = in_order_of_removal(board, numbering, earlier, random);
  Draft draft{puzzle_of(solution, numbering.given), solution};
  const auto show = [&](int cell, uint8_t symbol) { draft.cells[cell] = draft.solution[cell] = symbol; };
  for (Literal number : numbers) show(variable_of(number), kBlock);
  LightUpReasoner reasoner(board, effort);
  reasoner.give_all(draft.cells);
  const int64_t allowance =
      is_rationed || solution.size() > kLargeArea ? kLightUpAllowancePerCell * solution.size() : INT64_MAX;
  for (Literal number : ClueMinimizer(reasoner, solution, numbering.level, allowance).needed(numbers)) {
    show(variable_of(number), solution[variable_of(number)]);
  }
  return draft;
}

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

  // One of at least this level, or none.
  Draft puzzle(Cells solution, Level least, int& patience) {
    if (!mend(solution, patience))
      return patience = std::min(patience + patience / 4, kMostMendingPatience), Draft();
    if (least == kExtreme) return {puzzle_of(solution, numbering_.given), solution};
    Draft draft = finished(solution, {});
    // New blocks are cheap, and a fresh start hits the level sooner. A pattern may have been hard to mend.
    if (is_free_ && draft.level < least) return {};
    for (int idle = 0; !draft.cells.empty() && draft.level < least; ++idle) {
      if (idle >= kVariations) return {};
      solution = draft.solution;
      planter_.shake(solution, random_.below(solution.size()), false);
      if (!mend(solution, kPatienceWhileVarying)) continue;
      Draft next = finished(solution, draft.cells);
      if (next.hardness() > draft.hardness()) idle = 0;
      if (next.hardness() >= draft.hardness()) draft = std::move(next);
    }
    return draft;
  }

  const Cells& nearest() const { return planter_.nearest(); }

 private:
  bool mend(Cells& solution, int patience) {
    effort_.cap(most_effort_);
    const int width = numbering_.width;
    return planter_.mend(solution, patience) &&
           !(is_free_ && (has_hooked_cross(solution, width) || has_pinwheel(solution, width)));
  }

  Draft finished(const Cells& solution, const Cells& earlier) {
    effort_.cap();
    const bool is_rationed = is_free_ && numbering_.level == kExpert;
    Draft draft = stripped(solution, numbering_, earlier, is_rationed, random_, effort_);
    const Board board(draft.cells, numbering_.width);
    LightUpReasoner reasoner(board, effort_);
    reasoner.give_all(draft.cells);
    return graded(std::move(draft), reasoner, numbering_.level);
  }

  const Numbering& numbering_;
  bool is_free_;
  Random& random_;
  int64_t most_effort_;
  Effort& effort_;
  Planter planter_;
};

// Hard puzzles are found most often among many blocks that do not touch, so they get the best of a few looks.
LayoutLook look_for(const LayoutOrder& order, Level level, Random& random) {
  const auto promise = [&](const LayoutLook& look) {
    return std::pair(level == kExtreme && look.is_spaced, look.blocks);
  };
  LayoutLook look = random_look(order, random);
  for (int more = level == kExtreme ? 3 : level == kExpert; more > 0; --more) {
    if (LayoutLook other = random_look(order, random); promise(other) > promise(look))
      look = std::move(other);
  }
  return look;
}

// Setters use 1 most. Now and then a varied board keeps to one or two numbers, as far as it can.
Taste taste_for(unsigned digits, Level level, bool is_varied, Random& random) {
  constexpr std::array<Taste, 4> kThemes = {
      {{0, 1, 0, 0, 0}, {0, 2, 1, 0, 0}, {1, 2, 0, 0, 0}, {2, 8, 8, 4, 1}}};
  Taste taste = level >= kExpert ? Taste{5, 60, 25, 3, 1} : Taste{20, 60, 10, 2, 1};
  if (is_varied && digits == kAllDigits && random.below(6) == 0) taste = random.pick(kThemes);
  if (level == kExtreme && (digits & 0b110)) taste = kThemes[1];
  for (int digit = 0; digit < 5; ++digit) taste[digit] *= digits >> digit & 1;
  return taste;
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
  int patience = kLeastMendingPatience;
  try {
    for (Cells cells;;) {
      Layout layout(order.width, order.height, look_for(order, level, random), random, effort);
      const Numbering numbering{
          order.width, level, digits, taste_for(digits, level, order.style == Style::kVaried, random), {}};
      Setter setter(numbering, &layout, random, most_effort, effort);
      for (int tries = 0; tries < kLayoutsPerLook; ++tries) {
        effort.cap(most_effort), effort.spend(200);
        if (!layout.draw(cells)) continue;
        Draft draft = setter.puzzle(cells, level, patience);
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
  Random random(seed);
  const Numbering numbering{width, most, digits, taste_for(digits, least, false, random),
                            is_bare ? Cells() : pattern};
  Cells blocks = pattern;
  std::ranges::replace(blocks, kOpen, kEmpty);
  Setter setter(numbering, nullptr, random, most_effort, effort);
  int patience = kLeastMendingPatience;
  try {
    for (;;) {
      Draft draft = setter.puzzle(blocks, least, patience);
      if (!draft.cells.empty()) return draft;
    }
  } catch (const Effort::Exhausted&) {
    return {{}, setter.nearest()};
  }
}

Draft strip_lightup(const Cells& solution, const Cells& kept, int width, Level level, uint64_t seed,
                    Effort& effort) {
  const Board board(solution, width);
  LightUpReasoner reasoner(board, effort);
  reasoner.give_all(solution);
  if (!reasoner.solved() || !reasoner.propagate()) {
    throw std::invalid_argument("the cells are no solution");
  }
  const auto fits = [](uint8_t cell, uint8_t own) {
    return cell > kOpen ? own == cell || own == kBlock : own == kOpen;
  };
  if (!std::ranges::equal(solution, kept, fits)) throw std::invalid_argument("the boards differ");
  Random random(seed);
  const Numbering numbering{width, level, kAllDigits, taste_for(kAllDigits, kExtreme, false, random), kept};
  return stripped(solution, numbering, {}, false, random, effort);
}

}  // namespace lampline::generate

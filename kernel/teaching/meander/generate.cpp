#include "teaching/meander/generate.hpp"

#include "common/random.hpp"
#include "teaching/meander/sheet.hpp"

namespace lampline::teaching {

Made strip_meander(const Cells& solution, int width, bool doubles, Level level, uint64_t seed,
                   Effort& effort) {
  MeanderSheet draft(solution, width, doubles, effort), fair(solution, width, doubles, effort);
  Made made{solution, solution, {}};
  std::vector<Literal> tiles;
  for (int cell = 0; cell < std::ssize(solution); ++cell) {
    if (solution[cell] == meander::kHole) continue;
    if (!std::has_single_bit(solution[cell]))
      throw std::invalid_argument("a cell of the loop has no one tile");
    tiles.push_back(literal_of(MeanderSheet::variable(cell, MeanderSheet::kShown), true));
    made.cells[cell] = doubles ? 0xFF : 0xFF ^ meander::kDoubles;
  }
  Random(seed).shuffle(tiles);
  const std::vector<Literal> kept = Setter(draft, solution, level).needed(tiles);
  if (2 * kept.size() > tiles.size()) return {};
  for (Literal tile : kept) {
    const int cell = MeanderSheet::cell_of(variable_of(tile));
    made.cells[cell] = solution[cell];
  }
  fair.give_all(made.cells);
  std::optional<Tally> tally = tally_if_graded(fair, solution, level);
  if (!tally) return {};
  made.tally = std::move(*tally);
  return made;
}

}  // namespace lampline::teaching

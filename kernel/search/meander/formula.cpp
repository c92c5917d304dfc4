// A meander as clauses over links and double tiles. That it is one loop is a graph: each
// side of a cell is a node, joined to its neighbour by a link, and to the next side unless a double parts
// them.
#include "search/formula.hpp"

#include <algorithm>

#include "search/core_guided.hpp"
#include "search/meander/blossoms.hpp"
#include "search/meander/subtours.hpp"

namespace lampline {
namespace meander {
namespace {

// A spelling is the four links, then whether the tile is 7 and whether it is 8. With four links and neither,
// the cell is a crossroads. Some choice for the crossroads makes any connected path one loop.
constexpr int kIsSeven = 4, kIsEight = 5, kAllLinks = 15;
constexpr auto kSpeltSymbols = [] {
  std::array<uint8_t, 8> spelt{};
  for (int bit = 0; bit < 8; ++bit) {
    for (Side side : kSides) spelt[bit] |= (kTouching[side] >> bit & 1) << side;
  }
  spelt[6] |= 1 << kIsSeven;
  spelt[7] |= 1 << kIsEight;
  return spelt;
}();

// Some literals of a spelling, and their values.
struct Partial {
  uint8_t mask, values;
};

// The least partial spellings that none of the tiles has.
std::vector<Partial> nogoods(uint8_t tiles) {
  std::vector<Partial> found;
  for (unsigned mask = 1; mask < 64; ++mask) {
    for (unsigned values = mask, is_last = 0; !is_last; is_last = values == 0, values = (values - 1) & mask) {
      bool is_new = (tiles & kDoubles) != kDoubles || (kAllLinks & mask) != values;
      for (int bit = 0; bit < 8; ++bit)
        is_new &= !(tiles >> bit & 1) || (kSpeltSymbols[bit] & mask) != values;
      for (Partial less : found) is_new &= (less.mask & ~mask) || (values & less.mask) != less.values;
      if (is_new) found.push_back({static_cast<uint8_t>(mask), static_cast<uint8_t>(values)});
    }
  }
  return found;
}

class Encoder {
 public:
  Encoder(const Cells& cells, int width) : board_(cells, width), cells_(cells) {}

  Formula run(Watch& watch) {
    formula_.spelt_symbols = kSpeltSymbols;
    formula_.first_optional = kIsSeven;
    formula_.finish = [board = board_](const Cells& shaped) {
      Random random(0);
      return close_loop(board, shaped, random);
    };
    for (int cell = 0; cell < board_.size(); ++cell) {
      spell(cell);
      add_tiles(cell);
      add_double(cell);
      add_move(cell);
      add_edges(cell);
      watch.tick(100);
    }
    formula_.guide = std::make_shared<Blossoms>(board_, formula_);
    return std::move(formula_);
  }

 private:
  Literal literal_for(uint8_t tiles, uint8_t wanted) {
    return !(tiles & wanted) ? kFalse : tiles & ~wanted ? formula_.new_literal() : kTrue;
  }

  void spell(int cell) {
    const uint8_t tiles = cells_[cell];
    const int column = cell % board_.width;
    formula_.spellings.push_back({
        cell >= board_.width ? formula_.spellings[cell - board_.width][kSouth] : kFalse,
        column + 1 < board_.width ? literal_for(tiles, kTouching[kEast]) : kFalse,
        cell + board_.width < board_.size() ? literal_for(tiles, kTouching[kSouth]) : kFalse,
        column > 0 ? formula_.spellings[cell - 1][kEast] : kFalse,
        literal_for(tiles, kSeven),
        literal_for(tiles, kEight),
    });
  }

  void add_tiles(int cell) {
    const Formula::Spelling& spelling = formula_.spellings[cell];
    if (cells_[cell] == kHole) {
      for (Side side : kSides) formula_.add({negated(spelling[side])});
      return;
    }
    std::vector<Partial>& rules = nogoods_[cells_[cell]];
    if (rules.empty()) rules = nogoods(cells_[cell]);
    for (const auto [mask, values] : rules) {
      Formula::Spelling clause;
      for (int at = 0; at < 6; ++at) clause[at] = mask >> at & 1 ? spelling[at] ^ (values >> at & 1) : kFalse;
      formula_.add(clause);
    }
  }

  void add_double(int cell) {
    const Literal is_double = formula_.doubles.emplace_back(literal_for(cells_[cell], kDoubles));
    if (is_double <= kFalse) return;
    const auto link = [&](int side) { return formula_.spellings[cell][side % 4]; };
    for (Side side : kSides) {
      formula_.add({negated(is_double), link(side)});
      formula_.add({is_double, negated(link(side + 1)), negated(link(side + 2)), negated(link(side + 3))});
    }
  }

  // The four links round a corner change together.
  void add_move(int cell) {
    if (is_on_rim(board_, cell)) return;
    const auto& here = formula_.spellings[cell];
    const auto& opposite = formula_.spellings[cell - board_.width - 1];
    std::vector move = {here[kNorth], here[kWest], opposite[kSouth], opposite[kEast]};
    if (std::ranges::min(move) > kFalse) formula_.moves.push_back(std::move(move));
  }

  void add_edges(int cell) {
    const Formula::Spelling& spelling = formula_.spellings[cell];
    const bool may_part = cells_[cell] & kDoubles;
    first_node_.push_back(formula_.node_count);
    formula_.node_count += may_part ? 4 : cells_[cell] != kHole;
    for (Side side : kSides) {
      const Side next = kSides[(side + 1) % 4];
      if (may_part) join(cell, side, cell, next, negated(spelling[side % 2 ? kIsEight : kIsSeven]));
    }
    for (Side side : {kNorth, kWest}) {
      if (cells_[cell] != kHole) join(cell, side, board_.beside(cell, side), opposite(side), spelling[side]);
    }
  }

  void join(int cell, Side side, int other_cell, Side other_side, Literal guard) {
    if (guard != kFalse) formula_.edges.push_back({node(cell, side), node(other_cell, other_side), guard});
  }

  int node(int cell, Side side) const {
    return first_node_[cell] + (cells_[cell] & kDoubles ? side : kNorth);
  }

  const Board board_;
  const Cells& cells_;
  Formula formula_;
  std::vector<int> first_node_;
  std::array<std::vector<Partial>, 256> nogoods_;
};

// Each link joins a light square of a chessboard to a dark one. So among cells that open links connect, the
// doubles on one colour fix the number on the other, and it is enough to count either.
std::vector<int> counted_cells(const Board& board, const Formula& formula, const Cells& solution,
                               Colour colour) {
  DisjointSets regions(solution.size());
  std::vector<int> counted, surplus(solution.size());
  for (int cell = 0; cell < board.size(); ++cell) {
    for (Side side : {kEast, kSouth}) {
      if (formula.spellings[cell][side] > kFalse) regions.join(cell, board.beside(cell, side));
    }
    if (formula.doubles[cell] > kFalse) counted.push_back(cell);
  }
  for (int cell : counted)
    surplus[regions.find(cell)] += ((solution[cell] & kDoubles) != 0) * (board.is_dark(cell) ? 1 : -1);
  std::erase_if(counted, [&](int cell) {
    const bool has_more = board.is_dark(cell) == (surplus[regions.find(cell)] >= 0);
    return has_more != (colour == Colour::kMoreDoubles);
  });
  return counted;
}

}  // namespace
}  // namespace meander

Formula meander_formula(const Cells& cells, int width, Watch& watch) {
  return meander::Encoder(cells, width).run(watch);
}

CoreGuided meander_optimizer(const Cells& cells, int width, const Cells& solution, bool most, Watch& watch,
                             Colour colour) {
  const meander::Board board(cells, width);
  if (solution.size() != cells.size()) throw std::invalid_argument("the solution is of another board");
  Formula formula = meander_formula(cells, width, watch);
  const std::vector<int> counted = meander::counted_cells(board, formula, solution, colour);
  if (!most) formula.guide = std::make_shared<meander::Blossoms>(board, formula, counted);
  std::vector<Literal> wishes;
  wishes.reserve(counted.size());
  for (int cell : counted) wishes.push_back(most ? formula.doubles[cell] : negated(formula.doubles[cell]));
  return {cells, std::move(formula), wishes, 2, solution, watch};
}

}  // namespace lampline

#include "search/meander/subtours.hpp"

#include <map>

namespace lampline::meander {
namespace {

constexpr bool has_two_arcs(uint8_t tiles) { return tiles == kSeven || tiles == kEight; }

}  // namespace

Subtours::Subtours(const Board& board, const Cells& cells, Links links)
    : cells_(cells), sets_(2 * cells.size()) {
  for (int cell = 0; cell < board.size(); ++cell) {
    count_ += (cells[cell] != kHole) + has_two_arcs(cells[cell]);
    for (Side side : {kNorth, kWest}) {
      const bool is_joined = cells[cell] & kTouching[side];
      if (is_joined && (links == Links::kPossible || !is_open_side(cells[cell], side))) {
        join(cell, side, board.beside(cell, side), opposite(side));
      }
    }
  }
}

bool Subtours::join(int cell, Side side, int other_cell, Side other_side) {
  const bool were_apart = sets_.join(arc(cell, side), arc(other_cell, other_side));
  count_ -= were_apart;
  return were_apart;
}

int Subtours::arc(int cell, Side side) const {
  const uint8_t tiles = cells_[cell];
  return 2 * cell + (has_two_arcs(tiles) && (side == kSouth || exit_of(tiles, side) == kSouth));
}

// Swapping the tile where two loops touch makes one of them.
Cells close_loop(const Board& board, const Cells& shaped, Random& random) {
  Cells guess = shaped;
  std::vector<int> free_cells;
  for (int cell = 0; cell < board.size(); ++cell) {
    if (shaped[cell] != kDoubles) continue;
    free_cells.push_back(cell);
    guess[cell] = random.coin() ? kSeven : kEight;
  }
  Subtours loops(board, guess);
  Cells solution = guess;
  random.shuffle(free_cells);
  for (int cell : free_cells) {
    if (loops.join(cell, kNorth, cell, kSouth)) solution[cell] ^= kDoubles;
  }
  return solution;
}

std::vector<std::vector<int>> subtour_cuts(const Board& board, const Cells& cells, const Cells& shaped) {
  Subtours pieces(board, shaped);
  std::map<int, std::vector<int>> ways_out;
  for (int cell = 0; cell < board.size(); ++cell) {
    if (cells[cell] == kHole) continue;
    // A cell that has only one of the double tiles may part two pieces until it loses a link.
    const bool parts_pieces = pieces.at(cell, kNorth) != pieces.at(cell, kSouth);
    for (Side side : kSides) {
      std::vector<int>& clause = ways_out[pieces.at(cell, side)];
      if (!is_open_side(cells[cell], side)) continue;
      const int literal = board.link(cell, side) + 1;
      if (parts_pieces) {
        for (Side arc : {kNorth, kSouth}) ways_out[pieces.at(cell, arc)].push_back(-literal);
      } else if (pieces.at(cell, side) != pieces.at(board.beside(cell, side), opposite(side))) {
        clause.push_back(literal);
      }
    }
  }
  std::vector<std::vector<int>> clauses;
  for (auto& [piece, clause] : ways_out) clauses.push_back(std::move(clause));
  return clauses;
}

}  // namespace lampline::meander

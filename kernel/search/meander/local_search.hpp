// Local search, which solves a large loose meander in time proportional to its area. It proves nothing.
//
// A colouring that fits every cell is a set of pieces, each of which stays connected if it loses one link. So
// a flip that takes at most one link from each piece can only join pieces. When no such flip is left, a link
// out of each small piece is forced on, the colouring is repaired around it, and joining starts again.
#pragma once

#include <optional>

#include "common/containers.hpp"
#include "search/meander/colouring.hpp"

namespace lampline::meander {

class LocalSearch {
 public:
  // The cells must have been propagated.
  LocalSearch(const Board& board, const Cells& cells, Random& random, Watch& watch);

  // False if that shows the board to have no solution.
  bool start_anywhere();
  void start_from(const Links& links) { colouring_.follow(links); }
  // Gives up after `patience` rounds without a new best.
  std::optional<Cells> solve(int patience);
  // After it has given up: the pieces that it was left with, if they fit every cell.
  std::optional<Cells> leftover();

 private:
  struct OpenLink {
    int link, strand, far_strand;
  };

  bool is_on(int link) const { return colouring_.crosses(Board::link_cell(link), Board::link_side(link)); }
  void find_pieces();
  void join_by_flips();
  bool joins_safely(int group);
  template <class Visit>
  bool all_toggled_links(int group, Visit visit);
  void reroute_borders();
  void force_borders();

  const Board& board_;
  Random& random_;
  Watch& watch_;
  Colouring colouring_;
  std::optional<TwoFactor> two_factor_;  // Where it is known which cells are double tiles.
  // A strand is a piece that the known links make.
  std::vector<int> strand_of_;
  std::vector<OpenLink> open_links_;
  int strand_count_ = 0, piece_count_ = 0;
  DisjointSets pieces_{0};
  std::vector<int> cut_pieces_;
  std::vector<OpenLink> borders_;  // The links that were between two pieces when those were last found.
};

}  // namespace lampline::meander

// Gives every cell two links or four, by Edmonds' search for an augmenting path.
//
// That rule is a perfect matching, in a graph with six vertices for each cell: a *port* for each side, and
// two *rests*. A port is matched across its link if that is on, and else to a rest. In a double tile the
// rests are matched to each other. Where there is no augmenting path, the tree that was searched breaks
// Tutte's condition, which clause learning alone takes exponential time to see.
#pragma once

#include "common/containers.hpp"
#include "common/random.hpp"
#include "model/meander.hpp"
#include "search/formula.hpp"

namespace lampline::meander {

class Blossoms final : public Guide {
 public:
  // A path makes a `costly` cell a double only as a last resort.
  Blossoms(const Board& board, const Formula& formula, std::span<const int> costly = {});

  Advice advise(Trail& trail, std::vector<Literal>& conflict, Watch& watch) override;

 private:
  struct Gadget {
    std::array<Literal, 4> links;
    Literal is_double;
    bool is_costly;
  };
  struct Vertex {
    int mate, parent, base;
    bool is_outer;
  };
  // An edge from an outer vertex, which is closed while the literal is false.
  struct Closed {
    int from, to;
    Literal literal;
  };
  enum class Ending { kPath, kNoPath, kOutOfReach };

  std::vector<int> misfits() const;
  int exposed_in(int cell) const;
  int mate_of(int vertex) const;
  int across(int port) const;
  Literal literal_of(int vertex, int other) const;

  Ending search(int cell, size_t reach, Watch& watch);
  Ending search_each(const std::vector<int>& cells, size_t reach, Watch& watch);
  bool is_shut_in(const std::vector<int>& cells, size_t reach, Watch& watch);
  bool scan_port(int port);
  bool scan_rest(int rest);
  bool enter(int from, int to, Literal taken);
  bool follow(int from, int to);
  int base_of(int vertex);
  int common_base(int vertex, int other);
  void shrink(int from, int to, int base);
  std::vector<Literal> flip_path(int end);
  void explain(std::vector<Literal>& conflict);

  Board board_;
  std::vector<Gadget> gadgets_;
  Lists<int> cells_of_;  // For each variable of the gadgets.
  const int variable_count_;
  Trail* trail_ = nullptr;
  Random random_{0};

  // The tree of the last search.
  std::vector<Vertex> vertices_;
  Marks seen_, climbed_;
  std::vector<int> outer_;
  bool is_thrifty_ = true, has_spared_ = false;  // Whether costly edges are passed over, and one was.
  std::vector<Closed> closed_;
  int end_ = -1;
};

}  // namespace lampline::meander

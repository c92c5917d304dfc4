// A board as clauses and, for a meander, a graph that must be connected.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "common/cells.hpp"
#include "common/watch.hpp"

namespace lampline {

// Variable v is the literal 2v, and its negation is 2v + 1.
using Literal = int;
constexpr Literal kTrue = 0, kFalse = 1;
constexpr Literal negated(Literal literal) { return literal ^ 1; }
constexpr int variable_of(Literal literal) { return literal >> 1; }

class Trail;

// A puzzle's own way to mend broken clauses, where that is quicker than clause learning.
class Guide {
 public:
  enum class Advice { kNone, kMended, kConflict };

  virtual ~Guide() = default;
  // It changes the values of open variables, or gives a clause that follows from the rules and is all false.
  // It assigns nothing, so what it has mended can be mended again without a conflict.
  virtual Advice advise(Trail& trail, std::vector<Literal>& conflict, Watch& watch) = 0;
};

struct Formula {
  // An edge of the graph, which is there only while its guard holds.
  struct Edge {
    int node, other_node;
    Literal guard;
  };
  // What a cell holds is spelt by the values of a few literals, a bit each.
  using Spelling = std::array<Literal, 6>;

  Literal new_literal() { return 2 * variable_count++; }
  void add(std::initializer_list<Literal> clause) { append(clause, clauses); }
  void add(std::span<const Literal> clause) { append(clause, clauses); }
  static void append(std::span<const Literal> clause, std::vector<int>& list) {
    const size_t start = list.size();
    list.push_back(0);
    for (Literal literal : clause) {
      if (literal == kTrue) return list.resize(start);
      if (literal != kFalse) {
        list.push_back(literal);
        ++list[start];
      }
    }
  }

  int variable_count = 1;
  std::vector<int> clauses;  // Each clause is stored as its size and then its literals.
  std::vector<int> advice;   // Long clauses that follow from those. They steer a repair, and never propagate.
  // Literals that are best flipped together, as a guess at how to mend a cut.
  std::vector<std::vector<Literal>> moves;
  std::vector<Literal> doubles;  // For each cell of a meander, whether it is a double.
  std::vector<Literal> lanes;    // For each lane of a Light Up, whether it has a bulb.
  std::shared_ptr<Guide> guide;
  int node_count = 0;
  std::vector<Edge> edges;
  std::vector<Spelling> spellings;         // One for each cell.
  std::array<uint8_t, 8> spelt_symbols{};  // For each bit of a cell, the values that spell its symbol.
  // The literals of a spelling from this one on may be left false, which leaves a choice of symbols open.
  // `finish` makes those choices, in a model that has any.
  size_t first_optional = std::tuple_size_v<Spelling>;
  std::function<Cells(const Cells&)> finish = std::identity();
};

// A block may hold a choice of all five numbers, and then tells the number of its bulbs.
Formula lightup_formula(const Cells& cells, int width, Watch& watch);
Formula meander_formula(const Cells& cells, int width, Watch& watch);

}  // namespace lampline

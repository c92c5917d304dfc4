#include "search/meander/bridges.hpp"

#include "search/oracle.hpp"

namespace lampline::meander {
namespace {

constexpr int64_t kEffortPerBridge = 5'000'000;

// Gives for each bridge the literal that takes it away.
std::vector<Literal> add_bridges(Formula& formula, const Cells& shaped) {
  std::vector<uint8_t> is_off(2 * formula.variable_count);
  for (size_t cell = 0; cell < shaped.size(); ++cell) {
    for (Side side : kSides) is_off[formula.spellings[cell][side]] = !(shaped[cell] & kTouching[side]);
  }
  DisjointSets subtours(formula.node_count);
  for (const auto& [node, other, guard] : formula.edges) {
    if (!is_off[guard]) subtours.join(node, other);
  }
  std::vector<Literal> removals;
  for (int node = 1; node < formula.node_count; ++node) {
    if (subtours.join(0, node))
      formula.edges.push_back({0, node, negated(removals.emplace_back(formula.new_literal()))});
  }
  return removals;
}

}  // namespace

std::optional<Cells> join_subtours(const Board& board, const Cells& cells, Cells shaped, Watch& watch) {
  watch.reserve(kMeanderOracleBytesPerCell * cells.size());
  Formula formula = meander_formula(cells, board.width, watch);
  const std::vector<Literal> removals = add_bridges(formula, shaped);
  SatOracle oracle(cells, std::move(formula), watch);
  for (uint8_t& tiles : shaped) tiles &= -tiles;  // Either double will do, since only links are read.
  oracle.refer_to(shaped, false, watch);
  for (Literal removal : removals) {
    oracle.solver().assume(removal);
    if (oracle.solve(kEffortPerBridge, watch) != true) return std::nullopt;
    oracle.adopt();
  }
  return oracle.solution();
}

}  // namespace lampline::meander

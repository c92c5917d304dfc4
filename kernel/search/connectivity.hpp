// Whether a graph is still connected after a few edges are taken from a connected one.
//
// A search spreads from both ends of each lost edge, all at one pace, and ends when they have all met or one
// has nowhere to go. So it costs about as much as the smaller pieces are large, and not the whole graph.
#pragma once

#include <span>
#include <vector>

#include "common/containers.hpp"
#include "search/formula.hpp"

namespace lampline {

class Connectivity {
 public:
  Connectivity(const Formula& formula, Watch& watch);

  // `holds` has a byte for each literal, and `flips` are those that did not hold in the connected graph.
  // If it is now in pieces, `cut` gets the guards of the edges out of one, nearest to the flips first.
  bool find_cut(std::span<const Literal> flips, const std::vector<uint8_t>& holds, std::vector<Literal>& cut,
                Watch& watch);

  // Merges the nodes and drops the edges that are settled for good. It pays once searches have cost as much.
  void contract(Watch& watch, const std::function<bool(Literal)>& is_certain);
  int64_t work() const { return work_; }
  bool is_stale() const { return work_ - contracted_at_ > 20 * std::ssize(edges_) + literal_count_; }

 private:
  struct Arc {
    int node;
    Literal guard;
  };

  int closed_group(const std::vector<uint8_t>& holds, DisjointSets& groups);

  std::vector<Formula::Edge> edges_;
  int literal_count_;
  int64_t work_ = 0, contracted_at_ = 0;
  Lists<Arc> arcs_;
  Lists<int> guarded_;  // For each literal, the ends of its edges.
  Marks seen_;
  std::vector<int> group_of_, reached_;
};

}  // namespace lampline

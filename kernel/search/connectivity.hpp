// Whether a graph is still connected after a few edges are taken from a connected one, the *reference*.
//
// A search spreads from both ends of each lost edge, all at one pace, and ends when they have all met or one
// has nowhere to go. So it costs about as much as the smaller pieces are large, and not the whole graph. The
// pieces of a loop are long, so it crosses a *cluster* of nodes in one step, until one of their edges
// changes.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "common/containers.hpp"
#include "search/formula.hpp"

namespace lampline {

class Connectivity {
 public:
  Connectivity(const Formula& formula, Watch& watch);
  Connectivity(Connectivity&&) = default;  // Or the bindings would try to copy it.

  // `holds` has a byte for each literal, and `flips` are those that do not hold in the reference.
  bool is_split(std::span<const Literal> flips, const std::vector<uint8_t>& holds, Watch& watch);
  // After `is_split` has found a split: the guards of the edges out of one piece, nearest to the flips first,
  // up to about `most`.
  void list_cut(size_t most, std::vector<Literal>& cut, Watch& watch);
  // Breaks up the clusters that these flips touch. Call it for each change to the reference.
  void disturb(std::span<const Literal> flips);

  // Merges the ends of each edge that is always there, and drops the edges that never are. `is_stale` says
  // when the searches have cost enough to make that worth doing again.
  void contract(Watch& watch, const std::function<bool(Literal)>& is_certain);
  bool is_stale() const { return work_ - contracted_at_ > 10 * std::ssize(edges_) + literal_count_; }

 private:
  struct Arc {
    int node;
    Literal guard;
  };
  struct Cluster {
    std::vector<int> members;
    std::vector<Arc> exits;
  };

  bool is_loose(int node) const { return !clusters_[leader_of_[node]]; }
  void grow_cluster(int leader, const std::vector<uint8_t>& holds);
  int closed_group(const std::vector<uint8_t>& holds);
  void charge(int64_t work, Watch& watch) {
    watch.tick(work);
    work_ += work;
  }

  std::vector<Formula::Edge> edges_;
  int literal_count_;
  int64_t work_ = 0, contracted_at_ = 0, clustered_at_ = 0;
  Lists<Arc> arcs_;
  Lists<int> guarded_;  // For each literal, the ends of its edges.

  // A cluster is kept by one member, its leader. A node that is in none is *loose*, and its own leader.
  std::vector<std::unique_ptr<Cluster>> clusters_;
  std::vector<int> leader_of_, loose_;

  // The last search, which sees leaders only.
  Marks seen_;
  std::vector<int> group_of_, reached_;
  DisjointSets groups_{0};
  int closed_ = 0;
};

}  // namespace lampline

#include "search/connectivity.hpp"

#include <algorithm>
#include <utility>

namespace lampline {
namespace {

constexpr int kNone = -1, kLargestCluster = 128, kWorkPerLooseNode = 6;

}  // namespace

Connectivity::Connectivity(const Formula& formula, Watch& watch)
    : edges_(formula.edges),
      literal_count_(2 * formula.variable_count),
      clusters_(formula.node_count),
      leader_of_(formula.node_count),
      seen_(formula.node_count),
      group_of_(formula.node_count) {
  contract(watch, [](Literal literal) { return literal == kTrue; });
}

void Connectivity::contract(Watch& watch, const std::function<bool(Literal)>& is_certain) {
  DisjointSets joined(group_of_.size());
  for (const auto& [node, other, guard] : edges_) {
    if (is_certain(guard)) joined.join(node, other);
  }
  for (auto& [node, other, guard] : edges_) {
    node = joined.find(node);
    other = joined.find(other);
  }
  std::erase_if(edges_, [&](const auto& edge) {
    return edge.node == edge.other_node || is_certain(negated(edge.guard));
  });
  arcs_ = Lists<Arc>(group_of_.size(), [&](auto add) {
    watch.check();
    for (const auto& [node, other, guard] : edges_) {
      add(node, {other, guard});
      add(other, {node, guard});
    }
  });
  guarded_ = Lists<int>(literal_count_, [&](auto add) {
    watch.check();
    for (const auto& [node, other, guard] : edges_) {
      add(guard, node);
      add(guard, other);
    }
  });
  loose_.clear();
  contracted_at_ = work_;
  for (int node = 0; node < std::ssize(leader_of_); ++node) {
    clusters_[node].reset();
    leader_of_[node] = node;
    if (!arcs_[node].empty()) loose_.push_back(node);
  }
}

void Connectivity::grow_cluster(int leader, const std::vector<uint8_t>& holds) {
  auto& [members, exits] = *(clusters_[leader] = std::make_unique<Cluster>());
  members.push_back(leader);
  for (size_t next = 0; next < members.size(); ++next) {
    for (const Arc& arc : arcs_[members[next]]) {
      if (!holds[arc.guard] || leader_of_[arc.node] == leader) continue;
      if (is_loose(arc.node) && std::ssize(members) < kLargestCluster) {
        leader_of_[arc.node] = leader;
        members.push_back(arc.node);
      } else {
        exits.push_back(arc);
      }
    }
  }
}

void Connectivity::disturb(std::span<const Literal> flips) {
  for (Literal flip : flips) {
    for (Literal guard : {flip, negated(flip)}) {
      for (int node : guarded_[guard]) {
        if (is_loose(node)) continue;
        const std::unique_ptr<Cluster> cluster = std::move(clusters_[leader_of_[node]]);
        for (int member : cluster->members) {
          leader_of_[member] = member;
          loose_.push_back(member);
        }
      }
    }
  }
}

bool Connectivity::is_split(std::span<const Literal> flips, const std::vector<uint8_t>& holds, Watch& watch) {
  if (work_ - clustered_at_ > kWorkPerLooseNode * std::ssize(loose_)) {
    for (int node : loose_) {
      if (is_loose(node)) grow_cluster(node, holds);
    }
    loose_.clear();
    clustered_at_ = work_;
  }
  // The clusters that survive `disturb` have the same edges as in the reference.
  disturb(flips);
  seen_.clear();
  reached_.clear();
  for (Literal flip : flips) {
    for (int node : guarded_[negated(flip)]) {
      if (seen_.add(node)) {
        group_of_[node] = static_cast<int>(reached_.size());
        reached_.push_back(node);
      }
    }
  }
  if (reached_.empty()) return false;
  closed_ = closed_group(holds);
  charge(2 * std::ssize(reached_), watch);
  return closed_ != kNone;
}

int Connectivity::closed_group(const std::vector<uint8_t>& holds) {
  groups_ = DisjointSets(reached_.size());
  std::vector<int> waiting(reached_.size(), 1);
  for (size_t next = 0, group_count = reached_.size(); group_count > 1; ++next) {
    const int node = reached_[next];
    int group = groups_.find(group_of_[node]);
    for (const Arc& arc : clusters_[node] ? clusters_[node]->exits : arcs_[node]) {
      if (!holds[arc.guard]) continue;
      const int to = leader_of_[arc.node];
      if (seen_.add(to)) {
        group_of_[to] = group;
        ++waiting[group];
        reached_.push_back(to);
      } else if (const int other = groups_.find(group_of_[to]); groups_.join(group, other)) {
        waiting[std::min(group, other)] += waiting[std::max(group, other)];
        group = std::min(group, other);
        --group_count;
      }
    }
    if (--waiting[group] == 0 && group_count > 1) return group;
  }
  return kNone;
}

void Connectivity::list_cut(size_t most, std::vector<Literal>& cut, Watch& watch) {
  const auto is_inside = [&](int leader) {
    return seen_.has(leader) && groups_.find(group_of_[leader]) == closed_;
  };
  cut.clear();
  for (const int& leader : reached_) {
    if (cut.size() >= most) break;
    if (!is_inside(leader)) continue;
    const auto nodes = clusters_[leader] ? clusters_[leader]->members : std::span(&leader, 1);
    charge(std::ssize(nodes) - 1, watch);
    for (int node : nodes) {
      for (const Arc& arc : arcs_[node]) {
        if (!is_inside(leader_of_[arc.node])) cut.push_back(arc.guard);
      }
    }
  }
}

}  // namespace lampline

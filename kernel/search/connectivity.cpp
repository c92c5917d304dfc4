#include "search/connectivity.hpp"

#include <algorithm>

namespace lampline {
namespace {

constexpr int kNone = -1;

}  // namespace

Connectivity::Connectivity(const Formula& formula, Watch& watch)
    : edges_(formula.edges),
      literal_count_(2 * formula.variable_count),
      seen_(formula.node_count),
      group_of_(formula.node_count) {
  contract(watch, [](Literal literal) { return literal == kTrue; });
}

void Connectivity::contract(Watch& watch, const std::function<bool(Literal)>& is_certain) {
  DisjointSets joined(group_of_.size());
  for (const auto& [node, other, guard] : edges_) {
    if (is_certain(guard)) joined.join(node, other);
  }
  for (auto& [node, other, guard] : edges_) node = joined.find(node), other = joined.find(other);
  std::erase_if(edges_, [&](const auto& edge) {
    return edge.node == edge.other_node || is_certain(negated(edge.guard));
  });
  arcs_ = Lists<Arc>(group_of_.size(), [&](auto add) {
    watch.check();
    for (const auto& [node, other, guard] : edges_) add(node, {other, guard}), add(other, {node, guard});
  });
  guarded_ = Lists<int>(literal_count_, [&](auto add) {
    watch.check();
    for (const auto& [node, other, guard] : edges_) add(guard, node), add(guard, other);
  });
  contracted_at_ = work_;
}

bool Connectivity::find_cut(std::span<const Literal> flips, const std::vector<uint8_t>& holds,
                            std::vector<Literal>& cut, Watch& watch) {
  seen_.clear(), reached_.clear();
  for (Literal flip : flips) {
    for (int node : guarded_[negated(flip)]) {
      if (seen_.add(node)) group_of_[node] = static_cast<int>(reached_.size()), reached_.push_back(node);
    }
  }
  if (reached_.empty()) return false;
  DisjointSets groups(reached_.size());
  const int closed = closed_group(holds, groups);
  watch.tick(2 * std::ssize(reached_)), work_ += 2 * std::ssize(reached_);
  if (closed == kNone) return false;
  const auto is_inside = [&](int node) { return seen_.has(node) && groups.find(group_of_[node]) == closed; };
  cut.clear();
  for (int node : reached_) {
    if (!is_inside(node)) continue;
    for (const Arc& arc : arcs_[node]) {
      if (!is_inside(arc.node)) cut.push_back(arc.guard);
    }
  }
  return true;
}

int Connectivity::closed_group(const std::vector<uint8_t>& holds, DisjointSets& groups) {
  std::vector<int> waiting(reached_.size(), 1);
  for (size_t next = 0, group_count = reached_.size(); group_count > 1; ++next) {
    const int node = reached_[next];
    int group = groups.find(group_of_[node]);
    for (const Arc& arc : arcs_[node]) {
      if (!holds[arc.guard]) continue;
      if (seen_.add(arc.node)) {
        group_of_[arc.node] = group, ++waiting[group], reached_.push_back(arc.node);
      } else if (const int other = groups.find(group_of_[arc.node]); groups.join(group, other)) {
        waiting[std::min(group, other)] += waiting[std::max(group, other)];
        group = std::min(group, other), --group_count;
      }
    }
    if (--waiting[group] == 0 && group_count > 1) return group;
  }
  return kNone;
}

}  // namespace lampline

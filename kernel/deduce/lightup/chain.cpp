#include "deduce/lightup/chain.hpp"

namespace lampline::deduce {
namespace {

constexpr Technique kChain{"chain", kHard};

}  // namespace

Chains::Chains(const LightUpReasoner& reasoner)
    : reasoner_(reasoner), trees_(4, Tree(reasoner.variables())) {}

void Chains::Tree::add(const Node& node) {
  if (!reached.add(node.literal)) return;
  node_of[node.literal] = static_cast<int>(nodes.size());
  nodes.push_back(node);
}

[[gnu::flatten]] void Chains::grow(Tree& tree, int bulb, int most_pairs) const {
  tree.nodes.clear(), tree.reached.clear();
  tree.add({literal_of(bulb, true), -1, -1, 0});
  for (int at = 0; at < static_cast<int>(tree.nodes.size()); ++at) {
    const int cell = variable_of(tree.nodes[at].literal), pairs = tree.nodes[at].pairs;
    reasoner_.effort().spend(2);
    if (value_of(tree.nodes[at].literal)) {
      for_excluded(reasoner_, cell, [&](int other) { tree.add({literal_of(other, false), at, -1, pairs}); });
    } else if (pairs < most_pairs) {
      for_needs_served(reasoner_, cell, 2, [&](int anchor) {
        const Need need = *need_at(reasoner_, anchor, 2);
        for (int other : need.spots) {
          if (need.spare() == 1 && other != cell) tree.add({literal_of(other, true), at, anchor, pairs + 1});
        }
      });
    }
  }
}

std::optional<Step> Chains::at(int cell, int most_pairs) {
  const std::optional<Need> need = need_at(reasoner_, cell, 2);
  if (!need || need->spare() != 1) return std::nullopt;
  std::optional<Step> best;
  for (int a = 0; a < need->spots.size(); ++a) {
    grow(trees_[a], need->spots.begin()[a], most_pairs - 1);
    for (int b = 0; b < a; ++b) {
      for (const Tree::Node& node : trees_[a].nodes) {
        if (!trees_[b].reached.has(node.literal)) continue;
        const int pairs = 1 + node.pairs + trees_[b].nodes[trees_[b].node_of[node.literal]].pairs;
        if (pairs > most_pairs) continue;
        best = joined(cell, trees_[b], trees_[a], node.literal);
        most_pairs = pairs - 1;
      }
    }
  }
  return best;
}

Step Chains::joined(int need, const Tree& left, const Tree& right, Literal shared) const {
  Step step{&kChain, need, {shared}};
  const auto add_branch = [&](const Tree& tree) {
    for (int at = tree.node_of[shared]; tree.nodes[at].parent >= 0; at = tree.nodes[at].parent) {
      const Tree::Node& node = tree.nodes[at];
      const int cell = variable_of(node.literal), before = variable_of(tree.nodes[node.parent].literal);
      const bool is_pair = value_of(node.literal);
      step.parts.push_back(
          {is_pair ? node.need : exclusion(reasoner_, cell, before), is_pair, {cell, before}});
    }
  };
  add_branch(left);
  step.parts.push_back({need, 1, {variable_of(left.nodes[0].literal), variable_of(right.nodes[0].literal)}});
  const auto middle = std::ssize(step.parts);
  add_branch(right);
  std::reverse(step.parts.begin() + middle, step.parts.end());
  for (Part& part : std::span(step.parts).subspan(middle)) std::ranges::reverse(part.cells);
  for (const Part& part : step.parts) step.size += 3 * part.amount;
  return step;
}

}  // namespace lampline::deduce

// Chains in which "at least one of these two" alternates with "at most one of these two".
//
// Such a pair is any two spots of a clue that can spare one, or the only two spots of a dark cell. One end of
// the chain or the other holds a bulb, so a cell that both rule out is empty; if the ends meet, there is one.
// From the pair at hand the chain grows both ways, breadth first.
//
// Parts: pairs (anchored at their need), with the exclusion between each and the next; for an empty cell,
// also its exclusions with the first and the last end.
#pragma once

#include "deduce/lightup/needs.hpp"

namespace lampline::deduce {

class Chains {
 public:
  explicit Chains(const LightUpReasoner& reasoner);

  // The shortest chain of at most so many pairs, one of which belongs to this clue or dark cell.
  std::optional<Step> at(int cell, int most_pairs);

 private:
  // All that follows from one bulb along single chains.
  struct Tree {
    struct Node {
      Literal literal;
      int parent, need, pairs;
    };
    explicit Tree(int cells) : reached(2 * cells), node_of(2 * cells) {}
    void add(const Node& node);

    std::vector<Node> nodes;
    Marks reached;
    std::vector<int> node_of;
  };

  void grow(Tree& tree, int bulb, int most_pairs) const;
  Step joined(int need, const Tree& left, const Tree& right, Literal shared) const;

  const LightUpReasoner& reasoner_;
  std::vector<Tree> trees_;
};

}  // namespace lampline::deduce

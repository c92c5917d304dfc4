// What-ifs inside what-ifs. This is search, written down: a backtracker with look-ahead that keeps its proof.
//
// It works outwards from the first supposition, and drops any case split that the contradiction turns out
// not to rest on, so the rest of a large board costs little.
#pragma once

#include "deduce/what_if.hpp"

namespace lampline::deduce {

class NestedWhatIfs {
 public:
  NestedWhatIfs(Reasoner& reasoner, WhatIfs& what_ifs);

  // The open literals that `forced` rules out, the most promising first.
  std::vector<Literal> targets(const Cells& forced);
  // A refutation found within this much effort.
  std::optional<Step> refute(Literal literal, int64_t effort);
  // The shortest of a few refutations of the targets. None if this much effort finds none.
  std::optional<Step> shortest(const std::vector<Literal>& targets, int64_t most_effort);

 private:
  struct Choice {
    Literal literal = -1;
    bool fails = false;
  };

  std::optional<Step> refute_within(Literal literal, int depth);
  std::optional<Step> drive_to_contradiction(int depth);
  Choice look_ahead();
  std::vector<int> nearest_open();

  Reasoner& reasoner_;
  WhatIfs& what_ifs_;
  Pruner pruner_;
  Marks met_;
  size_t start_ = 0;  // Where the outermost supposition is on the trail.
  int64_t deadline_ = 0;
};

}  // namespace lampline::deduce

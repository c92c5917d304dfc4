#include "deduce/nested_what_if.hpp"

#include <algorithm>

namespace lampline::deduce {
namespace {

constexpr int kMostDepth = 60;
constexpr size_t kLookAhead = 120, kMostTargets = 48;
constexpr int64_t kFirstEffort = 100'000;
constexpr int kRivals = 6;

bool rests_on_supposition(const Step& step) { return step.chain.front().technique == &kSuppose; }

}  // namespace

NestedWhatIfs::NestedWhatIfs(Reasoner& reasoner, WhatIfs& what_ifs)
    : reasoner_(reasoner), what_ifs_(what_ifs), pruner_(reasoner), met_(reasoner.variables()) {}

std::vector<Literal> NestedWhatIfs::targets(const Cells& forced) {
  std::vector<std::pair<int, Literal>> ranked;
  for (Literal literal = 0; literal < 2 * reasoner_.variables(); ++literal) {
    if (!reasoner_.is_open(variable_of(literal)) || reasoner_.allows(forced, literal)) continue;
    ranked.emplace_back(-what_ifs_.probe(literal).settled, literal);
  }
  std::ranges::sort(ranked);
  std::vector<Literal> literals;
  for (auto [_, literal] : ranked) literals.push_back(literal);
  return literals;
}

std::optional<Step> NestedWhatIfs::shortest(const std::vector<Literal>& targets, int64_t most_effort) {
  const int64_t end = reasoner_.effort().spent() + most_effort;
  std::optional<Step> best;
  for (int64_t effort = kFirstEffort; !best && reasoner_.effort().spent() < end && effort / 4 < most_effort;
       effort *= 4) {
    int found = 0;
    for (size_t at = 0; at < std::min(targets.size(), kMostTargets) && found < kRivals; ++at) {
      std::optional<Step> step = refute(targets[at], std::min(effort, end - reasoner_.effort().spent()));
      found += step.has_value();
      if (step && (!best || step->size < best->size)) best = std::move(step);
    }
  }
  return best;
}

std::optional<Step> NestedWhatIfs::refute(Literal literal, int64_t effort) {
  start_ = reasoner_.trail().size();
  deadline_ = reasoner_.effort().spent() + effort;
  std::optional<Step> step = refute_within(literal, 0);
  if (!step || !rests_on_supposition(*step)) return std::nullopt;
  step->technique = &kNestedWhatIf;
  return step;
}

std::optional<Step> NestedWhatIfs::refute_within(Literal literal, int depth) {
  const size_t first = reasoner_.moves().size();
  reasoner_.suppose(literal);
  std::optional<Step> step;
  if (std::optional<Step> ending = drive_to_contradiction(depth)) {
    step = Step{.technique = &kWhatIf, .conclusions = {literal ^ 1}, .size = ending->size};
    pruner_.trace(first, ending->premises);
    pruner_.add_to(*step);
    std::ranges::move(ending->chain, std::back_inserter(step->chain));
    const auto has_chain = [](const Step& inner) { return !inner.chain.empty(); };
    if (std::ranges::any_of(step->chain, has_chain)) step->technique = &kNestedWhatIf;
  }
  reasoner_.undo(first);
  return step;
}

// The last steps of a chain, with their premises.
std::optional<Step> NestedWhatIfs::drive_to_contradiction(int depth) {
  while (reasoner_.propagate()) {
    if (reasoner_.effort().spent() > deadline_ || depth > kMostDepth) return std::nullopt;
    const Choice choice = look_ahead();
    if (choice.literal < 0) return std::nullopt;
    std::optional<Step> inner =
        choice.fails ? what_ifs_.refutation(choice.literal) : refute_within(choice.literal, depth + 1);
    if (!inner || !rests_on_supposition(*inner)) return inner;
    reasoner_.apply(std::move(*inner));
  }
  Step fault = reasoner_.describe_fault();
  return Step{.premises = fault.premises, .chain = {fault}, .size = 1};
}

// The supposition nearby that fails soonest, else a case split that settles much in both cases.
NestedWhatIfs::Choice NestedWhatIfs::look_ahead() {
  Choice choice;
  int least = INT_MAX;
  int64_t most = 0;
  for (int variable : nearest_open()) {
    const Literal literal = literal_of(variable, true);
    const auto yes = what_ifs_.probe(literal, least), no = what_ifs_.probe(literal ^ 1, least);
    if (yes.steps > 0 && yes.steps < least) least = yes.steps, choice = {literal, true};
    if (no.steps > 0 && no.steps < least) least = no.steps, choice = {literal ^ 1, true};
    const int64_t promise = int64_t{yes.settled} * no.settled;
    if (!choice.fails && promise > most) most = promise, choice = {literal ^ (no.settled > yes.settled)};
  }
  return choice;
}

// Breadth first from what has been settled since the outermost supposition.
std::vector<int> NestedWhatIfs::nearest_open() {
  std::vector<int> open, nearby, reached;
  met_.clear();
  for (size_t at = start_; at < reasoner_.trail().size(); ++at) {
    reached.push_back(variable_of(reasoner_.trail()[at]));
    met_.add(reached.back());
  }
  for (size_t at = 0; at < reached.size() && open.size() < kLookAhead; ++at) {
    nearby.clear();
    reasoner_.add_nearby(reached[at], nearby);
    reasoner_.effort().spend(nearby.size() / 2 + 1);
    for (int variable : nearby) {
      if (!met_.add(variable)) continue;
      reached.push_back(variable);
      if (reasoner_.is_open(variable)) open.push_back(variable);
    }
  }
  // A path ties distant parts of a board together.
  const bool is_cut_off = open.empty();
  for (int variable = 0; is_cut_off && variable < reasoner_.variables() && open.size() < kLookAhead;
       ++variable) {
    if (reasoner_.is_open(variable)) open.push_back(variable);
  }
  return open;
}

}  // namespace lampline::deduce

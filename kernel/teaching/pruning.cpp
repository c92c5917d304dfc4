#include "teaching/pruning.hpp"

#include <algorithm>

namespace lampline::teaching {
namespace {

int length_of(const Step& step) { return step.chain.empty() ? 1 : step.size + 1; }

}  // namespace

void Pruner::need(std::span<const Literal> literals) {
  sheet_.effort().spend(literals.size() + 1);
  for (Literal literal : literals) {
    const int variable = variable_of(literal);
    if (needed_.add(variable) && sheet_.move_of(variable) < first_) outer_.push_back(literal);
  }
}

int Pruner::trace(size_t first, std::span<const Literal> goals) {
  first_ = first;
  needed_.clear(), kept_.clear(), outer_.clear();
  need(goals);
  int steps = 0;
  for (size_t move = sheet_.moves().size(); move-- > first;) {
    const auto is_needed = [&](Literal literal) { return needed_.has(variable_of(literal)); };
    if (std::ranges::none_of(sheet_.conclusions(move), is_needed)) continue;
    kept_.push_back(move);
    steps += sheet_.written(move) ? length_of(*sheet_.written(move)) : 1;
    scratch_.clear();
    sheet_.add_premises(move, scratch_);
    need(scratch_);
  }
  return steps;
}

int Pruner::trace_fault(size_t first) {
  fault_.clear();
  sheet_.add_fault_premises(fault_);
  return trace(first, fault_);
}

void Pruner::add_to(Step& what_if) const {
  for (auto move = kept_.rbegin(); move != kept_.rend(); ++move) {
    Step step = sheet_.describe(*move);
    std::erase_if(step.conclusions, [&](Literal literal) { return !needed_.has(variable_of(literal)); });
    what_if.size += length_of(step);
    what_if.chain.push_back(std::move(step));
  }
  what_if.premises.insert(what_if.premises.end(), outer_.begin(), outer_.end());
  sheet_.effort().spend(20 * what_if.size);
}

}  // namespace lampline::teaching

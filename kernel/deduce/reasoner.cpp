#include "deduce/reasoner.hpp"

#include <algorithm>

namespace lampline::deduce {

Reasoner::Reasoner(size_t variables, Effort& effort) : effort_(effort) {
  constexpr size_t kBytesPerVariable = 120;
  effort.reserve(variables * kBytesPerVariable);
  effort.spend(variables);
  states_.assign(variables, kDormant);
  move_of_.resize(variables);
  trail_.reserve(variables);
  moves_.reserve(variables);
}

[[gnu::flatten]] void Reasoner::give(Literal literal) {
  begin(kGiven, -1);
  settle(literal);
}

[[gnu::flatten]] void Reasoner::suppose(Literal literal) {
  first_supposition_ = std::min(first_supposition_, moves_.size());
  begin(kSuppose, -1);
  settle(literal);
}

void Reasoner::apply(Step step) {
  begin(*step.technique, step.anchor);
  moves_.back().written = static_cast<int>(written_.size());
  for (Literal literal : step.conclusions) settle(literal);
  written_.push_back(std::move(step));
}

void Reasoner::undo(size_t moves) {
  if (moves == moves_.size()) return;
  const size_t start = moves_[moves].start;
  effort_.spend(2 * (trail_.size() - start) + 4);
  unsettle(std::span(trail_).subspan(start));
  trail_.resize(start);
  for (size_t move = moves; !written_.empty() && move < moves_.size(); ++move) {
    if (moves_[move].written >= 0) written_.pop_back();
  }
  moves_.resize(moves);
  if (first_supposition_ >= moves) first_supposition_ = SIZE_MAX;
  fault_ = {}, ++stamp_;
}

std::span<const Literal> Reasoner::conclusions(size_t move) const {
  const size_t end = move + 1 < moves_.size() ? moves_[move + 1].start : trail_.size();
  return std::span(trail_).subspan(moves_[move].start, end - moves_[move].start);
}

const Step* Reasoner::written(size_t move) const {
  return moves_[move].written < 0 ? nullptr : &written_[moves_[move].written];
}

void Reasoner::add_premises(size_t move, std::vector<Literal>& premises) const {
  if (const Step* step = written(move)) {
    premises.insert(premises.end(), step->premises.begin(), step->premises.end());
  } else if (moves_[move].anchor >= 0) {
    add_reasons(moves_[move], move, premises);
  }
}

Step Reasoner::describe(size_t move) const {
  if (const Step* step = written(move)) return *step;
  Step step{moves_[move].technique, moves_[move].anchor};
  step.conclusions.assign(conclusions(move).begin(), conclusions(move).end());
  add_premises(move, step.premises);
  step.size = static_cast<int>(step.premises.size());
  return step;
}

Step Reasoner::describe_fault() const {
  Step step{fault_.technique, fault_.anchor};
  add_fault_premises(step.premises);
  return step;
}

Watchlist& Reasoner::changed(size_t slot) {
  while (agendas_.size() <= slot) {
    agendas_.push_back({Watchlist(variables()), trail_.size()});
    for (int variable : focus_) add_to(agendas_.back().list, variable);
  }
  auto& [list, seen] = agendas_[slot];
  for (; seen < trail_.size(); ++seen) add_to(list, variable_of(trail_[seen]));
  return list;
}

[[gnu::flatten]] void Reasoner::add_to(Watchlist& list, int changed) {
  nearby_.clear();
  add_nearby(changed, nearby_);
  effort_.spend(nearby_.size() / 2 + 1);
  for (int variable : nearby_) list.push(variable);
}

}  // namespace lampline::deduce

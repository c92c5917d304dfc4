// Cuts the moves that follow a supposition down to those that a conclusion rests on.
#pragma once

#include "deduce/reasoner.hpp"

namespace lampline::teaching {

class Pruner {
 public:
  explicit Pruner(const Sheet& sheet) : sheet_(sheet), needed_(sheet.variables()) {}

  // Traces `goals` back to the move `first`. Gives the number of steps kept, those of inner chains included.
  int trace(size_t first, std::span<const Literal> goals);
  int trace_fault(size_t first);

  // Whether the last trace came down to the move `first` itself.
  bool used_first() const { return !kept_.empty() && kept_.back() == first_; }
  // Adds the last trace to a what-if: its steps to the chain, and what it took from before to the premises.
  void add_to(Step& what_if) const;

 private:
  void need(std::span<const Literal> literals);

  const Sheet& sheet_;
  Marks needed_;
  size_t first_ = 0;
  std::vector<size_t> kept_;  // Latest first.
  std::vector<Literal> outer_, scratch_, fault_;
};

}  // namespace lampline::teaching

// Refutes a component by its linear relaxation: not even fractions of bulbs could meet its rules.
//
// This sees what a plain matching cannot, such as numbers that ask for more bulbs than their lanes hold,
// on which search and SAT take exponential time. The primal-dual method of Chambolle and Pock, run on an
// infeasible linear program, drifts along a set of multipliers that proves it so, a Farkas certificate. Those
// are rounded and checked in integers, so floating point can miss a proof but never fake one.
#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "search/lightup/components.hpp"

namespace lampline::lightup {
namespace {

// Fractions that come this near to meeting all the rules leave no hope of a proof.
constexpr double kAsGoodAsMet = 0.1;

// Over unknowns from 0 to 1: the sum of `plus`, less `minus` if there is one, reaches `least`.
struct Constraint {
  std::vector<int> plus;
  int minus, least;
  bool is_exact;
};

struct Program {
  int unknowns;
  std::vector<Constraint> constraints;
};

constexpr int kNone = -1;

// There is an unknown for the bulb on each open cell, and one for the bulb in each lane.
Program relax(const Position& position, const Component& component) {
  const Board& board = position.board();
  std::unordered_map<int, int> of_cell, of_lane;
  Program program{0, {}};
  for (int cell : component.cells) of_cell[cell] = program.unknowns++;
  for (int lane : component.lanes) of_lane[lane] = program.unknowns++;
  const auto open_among = [&](const auto& cells) {
    std::vector<int> unknowns;
    for (int cell : cells) {
      if (position.is_open(cell)) unknowns.push_back(of_cell[cell]);
    }
    return unknowns;
  };
  for (int lane : component.lanes)
    program.constraints.push_back({open_among(board.lanes[lane]), of_lane[lane], 0, true});
  for (int clue : component.clues) {
    program.constraints.push_back(
        {open_among(board.clues[clue].whites), kNone, position.missing_at_clue(clue), true});
  }
  each_dark_cell(position, component, [&](int cell) {
    Constraint constraint{{}, position.is_open(cell) ? of_cell[cell] : kNone, 1, false};
    for (int lane : board.spots[cell].lanes) {
      if (position.open_in_lane(lane) > 0) constraint.plus.push_back(of_lane[lane]);
    }
    program.constraints.push_back(std::move(constraint));
  });
  return program;
}

template <class Number>
void add_constraint(const Constraint& constraint, Number times, std::vector<Number>& sums) {
  for (int unknown : constraint.plus) sums[unknown] += times;
  if (constraint.minus != kNone) sums[constraint.minus] -= times;
}

// Whether the constraints, each taken so many times, ask for more than any values of the unknowns can give.
bool is_farkas_certificate(const Program& program, const std::vector<double>& multipliers) {
  double largest = 1e-9;
  for (double multiplier : multipliers) largest = std::max(largest, std::abs(multiplier));
  std::vector<int64_t> coefficients(program.unknowns);
  int64_t shortfall = 0;
  for (size_t at = 0; at < multipliers.size(); ++at) {
    const Constraint& constraint = program.constraints[at];
    int64_t times = std::llround(multipliers[at] / largest * (1 << 30));
    if (!constraint.is_exact) times = std::max<int64_t>(times, 0);
    shortfall += times * constraint.least;
    add_constraint(constraint, times, coefficients);
  }
  for (int64_t coefficient : coefficients) shortfall -= std::max<int64_t>(coefficient, 0);
  return shortfall > 0;
}

class PrimalDual {
 public:
  explicit PrimalDual(const Program& program)
      : program_(program),
        values_(program.unknowns),
        ahead_(program.unknowns),
        pull_(program.unknowns),
        uses_(program.unknowns),
        multipliers_(program.constraints.size()) {
    for (const Constraint& constraint : program.constraints) {
      for (int unknown : constraint.plus) ++uses_[unknown];
      if (constraint.minus != kNone) ++uses_[constraint.minus];
    }
  }

  // Gives how far the values were from meeting the constraints, in all.
  double iterate() {
    double violation = 0;
    for (size_t at = 0; at < multipliers_.size(); ++at) {
      const Constraint& constraint = program_.constraints[at];
      double gap = constraint.least + (constraint.minus == kNone ? 0 : ahead_[constraint.minus]);
      for (int unknown : constraint.plus) gap -= ahead_[unknown];
      double& multiplier = multipliers_[at];
      violation += constraint.is_exact ? std::abs(gap) : std::max(gap, 0.0);
      multiplier += gap / (constraint.plus.size() + 1);
      if (!constraint.is_exact) multiplier = std::max(multiplier, 0.0);
      add_constraint(constraint, multiplier, pull_);
    }
    for (size_t at = 0; at < values_.size(); ++at) {
      const double next = std::clamp(values_[at] + pull_[at] / uses_[at], 0.0, 1.0);
      ahead_[at] = 2 * next - values_[at];
      values_[at] = next, pull_[at] = 0;
    }
    return violation;
  }

  const std::vector<double>& multipliers() const { return multipliers_; }

 private:
  const Program& program_;
  std::vector<double> values_, ahead_, pull_, uses_, multipliers_;
};

}  // namespace

bool refuted_by_relaxation(const Position& position, const Component& component, int64_t effort,
                           Watch& watch) {
  const Program program = relax(position, component);
  PrimalDual method(program);
  for (int64_t stretch = 16; effort > 0; stretch += stretch / 2) {
    std::vector<double> drift = method.multipliers();
    for (int64_t left = stretch; left > 0 && effort > 0; --left, effort -= program.constraints.size()) {
      if (method.iterate() < kAsGoodAsMet) return false;
      watch.tick(program.constraints.size());
    }
    for (size_t at = 0; at < drift.size(); ++at) drift[at] = method.multipliers()[at] - drift[at];
    if (is_farkas_certificate(program, drift)) return true;
  }
  return false;
}

}  // namespace lampline::lightup

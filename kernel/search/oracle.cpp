#include "search/oracle.hpp"

#include <algorithm>
#include <bit>

namespace lampline {

SatOracle::SatOracle(const Cells& cells, Formula formula, Watch& watch)
    : cells_(cells),
      spellings_(std::move(formula.spellings)),
      spelt_symbols_(formula.spelt_symbols),
      first_optional_(formula.first_optional),
      finish_(std::move(formula.finish)),
      cells_of_(formula.variable_count,
                [&](auto add) {
                  for (int cell = 0; cell < std::ssize(cells); ++cell) {
                    for (Literal literal : std::span(spellings_[cell]).first(first_optional_)) {
                      if (literal > kFalse) add(variable_of(literal), cell);
                    }
                  }
                }),
      giver_(formula.variable_count),
      solver_(formula, watch) {}

Formula::Spelling SatOracle::spelt(int cell, int symbol) const {
  if (!std::has_single_bit(static_cast<unsigned>(symbol)) || !(cells_.at(cell) & symbol)) {
    throw std::invalid_argument("the cell cannot hold this symbol");
  }
  Formula::Spelling literals = spellings_[cell];
  const int values = spelt_symbols_[std::countr_zero(static_cast<unsigned>(symbol))];
  for (size_t at = 0; at < literals.size(); ++at) literals[at] ^= !(values >> at & 1);
  return literals;
}

void SatOracle::give(int cell, int symbol) {
  for (Literal literal : spelt(cell, symbol)) {
    if (solver_.trail().is_open(literal)) giver_[variable_of(literal)] = cell;
    if (solver_.trail().is_false(literal) && !solver_.is_refuted()) refused_ = cell;
    solver_.assume(literal);
  }
}

void SatOracle::push(const std::vector<Clue>& clues, Watch& watch) {
  solver_.push(watch);
  for (const auto& [cell, symbol] : clues) give(cell, symbol);
}

void SatOracle::pop() {
  if (solver_.frames() == 0) throw std::invalid_argument("no clues were pushed");
  solver_.pop();
  if (!solver_.is_refuted()) refused_ = -1;
}

// A number on a block follows from the bulbs, so a solution need not show it.
void SatOracle::refer_to(const Cells& solution, bool is_exact, Watch& watch) {
  if (solution.size() != cells_.size()) throw std::invalid_argument("the solution is of another board");
  push({}, watch);
  for (int cell = 0; cell < std::ssize(cells_); ++cell) {
    if (!(solution[cell] & cells_[cell])) continue;
    const Formula::Spelling literals = spelt(cell, solution[cell]);
    for (Literal literal : std::span(literals).first(is_exact ? literals.size() : first_optional_))
      solver_.assume(literal);
  }
  const bool fits = solver_.propagate(watch);
  for (const Formula::Spelling& literals : spellings_) {
    for (Literal literal : std::span(literals).subspan(first_optional_)) {
      if (solver_.trail().is_open(literal)) solver_.assume(negated(literal));
    }
  }
  if (fits) solver_.adopt_assumed();
  pop();
  if (!fits) throw std::invalid_argument("the solution breaks a rule or a clue");
}

std::optional<bool> SatOracle::allows(int cell, int symbol, int64_t effort, Watch& watch) {
  push({{cell, symbol}}, watch);
  const std::optional<bool> answer = solve(effort, watch);
  pop();
  return answer;
}

std::optional<bool> SatOracle::can_differ(int cell, int64_t effort, Watch& watch) {
  std::optional<bool> answer = false;
  const Formula::Spelling literals = spelt(cell, symbol(cell, watch));
  for (size_t at = 0; at < literals.size(); ++at) {
    const Literal literal = literals[at];
    // Making an optional literal false only leaves a choice of symbols open, which is no difference.
    if (solver_.trail().is_true(literal) || (at >= first_optional_ && literal == spellings_[cell][at]))
      continue;
    solver_.push(watch);
    solver_.assume(negated(literal));
    const std::optional<bool> can_flip = solve(effort, watch);
    solver_.pop();
    if (can_flip == true) return true;
    if (can_flip.has_value()) {
      solver_.assume(literal);
    } else {
      answer.reset();
    }
  }
  return answer;
}

int SatOracle::consequences(int cell, int symbol, Watch& watch) {
  push({{cell, symbol}}, watch);
  const size_t count = solver_.propagate(watch) ? solver_.trail().above(solver_.frames() - 1).size() : 0;
  pop();
  return static_cast<int>(count);
}

std::vector<int> SatOracle::changed() const {
  std::vector<int> cells;
  for (Literal flip : solver_.flips()) {
    for (int cell : cells_of_[variable_of(flip)]) cells.push_back(cell);
  }
  return cells;
}

std::vector<int> SatOracle::core() {
  if (!solver_.is_refuted()) throw std::invalid_argument("the clues have not been refuted");
  std::vector<int> cells;
  for (Literal literal : solver_.core()) cells.push_back(giver_[variable_of(literal)]);
  if (refused_ >= 0) cells.push_back(refused_);
  return cells;
}

// The symbols that the reference allows the cell, as bits.
int SatOracle::symbols(int cell) const {
  int values = 0, symbols = 0;
  for (size_t at = 0; at < spellings_.at(cell).size(); ++at)
    values |= solver_.trail().in_reference(spellings_[cell][at]) << at;
  const int known = values | ((1 << first_optional_) - 1);
  for (int bit = 0; bit < 8; ++bit) symbols |= ((spelt_symbols_[bit] & known) == values) << bit;
  return symbols & cells_[cell];
}

int SatOracle::symbol(int cell, Watch& watch) {
  for (size_t at = first_optional_;
       at < spellings_.at(cell).size() && std::popcount<unsigned>(symbols(cell)) > 1; ++at) {
    solver_.adopt_flip(spellings_[cell][at], watch);
  }
  return symbols(cell);
}

Cells SatOracle::solution() const {
  Cells solution(cells_.size());
  for (int cell = 0; cell < std::ssize(cells_); ++cell) solution[cell] = symbols(cell);
  return finish_(solution);
}

}  // namespace lampline

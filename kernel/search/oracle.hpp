// Answers question after question about one board, each by the repair of a known solution.
#pragma once

#include "search/cdcl.hpp"

namespace lampline {

constexpr size_t kLightUpOracleBytesPerCell = 600, kMeanderOracleBytesPerCell = 1500;

// A clue is a cell and one symbol that the board allows it. _kernel/oracle.pyi describes each method.
class SatOracle {
 public:
  using Clue = std::pair<int, int>;

  SatOracle(const Cells& cells, Formula formula, Watch& watch);

  void refer_to(const Cells& solution, bool is_exact, Watch& watch);
  void push(const std::vector<Clue>& clues, Watch& watch);
  void pop();
  void give(int cell, int symbol);

  std::optional<bool> solve(int64_t effort, Watch& watch) { return solver_.solve(effort, watch); }
  std::optional<bool> allows(int cell, int symbol, int64_t effort, Watch& watch);
  std::optional<bool> can_differ(int cell, int64_t effort, Watch& watch);
  int consequences(int cell, int symbol, Watch& watch);

  std::vector<int> changed() const;
  void adopt() { solver_.adopt(); }
  std::vector<int> core();
  int symbol(int cell, Watch& watch);
  Cells solution() const;
  // The solver itself, for questions that cannot be put as clues.
  CdclSolver& solver() { return solver_; }

 private:
  Formula::Spelling spelt(int cell, int symbol) const;
  int symbols(int cell) const;

  Cells cells_;
  std::vector<Formula::Spelling> spellings_;
  std::array<uint8_t, 8> spelt_symbols_;
  size_t first_optional_;
  std::function<Cells(const Cells&)> finish_;
  Lists<int> cells_of_;     // The cells that each variable helps to spell.
  std::vector<int> giver_;  // For each variable, the cell whose clue last assumed it.
  int refused_ = -1;
  CdclSolver solver_;
};

}  // namespace lampline

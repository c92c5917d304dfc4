// Guides the repair of a meander whose double tiles are all known.
#pragma once

#include "common/containers.hpp"
#include "common/random.hpp"
#include "model/meander.hpp"
#include "search/formula.hpp"

namespace lampline::meander {

class AlternatingPaths final : public Guide {
 public:
  AlternatingPaths(const Board& board, const Formula& formula);

  Advice advise(const Trail& trail, std::vector<Literal>& literals, Watch& watch) override;

 private:
  int excess(int cell, const Trail& trail) const;
  Advice search(int start, size_t reach, const Trail& trail, std::vector<Literal>& literals);
  void trace(int cell, int start, const Trail& trail, std::vector<Literal>& literals) const;

  Board board_;
  std::vector<std::array<Literal, 4>> links_;  // For each cell.
  std::vector<int> link_of_;                   // For each variable, or -1.
  std::vector<Side> came_from_;
  std::vector<std::pair<int, bool>> queue_;  // A cell, and whether the path goes on by dropping a link.
  Marks seen_;
  Random random_{0};
};

}  // namespace lampline::meander

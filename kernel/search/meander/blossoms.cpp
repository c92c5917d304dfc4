#include "search/meander/blossoms.hpp"

#include <algorithm>
#include <utility>

#include "search/trail.hpp"

namespace lampline::meander {
namespace {

// A vertex is kPerCell * cell, plus a side for a port, or plus kRest or the next for a rest.
constexpr int kPerCell = 8, kRest = 4, kNobody = -1;
constexpr size_t kFirstReach = 200;

}  // namespace

Blossoms::Blossoms(const Board& board, const Formula& formula, std::span<const int> costly)
    : board_(board),
      variable_count_(formula.variable_count),
      vertices_(kPerCell * board.size()),
      seen_(vertices_.size()),
      climbed_(vertices_.size()) {
  for (int cell = 0; cell < board.size(); ++cell) {
    const Formula::Spelling& links = formula.spellings[cell];
    gadgets_.push_back({{links[0], links[1], links[2], links[3]}, formula.doubles[cell], false});
  }
  for (int cell : costly) gadgets_[cell].is_costly = true;
  cells_of_ = Lists<int>(variable_count_, [&](auto add) {
    for (int cell = 0; cell < board.size(); ++cell) {
      const auto& [links, is_double, _] = gadgets_[cell];
      for (Literal literal : {links[0], links[1], links[2], links[3], is_double}) {
        if (literal > kFalse) add(variable_of(literal), cell);
      }
    }
  });
}

// Any of the cells may be shut in a small region, so all are searched a little before any is searched far.
Guide::Advice Blossoms::advise(Trail& trail, std::vector<Literal>& conflict, Watch& watch) {
  trail_ = &trail;
  watch.tick(std::ssize(trail.unchecked()));
  const std::vector<int> cells = misfits();
  if (cells.empty()) return Advice::kNone;
  for (bool is_thrifty : {true, false}) {
    is_thrifty_ = is_thrifty;
    Ending ending = Ending::kOutOfReach;
    for (size_t reach = kFirstReach; ending == Ending::kOutOfReach; reach *= 4) {
      ending = search_each(cells, reach, watch);
      if (ending == Ending::kOutOfReach && is_shut_in(cells, reach / 2, watch)) ending = Ending::kNoPath;
    }
    if (ending == Ending::kPath) {
      flip_path(end_);
      return Advice::kMended;
    }
    if (!has_spared_) break;
  }
  explain(conflict);
  return Advice::kConflict;
}

Blossoms::Ending Blossoms::search_each(const std::vector<int>& cells, size_t reach, Watch& watch) {
  for (int cell : cells) {
    const Ending ending = exposed_in(cell) == kNobody ? Ending::kOutOfReach : search(cell, reach, watch);
    if (ending != Ending::kOutOfReach) return ending;
  }
  return Ending::kOutOfReach;
}

// Whether two augmenting paths compete for the only way out of a region. It lets the last search take that
// way for a moment, and sees if another cell is then left without a path.
bool Blossoms::is_shut_in(const std::vector<int>& cells, size_t reach, Watch& watch) {
  const std::vector<Literal> flipped = flip_path(vertices_[outer_.back()].mate);
  const Ending ending = search_each(cells, reach, watch);
  for (Literal literal : flipped) trail_->prefer(negated(literal));
  return ending == Ending::kNoPath;
}

std::vector<int> Blossoms::misfits() const {
  std::vector<int> cells;
  for (Literal flip : trail_->unchecked()) {
    if (variable_of(flip) >= variable_count_) continue;
    for (int cell : cells_of_[variable_of(flip)]) {
      if (exposed_in(cell) != kNobody && std::ranges::count(cells, cell) == 0) cells.push_back(cell);
    }
  }
  return cells;
}

int Blossoms::exposed_in(int cell) const {
  int excess = -2 - 2 * trail_->holds()[gadgets_[cell].is_double];
  for (Literal link : gadgets_[cell].links) excess += trail_->holds()[link];
  if (excess == 0) return kNobody;
  int vertex = kPerCell * cell;
  while (mate_of(vertex) != kNobody) ++vertex;
  return vertex;
}

// The vertex that this one is matched to. The first two ports without a link are matched to the rests.
int Blossoms::mate_of(int vertex) const {
  const int at = vertex % kPerCell;
  const Gadget& gadget = gadgets_[vertex / kPerCell];
  const auto& holds = trail_->holds();
  if (at < kRest && holds[gadget.links[at]]) return across(vertex);
  if (holds[gadget.is_double]) return at < kRest ? kNobody : vertex ^ 1;
  for (int port = 0, rest = kRest; port < kRest && rest <= kRest + 1; ++port) {
    if (holds[gadget.links[port]]) continue;
    if (at == port || at == rest) return vertex - at + (at == port ? rest : port);
    ++rest;
  }
  return kNobody;
}

int Blossoms::across(int port) const {
  const Side side = kSides[port % kPerCell];
  return kPerCell * board_.beside(port / kPerCell, side) + opposite(side);
}

// What holds if the two are matched. An edge from a port to a rest has no literal of its own.
Literal Blossoms::literal_of(int vertex, int other) const {
  const Gadget& gadget = gadgets_[vertex / kPerCell];
  if (vertex / kPerCell != other / kPerCell) return gadget.links[vertex % kPerCell];
  return std::min(vertex, other) % kPerCell == kRest ? gadget.is_double : kTrue;
}

Blossoms::Ending Blossoms::search(int cell, size_t reach, Watch& watch) {
  const int root = exposed_in(cell);
  seen_.clear();
  seen_.add(root);
  closed_.clear();
  has_spared_ = false;
  vertices_[root] = {kNobody, kNobody, root, true};
  outer_.assign(1, root);
  for (size_t next = 0; next < outer_.size(); ++next, watch.tick(3)) {
    if (next == reach) return Ending::kOutOfReach;
    const int vertex = outer_[next];
    if (vertex % kPerCell < kRest ? scan_port(vertex) : scan_rest(vertex)) return Ending::kPath;
  }
  return Ending::kNoPath;
}

// These four say whether they have come to the end of an augmenting path.
bool Blossoms::scan_port(int port) {
  const Gadget& gadget = gadgets_[port / kPerCell];
  const Literal link = gadget.links[port % kPerCell];
  const int rest = port - port % kPerCell + kRest;
  if (trail_->is_open(link) && follow(port, across(port))) return true;
  if (trail_->is_false(link) && link != kFalse) closed_.push_back({port, across(port), link});
  return enter(port, rest, gadget.is_double) || enter(port, rest + 1, gadget.is_double);
}

bool Blossoms::scan_rest(int rest) {
  const Gadget& gadget = gadgets_[rest / kPerCell];
  if (trail_->is_false(gadget.is_double)) {
    if (gadget.is_double != kFalse) closed_.push_back({rest, rest ^ 1, gadget.is_double});
  } else if (gadget.is_costly && is_thrifty_) {
    has_spared_ = true;
  } else if (follow(rest, rest ^ 1)) {
    return true;
  }
  for (int turn = random_.below(4), last = turn + 3; turn <= last; ++turn) {
    if (enter(rest, rest - rest % kPerCell + turn % 4, gadget.links[turn % 4])) return true;
  }
  return false;
}

// Follows an edge inside a cell, unless `taken` is true, which fixes the mate of the vertex `to`.
bool Blossoms::enter(int from, int to, Literal taken) {
  if (!trail_->is_true(taken)) return follow(from, to);
  if (taken != kTrue) closed_.push_back({from, to, negated(taken)});
  return false;
}

bool Blossoms::follow(int from, int to) {
  if (seen_.add(to)) {
    const int mate = mate_of(to);
    vertices_[to] = {mate, from, to, false};
    if (mate == kNobody) {
      end_ = to;
      return true;
    }
    seen_.add(mate);
    vertices_[mate] = {to, kNobody, mate, true};
    outer_.push_back(mate);
  } else if (vertices_[to].is_outer && base_of(from) != base_of(to)) {
    const int base = common_base(from, to);
    shrink(from, to, base);
    shrink(to, from, base);
  }
  return false;
}

int Blossoms::base_of(int vertex) {
  while (vertices_[vertex].base != vertex)
    vertex = vertices_[vertex].base = vertices_[vertices_[vertex].base].base;
  return vertex;
}

// The base at which the paths from two vertices to the root meet. It climbs both paths by turns.
int Blossoms::common_base(int vertex, int other) {
  for (climbed_.clear();; std::swap(vertex, other)) {
    if (vertex == kNobody) continue;
    const int base = base_of(vertex);
    const int mate = vertices_[base].mate;
    if (!climbed_.add(base)) return base;
    vertex = mate == kNobody ? kNobody : vertices_[mate].parent;
  }
}

// Takes one side of an odd cycle into the blossom, and points its parents the other way round.
void Blossoms::shrink(int from, int to, int base) {
  while (base_of(from) != base) {
    vertices_[from].parent = to;
    to = vertices_[from].mate;
    if (!std::exchange(vertices_[to].is_outer, true)) outer_.push_back(to);
    for (int vertex : {from, to}) {
      if (vertices_[vertex].base == vertex) vertices_[vertex].base = base;
    }
    from = vertices_[to].parent;
  }
}

// Gives the literals that the alternating path from the root has made to hold.
std::vector<Literal> Blossoms::flip_path(int end) {
  std::vector<Literal> flipped;
  for (int vertex = end; vertex != kNobody;) {
    const int parent = vertices_[vertex].parent;
    const int next = vertices_[parent].mate;
    flipped.push_back(literal_of(vertex, parent));
    if (next != kNobody) flipped.push_back(negated(literal_of(parent, next)));
    vertex = next;
  }
  std::erase_if(flipped, [](Literal literal) { return literal <= kFalse; });
  for (Literal literal : flipped) trail_->prefer(literal);
  return flipped;
}

// Writes why the search failed as a clause: one of the closed edges that it met must open. An edge to an
// inner vertex, or within a blossom, would not have helped and is left out.
void Blossoms::explain(std::vector<Literal>& conflict) {
  conflict.clear();
  for (const auto& [from, to, literal] : closed_) {
    if (!seen_.has(to) || (vertices_[to].is_outer && base_of(to) != base_of(from)))
      conflict.push_back(literal);
  }
}

}  // namespace lampline::meander

#include "search/meander/local_search.hpp"

#include <algorithm>

#include "search/meander/subtours.hpp"

namespace lampline::meander {
namespace {

constexpr int64_t kRepairStepsPerPatience = 1000, kFrozenRepairSteps = 200;

// The classes on either side of a link.
std::array<int, 2> classes_beside(const Board& board, const Colouring& colouring, int link) {
  const auto corners = corners_of(board, Board::link_cell(link));
  const Side side = Board::link_side(link);
  return {colouring.class_of(corners[side]), colouring.class_of(corners[side + 1])};
}

}  // namespace

LocalSearch::LocalSearch(const Board& board, const Cells& cells, Random& random, Watch& watch)
    : board_(board),
      random_(random),
      watch_(watch),
      colouring_(board, cells, random, watch),
      strand_of_(cells.size()) {
  if (std::ranges::none_of(cells, is_optional_double)) two_factor_.emplace(board, cells, random, watch);
  Subtours strands(board, cells, Subtours::Links::kCertain);
  std::vector<int> number(2 * cells.size(), -1);
  for (int cell = 0; cell < board.size(); ++cell) {
    if (is_shaped(cells[cell])) continue;
    int& strand = number[strands.at(cell, kNorth)];
    if (strand < 0) strand = strand_count_++;
    strand_of_[cell] = strand;
    for (Side side : {kNorth, kWest}) {
      if (!is_open_side(cells[cell], side)) continue;
      const int far_strand = strand_of_[board.beside(cell, side)];
      if (far_strand != strand) open_links_.push_back({board.link(cell, side), strand, far_strand});
    }
  }
}

bool LocalSearch::start_anywhere() {
  if (!colouring_.is_consistent()) return false;
  if (!two_factor_) return colouring_.scatter(), true;
  const std::optional<Links> links = two_factor_->find();
  if (links) colouring_.follow(*links);
  return links.has_value();
}

std::optional<Cells> LocalSearch::solve(int patience) {
  for (int best = strand_count_ + 1, idle = 0; idle < patience; ++idle) {
    if (!colouring_.repair(kRepairStepsPerPatience * patience)) break;
    find_pieces();
    join_by_flips();
    if (piece_count_ <= 1) return close_loop(board_, colouring_.shaped(), random_);
    if (piece_count_ < best) best = piece_count_, idle = 0;
    random_.shuffle(borders_);
    std::erase_if(borders_,
                  [&](const OpenLink& border) { return !pieces_.join(border.strand, border.far_strand); });
    two_factor_ ? reroute_borders() : force_borders();
  }
  return std::nullopt;
}

std::optional<Cells> LocalSearch::leftover() {
  return colouring_.repair(kRepairStepsPerPatience) ? std::optional(colouring_.shaped()) : std::nullopt;
}

void LocalSearch::find_pieces() {
  pieces_ = DisjointSets(strand_count_);
  piece_count_ = strand_count_;
  for (const OpenLink& open : open_links_) {
    if (is_on(open.link)) piece_count_ -= pieces_.join(open.strand, open.far_strand);
  }
  borders_.clear();
  for (const OpenLink& open : open_links_) {
    if (pieces_.find(open.strand) != pieces_.find(open.far_strand)) borders_.push_back(open);
  }
  watch_.tick(open_links_.size() + 1);
}

void LocalSearch::join_by_flips() {
  const auto is_healed = [&](const OpenLink& open) {
    return pieces_.find(open.strand) == pieces_.find(open.far_strand);
  };
  for (int before = -1; before != piece_count_;) {
    before = piece_count_;
    for (const OpenLink& border : borders_) {
      for (int group : classes_beside(board_, colouring_, border.link)) {
        if (group == 0 || is_healed(border) || !joins_safely(group)) continue;
        colouring_.flip(group);
        all_toggled_links(group, [&](int piece, int far_piece, bool) {
          piece_count_ -= pieces_.join(piece, far_piece);
          return true;
        });
      }
    }
    std::erase_if(borders_, is_healed);
  }
}

bool LocalSearch::joins_safely(int group) {
  const auto touches = colouring_.touches(group);
  watch_.tick(touches.size());
  if (!std::ranges::all_of(touches, [&](auto touch) { return colouring_.fits(touch.cell, touch.corners); }))
    return false;
  cut_pieces_.clear();
  return all_toggled_links(group, [&](int piece, int, bool is_on) {
    if (!is_on) return true;
    if (std::ranges::count(cut_pieces_, piece) > 0) return false;
    cut_pieces_.push_back(piece);
    return true;
  });
}

// Visits the pieces at both ends of each link round a class, and its state, while `visit` returns true.
template <class Visit>
bool LocalSearch::all_toggled_links(int group, Visit visit) {
  for (const auto [cell, corners] : colouring_.touches(group)) {
    for (Side side : {kEast, kSouth}) {
      if (!(sides_of_pattern(corners) >> side & 1)) continue;
      const int piece = pieces_.find(strand_of_[cell]),
                far_piece = pieces_.find(strand_of_[board_.beside(cell, side)]);
      if (!visit(piece, far_piece, colouring_.crosses(cell, side))) return false;
    }
  }
  return true;
}

void LocalSearch::reroute_borders() {
  Links links(2 * board_.size());
  for (int link = 0; link < std::ssize(links); ++link) links[link] = is_on(link);
  for (const OpenLink& border : borders_) two_factor_->reroute(links, border.link);
  colouring_.follow(links);
}

void LocalSearch::force_borders() {
  for (const OpenLink& border : borders_) {
    if (is_on(border.link)) continue;
    auto [group, other] = classes_beside(board_, colouring_, border.link);
    if (group == 0 || (other != 0 && random_.coin())) std::swap(group, other);
    if (group == other) continue;
    colouring_.flip(group);
    colouring_.freeze(group);
    if (other != 0) colouring_.freeze(other);
    const bool is_repaired = colouring_.repair(kFrozenRepairSteps);
    colouring_.thaw();
    if (!is_repaired) colouring_.repair(kFrozenRepairSteps);
  }
}

}  // namespace lampline::meander

#include "search/meander/colouring.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace lampline::meander {
namespace {

// Picking among the newest suspects keeps the work, and so the memory in use, in one place.
constexpr size_t kNewestSuspects = 32;

// A cell that may be a single tile or just one of the doubles would part pieces only some of the time.
constexpr uint8_t without_lone_double(uint8_t tiles) {
  return is_shaped(tiles) || (tiles & kDoubles) == kDoubles ? tiles : tiles & ~kDoubles;
}

}  // namespace

Colouring::Colouring(const Board& board, const Cells& cells, Random& random, Watch& watch)
    : board_(board),
      cells_(cells),
      random_(random),
      watch_(watch),
      class_of_(corner_count(board), -1),
      base_colours_(corner_count(board)),
      patterns_(cells.size()),
      is_suspect_(cells.size()),
      allowed_(cells.size()),
      weight_(cells.size(), 1) {
  for (int cell = 0; cell < board.size(); ++cell)
    allowed_[cell] = kPatternsOfTiles[without_lone_double(cells[cell])];
  form_classes();
}

// Floods across known links, from the rim first.
void Colouring::form_classes() {
  std::vector<int> reached;
  int group = 0;
  const auto cross = [&](int from, int to, int cell, Side side) {
    if (cell < 0 || cell >= board_.size() || is_open_side(cells_[cell], side)) return;
    const uint8_t colour = base_colours_[from] ^ ((cells_[cell] & kTouching[side]) != 0);
    if (class_of_[to] < 0) class_of_[to] = group, base_colours_[to] = colour, reached.push_back(to);
    is_consistent_ &= base_colours_[to] == colour;
  };
  const auto flood = [&] {
    for (size_t next = 0; next < reached.size(); ++next) {
      const int corner = reached[next], above = corner - board_.width;
      cross(corner, corner + 1, corner, kNorth), cross(corner, corner - 1, corner - 1, kNorth);
      cross(corner, corner + board_.width, corner, kWest), cross(corner, above, above, kWest);
    }
    watch_.tick(reached.size());
    reached.clear(), ++group;
  };
  for (int corner = 0; corner < corner_count(board_); ++corner) {
    if (is_on_rim(board_, corner)) class_of_[corner] = 0, reached.push_back(corner);
  }
  flood();
  for (int corner = 0; corner < corner_count(board_); ++corner) {
    if (class_of_[corner] < 0) class_of_[corner] = group, reached.push_back(corner), flood();
  }
  list_touches(group);
  frozen_in_.resize(group);
  frozen_in_[0] = std::numeric_limits<int>::max();
}

void Colouring::list_touches(int class_count) {
  const auto each_touch = [&](auto visit) {
    for (int cell = board_.size() - 1; cell >= 0; --cell) {
      if (is_shaped(cells_[cell])) continue;
      const auto corners = corners_of(board_, cell);
      for (int at = 0; at < 4; ++at) {
        const int group = class_of_[corners[at]];
        uint8_t same = 0;
        for (int other = 0; other < 4; ++other) same |= (class_of_[corners[other]] == group) << other;
        if (group != 0 && std::countr_zero(same) == at) visit(group, Touch{cell, same});
      }
    }
  };
  first_touch_.assign(class_count + 1, 0);
  each_touch([&](int group, Touch) { ++first_touch_[group]; });
  std::partial_sum(first_touch_.begin(), first_touch_.end(), first_touch_.begin());
  touches_.resize(first_touch_.back());
  each_touch([&](int group, Touch touch) { touches_[--first_touch_[group]] = touch; });
}

void Colouring::scatter() {
  std::vector<uint8_t> flipped(class_count()), colours = base_colours_;
  for (int group = 1; group < class_count(); ++group) flipped[group] = random_.coin();
  for (size_t corner = 0; corner < colours.size(); ++corner) colours[corner] ^= flipped[class_of_[corner]];
  set_patterns(colours);
}

void Colouring::follow(const Links& links) {
  std::vector<uint8_t> colours(corner_count(board_));
  for (int cell = board_.width; cell < board_.size(); ++cell) {
    colours[cell + 1] = colours[cell] ^ links[board_.link(cell, kNorth)];
  }
  set_patterns(colours);
}

void Colouring::set_patterns(const std::vector<uint8_t>& colours) {
  misfit_count_ = 0;
  for (int cell = 0; cell < board_.size(); ++cell) {
    const auto [a, b, c, d] = corners_of(board_, cell);
    patterns_[cell] = colours[a] | colours[b] << 1 | colours[c] << 2 | colours[d] << 3;
    if (!fits(cell)) ++misfit_count_, note(cell);
  }
}

void Colouring::flip(int group) {
  for (const auto [cell, corners] : touches(group)) {
    misfit_count_ += fits(cell) - fits(cell, corners);
    patterns_[cell] ^= corners;
    if (!fits(cell)) note(cell);
  }
}

inline void Colouring::note(int cell) {
  if (!std::exchange(is_suspect_[cell], true)) suspects_.push_back(cell);
}

bool Colouring::repair(int64_t patience) {
  for (int64_t best = misfit_count_, idle = 0; misfit_count_ > 0 && idle < patience; ++idle) {
    step();
    if (misfit_count_ < best) best = misfit_count_, idle = 0;
  }
  return misfit_count_ == 0;
}

void Colouring::step() {
  int misfit;
  for (;;) {
    int& suspect =
        suspects_[suspects_.size() - 1 - random_.below(std::min(suspects_.size(), kNewestSuspects))];
    if (!fits(misfit = suspect)) break;
    is_suspect_[misfit] = false;
    suspect = suspects_.back();
    suspects_.pop_back();
  }
  int best = 0, ties = 0;
  int64_t least = std::numeric_limits<int64_t>::max();
  for (int corner : corners_of(board_, misfit)) {
    const int group = class_of_[corner];
    if (is_frozen(group)) continue;
    int64_t harm = 0;
    for (const auto [cell, corners] : touches(group))
      harm += weight_[cell] * (fits(cell) - fits(cell, corners));
    watch_.tick(touches(group).size());
    if (harm < least) least = harm, ties = 0;
    if (harm == least && random_.below(++ties) == 0) best = group;
  }
  if (best == 0) return thaw();
  if (least >= 0) ++weight_[misfit];
  if (least <= 0) flip(best);
}

Cells Colouring::shaped() const {
  Cells shaped = cells_;
  for (int cell = 0; cell < board_.size(); ++cell) shaped[cell] &= kTilesOfPattern[patterns_[cell]];
  return shaped;
}

}  // namespace lampline::meander

#include "generate/hooked_cross.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "model/lightup.hpp"

namespace lampline::generate {
namespace {

// The blocks around a centre. Distances are in half cells, so that the centre may be a corner.
class View {
 public:
  View(const Cells& cells, int width, int row, int column)
      : cells_(cells), width_(width), height_(cells.size() / width), row_(row), column_(column) {}

  // How many of a place's four images under quarter turns are blocks.
  int blocks(int down, int right) const {
    return is_block(down, right) + is_block(right, -down) + is_block(-down, -right) + is_block(-right, down);
  }

 private:
  bool is_block(int down, int right) const {
    const int row = (row_ + down) / 2;
    const int column = (column_ + right) / 2;
    const bool is_inside = row_ + down >= 0 && column_ + right >= 0 && row < height_ && column < width_;
    return is_inside && cells_[row * width_ + column] > lightup::kOpen;
  }

  const Cells& cells_;
  int width_, height_, row_, column_;
};

bool is_hooked_cross(const View& view) {
  for (int arm = 2; view.blocks(0, arm) == 4; arm += 2) {
    for (int side : {-2, 2}) {
      const bool is_clear = view.blocks(-side, arm) < 2 && view.blocks(side, arm - 2) < 2;
      if (arm > 2 && view.blocks(side, arm) == 4 && is_clear) return true;
    }
  }
  return false;
}

using Place = std::pair<int, int>;

// The blocks that hang together with one, by sides or corners, and whose images are blocks too.
std::set<Place> figure_at(const View& view, Place start) {
  std::set<Place> figure;
  for (std::vector<Place> waiting{start}; !waiting.empty();) {
    const auto [down, right] = waiting.back();
    waiting.pop_back();
    if (view.blocks(down, right) < 4 || !figure.emplace(down, right).second) continue;
    for (int near = 0; near < 9; ++near)
      waiting.emplace_back(down + near / 3 * 2 - 2, right + near % 3 * 2 - 2);
  }
  return figure;
}

}  // namespace

bool has_hooked_cross(const Cells& cells, int width) {
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (cells[cell] <= lightup::kOpen) continue;
    if (is_hooked_cross(View(cells, width, 2 * (cell / width), 2 * (cell % width)))) return true;
  }
  return false;
}

bool has_pinwheel(const Cells& cells, int width) {
  const int height = cells.size() / width;
  const int first = (width - 1) % 2;
  if (width % 2 != height % 2) return false;
  const View view(cells, width, height - 1, width - 1);
  const auto lacks_mirror_image = [&](Place place) { return view.blocks(place.first, -place.second) < 4; };
  for (int down = first; down <= 5; down += 2) {
    for (int right = first; right <= 5; right += 2) {
      // Next to the middle, any arm whirls. Further out it takes a longer one.
      const std::set<Place> figure = figure_at(view, {down, right});
      const size_t least = std::max(down, right) <= 3 ? 2 : 3;
      if (figure.size() >= least && std::ranges::any_of(figure, lacks_mirror_image)) return true;
    }
  }
  return false;
}

}  // namespace lampline::generate

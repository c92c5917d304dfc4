#include "generate/look.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

namespace lampline::generate {
namespace {

// The weights of the choices below were tuned by eye, beside published puzzles.
template <class Item>
Item weighted(Random& random, std::initializer_list<std::pair<int, Item>> choices) {
  int total = 0;
  for (const auto& choice : choices) total += choice.first;
  const auto* choice = choices.begin();
  for (int left = random.below(total); left >= choice->first; ++choice) left -= choice->first;
  return choice->second;
}

bool chance(Random& random, int percent) { return random.below(100) < percent; }

// From a picture such as "##/#.", with the anchor in its middle.
Motif motif_of(std::string_view picture) {
  const int width = std::min(picture.find('/'), picture.size());
  const int height = (picture.size() + 1) / (width + 1);
  Motif motif;
  for (int at = 0; at < std::ssize(picture); ++at) {
    if (picture[at] == '#') motif.push_back({at / (width + 1) - height / 2, at % (width + 1) - width / 2});
  }
  return motif;
}

class Designer {
 public:
  Designer(const LayoutOrder& order, Random& random) : order_(order), random_(random) {}

  LayoutLook look() {
    const bool is_varied = order_.style == Style::kVaried;
    look_.symmetry = is_varied ? richer_symmetry() : order_.symmetry;
    look_.blocks = order_.blocks == kAnyBlocks ? some_blocks() : order_.blocks;
    look_.least_blocks = order_.blocks == kAnyBlocks ? look_.blocks * 3 / 4 : look_.blocks;
    if (order_.style != Style::kRandom) design();
    if (order_.blocks != kAnyBlocks || look_.layers.empty()) look_.layers.emplace_back();
    if (order_.style == Style::kRandom) look_.layers.back().gap = Gap::kNone;
    if (is_varied && look_.blocks > area() * 28 / 100) look_.layers.push_back({.gap = Gap::kNone});
    return look_;
  }

 private:
  int area() const { return order_.width * order_.height; }
  bool is_large() const { return area() > 250; }

  // Picks a symmetry for the varied style. A half turn may be joined by mirrors or quarter turns.
  int richer_symmetry() {
    if (order_.symmetry != kHalfTurn) return order_.symmetry;
    const int square = order_.width == order_.height, odd = order_.width % 2 && order_.height % 2;
    constexpr int kMirrors = kLeftRight | kTopBottom;
    return kHalfTurn |
           weighted<int>(random_, {{60 - 10 * odd, 0},
                                   {14 * square, kQuarterTurns},
                                   {5 + 25 * odd, kMirrors},
                                   {7 * square, kDiagonals},
                                   {(2 + 4 * odd) * square, kQuarterTurns | kMirrors | kDiagonals}});
  }

  int some_blocks() {
    const int percent = is_large() ? weighted<int>(random_, {{1, 11}, {3, 18}, {8, 21}, {6, 24}})
                                   : weighted<int>(random_, {{2, 11}, {3, 16}, {6, 20}, {6, 23}, {4, 27}});
    return (area() * (10 * percent + random_.below(40)) + 500) / 1000;
  }

  void design() {
    look_.choices = weighted<int>(random_, {{2, 3}, {3, 6}, {3, 12}});
    look_.rim_crowding = 2 + random_.below(7);
    look_.lane_cutting = is_large() ? 2 + random_.below(5) : random_.below(6);
    look_.rhythm = weighted<Offset>(
        random_, {{2, {0, 2}}, {2, {2, 2}}, {3, {1, 1}}, {2, {1, 2}}, {1, {0, 3}}, {1, {1, 3}}});
    look_.margin = order_.blocks == kAnyBlocks && area() >= 64 && chance(random_, is_large() ? 2 : 12);
    const int solid = order_.style == Style::kSpaced ? 0 : is_large() ? 3 : 8;
    enum Idea { kDots, kLattice, kDottedLines, kBars, kShapes, kWallpaper };
    Idea idea = weighted<Idea>(random_, {{50, kDots},
                                         {is_large() ? 12 : 28, kLattice},
                                         {60, kDottedLines},
                                         {9 * solid, kBars},
                                         {9 * solid, kShapes},
                                         {3 * solid, kWallpaper}});
    if (look_.blocks < area() / 10) idea = kDots;  // So few blocks settle a board only if they stand apart.
    look_.is_spaced = idea < kBars;
    if (idea == kDots) dots();
    if (idea == kLattice) lattice();
    if (idea == kDottedLines) dotted_lines();
    if (idea == kBars) bars();
    if (idea == kShapes) shapes();
    if (idea == kWallpaper) wallpaper();
  }

  void dots() {
    look_.choices *= 2;
    add_dots();
  }

  void lattice() {
    look_.layers.push_back({.anchors = lattice_for(1)});
    if (chance(random_, 40)) add_dots();
  }

  void dotted_lines() {
    add_motifs(weighted<std::string_view>(random_, {{7, "#./.#"},
                                                    {6, "#../.#./..#"},
                                                    {1, "#.../.#../..#./...#"},
                                                    {2, "#.#.#"},
                                                    {1, "#.#.#.#"},
                                                    {2, "#.#/.#."},
                                                    {1, "#.#.#/.#.#."},
                                                    {1, "#.#/.../#.#"},
                                                    {1, "#..../..#../....#"}}),
               is_large() ? 30 : 55, 110);
    if (chance(random_, 50)) add_motifs(chance(random_, 70) ? "#./.#" : "#.#", 70, 100);
    add_dots();
  }

  void bars() {
    if (chance(random_, is_large() ? 25 : 45)) add_motifs(chance(random_, 80) ? "###" : "####", 15, 65);
    add_motifs("##", 30, is_large() ? 80 : 120);
    if (chance(random_, 50)) add_motifs(chance(random_, 50) ? "#./.#" : "#../.#./..#", 70, 100);
    add_dots();
  }

  void shapes() {
    add_motifs(shape(), 25, is_large() ? 75 : 125);
    if (chance(random_, 50)) add_motifs(chance(random_, 50) ? "##" : "#./.#", 70, 100);
    add_dots();
  }

  void wallpaper() {
    const Motif motif = turned(motif_of(chance(random_, 50) ? "##" : shape()), grain_);
    look_.layers.push_back({{motif}, Gap::kSides, 100, lattice_for(motif.size())});
    if (chance(random_, is_large() ? 80 : 50)) add_dots();
  }

  std::string_view shape() {
    return weighted<std::string_view>(random_, {{6, "##/#."},
                                                {3, "##/##"},
                                                {is_large() ? 12 : 1, ".#./###/.#."},
                                                {2, "###/.#."},
                                                {2, "##./.##"},
                                                {2, "###/#.."},
                                                {2, "##./..#"},
                                                {1, "##../..##"},
                                                {1, "###/#../#.."},
                                                {!is_large(), "#####"}});
  }

  // Among solid motifs, dots keep clear of corners while they can, so that the motifs stand out.
  void add_dots() {
    if (!look_.is_spaced && chance(random_, 70)) look_.layers.push_back({.gap = Gap::kSidesAndCorners});
    look_.layers.emplace_back();
  }

  // Adds a layer of one motif, with all its copies turned the same way or each at random. The layer ends once
  // the board has a share of its blocks, which is drawn from between `least` and `most` percent.
  void add_motifs(std::string_view picture, int least, int most) {
    const int percent = least + random_.below(most - least);
    Layer layer{{},
                chance(random_, look_.is_spaced ? 65 : 85) ? Gap::kSidesAndCorners : Gap::kSides,
                std::min(percent, 100)};
    const bool is_aligned = chance(random_, 50);
    for (int way = 0; way < (is_aligned ? 1 : 8); ++way) {
      layer.motifs.push_back(turned(motif_of(picture), is_aligned ? grain_ : way));
    }
    look_.layers.push_back(std::move(layer));
  }

  static Motif turned(Motif motif, int way) {
    for (auto& [down, right] : motif) {
      if (way & 1) down = -down;
      if (way & 2) right = -right;
      if (way & 4) std::swap(down, right);
    }
    return motif;
  }

  // A lattice with room for about as many motifs of this size as the blocks make, and that spreads them
  // evenly.
  Lattice lattice_for(int size) {
    const int cells = std::clamp((size * area() + look_.blocks / 3) / std::max(look_.blocks, 1), 4, 40);
    Lattice best;
    for (int tries = 0; tries < 6; ++tries) {
      const int rows = 1 + random_.below(4);
      const int columns = (cells + rows / 2) / rows;
      const Lattice next{rows, columns, random_.below(columns), {order_.height / 2, order_.width / 2}};
      if (spacing(next) > std::min(spacing(best), cells - 1)) best = next;
    }
    best.origin.down += random_.below(2);
    best.origin.right += random_.below(2);
    return best;
  }

  // The square of the distance between its nearest points.
  static int spacing(const Lattice& lattice) {
    int least = lattice.columns * lattice.columns;
    for (int step = 1; step <= 4; ++step) {
      const int down = step * lattice.rows, shift = step * lattice.shear % lattice.columns;
      const int right = std::min(shift, lattice.columns - shift);
      least = std::min(least, down * down + right * right);
    }
    return least;
  }

  const LayoutOrder& order_;
  Random& random_;
  LayoutLook look_;
  const int grain_ = random_.below(8);
};

}  // namespace

LayoutLook random_look(const LayoutOrder& order, Random& random) { return Designer(order, random).look(); }

}  // namespace lampline::generate

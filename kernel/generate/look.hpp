// What the blocks of one new Light Up board are to look like.
//
// A setter keeps to one or two ideas on a board: a lattice, diagonals, short bars, a motif that comes again
// and again. A look is such a choice, drawn at random as a few layers of motifs for `Layout` to stamp.
#pragma once

#include <vector>

#include "common/random.hpp"

namespace lampline::generate {

// The maps that carry a layout to itself, as bits.
enum Symmetry { kHalfTurn = 1, kLeftRight = 2, kTopBottom = 4, kQuarterTurns = 8, kDiagonals = 16 };

enum class Style { kVaried, kSpaced, kRandom };

struct Offset {
  int down, right;
};

// Blocks that are placed together, as offsets from their anchor.
using Motif = std::vector<Offset>;

// Every `columns`th cell of every `rows`th row, each row `shear` further right than the last.
struct Lattice {
  int rows = 1, columns = 1, shear = 0;
  Offset origin = {};

  int area() const { return rows * columns; }
  bool has(int row, int column) const {
    const int down = row - origin.down;
    return down % rows == 0 && (column - origin.right - down / rows * shear) % columns == 0;
  }
};

// What a motif may not share with a block that is already there.
enum class Gap { kNone, kSides, kSidesAndCorners };

struct Layer {
  std::vector<Motif> motifs = {{{0, 0}}};
  Gap gap = Gap::kSides;
  int percent = 100;  // It ends once the board has this share of its blocks.
  Lattice anchors = {};
};

struct LayoutLook {
  int symmetry = 0;
  int blocks = 0;
  int least_blocks = 0;  // The layers may run out of room, down to this many.
  std::vector<Layer> layers;
  bool is_spaced = false;  // Not even a motif and its own image may touch.
  int margin = 0;          // The rim is left white, if this is 1.
  int choices = 1;         // Each motif goes to the least crowded of this many places.
  int rim_crowding = 0;    // What the rim adds to that.
  int lane_cutting = 0;    // How welcome a block is in the middle of a long lane.
  Offset rhythm = {};      // A block this far from another, either way round, is welcome.
};

struct LayoutOrder {
  int width, height;
  int blocks;  // Or `kAnyBlocks`, which only the varied style takes.
  int symmetry;
  Style style;
};

constexpr int kAnyBlocks = -1;

LayoutLook random_look(const LayoutOrder& order, Random& random);

}  // namespace lampline::generate

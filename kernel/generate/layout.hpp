// Where the blocks of a new Light Up board stand: in a look, symmetric, and with the white cells connected.
#pragma once

#include <span>

#include "common/containers.hpp"
#include "common/watch.hpp"
#include "generate/look.hpp"
#include "model/lightup.hpp"

namespace lampline::generate {

constexpr bool can_have(int symmetry, int width, int height) {
  return symmetry == 0 || symmetry == kHalfTurn || symmetry == kLeftRight ||
         symmetry == (kHalfTurn | kLeftRight | kTopBottom) ||
         (symmetry == (kHalfTurn | kQuarterTurns) && width == height);
}

// Works on the cells of a solution, in which any cell that is not white is a block.
class Layout {
 public:
  Layout(int width, int height, LayoutLook look, Random& random, Effort& effort);

  // Puts the look's blocks on a white board. False if they found no room.
  bool draw(Cells& cells);
  // Moves some block, with its images, to this cell. False, with no block changed, if it could not.
  bool move_block_to(Cells& cells, int cell);

 private:
  using Stamp = std::vector<int>;  // The cells of a motif, then those of its images.

  void draw_layer(Cells& cells, const Layer& layer);
  std::vector<int> anchors_of(const Lattice& lattice);
  bool make_stamp(int anchor, const Motif& motif, Stamp& stamp) const;
  void add_images(int cell, Stamp& stamp) const;
  bool takes_middle_amiss(const Stamp& stamp) const;
  bool has_room(const Cells& cells, const Stamp& stamp, Gap gap) const;
  bool touches(const Cells& cells, int cell, Gap gap) const;
  int lanes_cut(const Cells& cells, int cell) const;
  void crowd(int cell);
  bool block(Cells& cells, const Stamp& stamp);
  bool can_go_round(const Cells& cells, int block);
  lightup::Few neighbours(int cell) const;

  int width_, height_;
  LayoutLook look_;
  Random& random_;
  Effort& effort_;
  int placed_ = 0;
  std::vector<int> crowding_;
  Marks reached_;
  std::vector<int> flood_;
};

}  // namespace lampline::generate

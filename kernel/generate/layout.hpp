// Where the blocks of a new Light Up board stand: symmetric, in a set number, with the white cells connected.
#pragma once

#include "common/containers.hpp"
#include "common/random.hpp"
#include "common/watch.hpp"
#include "model/lightup.hpp"

namespace lampline::generate {

// The maps that carry a layout to itself, as bits.
enum Symmetry { kHalfTurn = 1, kLeftRight = 2, kTopBottom = 4, kQuarterTurns = 8 };

constexpr bool can_have(int symmetry, int width, int height) {
  return symmetry == 0 || symmetry == kHalfTurn || symmetry == kLeftRight ||
         symmetry == (kHalfTurn | kLeftRight | kTopBottom) ||
         (symmetry == (kHalfTurn | kQuarterTurns) && width == height);
}

// Works on the cells of a solution, in which any cell that is not white is a block.
class Layout {
 public:
  Layout(int width, int height, int symmetry, Random& random, Effort& effort);

  // Puts exactly this many blocks on a white board. False if it got stuck on the way.
  bool scatter(Cells& cells, int blocks);
  // Moves some block, with its images, to this white cell. False, with nothing changed, if it could not.
  bool move_block_to(Cells& cells, int cell);
  // The cells that share a side with this one.
  lightup::Few neighbours(int cell) const;

 private:
  lightup::Few images(int cell) const;
  bool block(Cells& cells, const lightup::Few& group);
  bool can_go_round(const Cells& cells, int block);

  int width_, height_, symmetry_;
  Random& random_;
  Effort& effort_;
  Marks reached_;
  std::vector<int> flood_;
};

}  // namespace lampline::generate

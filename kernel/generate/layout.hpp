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
  // How far away a block crowds a cell.
  static constexpr int kReach = 3;

  // A cell, and how many it makes with its images. The board is symmetric, so one speaks for them all.
  struct Orbit {
    int row, column, size;
  };
  // A motif with its images.
  struct Stamp {
    std::vector<int> cells;
    std::vector<Orbit> orbits;

    void clear() { cells.clear(), orbits.clear(); }
  };

  void draw_layer(Cells& cells, const Layer& layer);
  std::vector<int> anchors_of(const Lattice& lattice);
  bool make_stamp(int anchor, const Motif& motif, Stamp& stamp) const;
  template <class Visit>
  void for_images(int row, int column, Visit visit) const;
  void add_images(int row, int column, Stamp& stamp) const;
  bool takes_middle_amiss(const Stamp& stamp) const;
  bool has_room(const Cells& cells, const Stamp& stamp, Gap gap) const;
  unsigned ring(const Cells& cells, int cell, bool rim) const;
  bool touches(const Cells& cells, int cell, Gap gap) const;
  int lanes_cut(const Cells& cells, int row, int column) const;
  void crowd(int cell);
  bool block(Cells& cells, std::span<const int> stamp);
  bool can_go_round(const Cells& cells, int block);
  lightup::Few neighbours(int cell) const;

  int width_, height_;
  LayoutLook look_;
  Random& random_;
  Effort& effort_;
  int placed_ = 0;
  std::vector<int> crowding_;
  std::array<std::array<int, 2 * kReach + 1>, 2 * kReach + 1> crowding_around_;
  Marks reached_;
  std::vector<int> flood_;
};

}  // namespace lampline::generate

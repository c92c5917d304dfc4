// A meander solved by hand, with the techniques that look at one cell.
//
// Each cell has four variables: its links to the east and to the south; its pairing, true for tile 7 and
// dormant until the cell has four links; and whether its tile is on show. Links joined through finished cells
// make strands, and each end of a strand knows the other.
#pragma once

#include <bit>
#include <optional>

#include "deduce/reasoner.hpp"
#include "model/meander.hpp"

namespace lampline::deduce {

class MeanderReasoner final : public Reasoner {
 public:
  enum Slot { kEastLink, kSouthLink, kPairing, kShown };
  static constexpr int variable(int cell, Slot slot) { return 4 * cell + slot; }
  static constexpr int cell_of(int variable) { return variable / 4; }
  static constexpr Slot slot_of(int variable) { return static_cast<Slot>(variable % 4); }

  // `tiles` has the holes, and the tile of each cell that may be shown. None is shown yet.
  MeanderReasoner(const Cells& tiles, int width, bool doubles, Effort& effort);

  // Shows the tile of each cell that has just one here.
  void give_all(const Cells& cells);

  // From now on `propagate` also keeps strands from closing, and gives no premises for that outside a
  // what-if. It settles the same things far sooner, for one who needs no solving path.
  void hurry() { is_hurried_ = true; }

  bool propagate(size_t most_moves = SIZE_MAX) override;
  bool find(Level level) override;
  bool find_hint(const Cells& witness) override;
  bool allows(const Cells& cells, Literal literal) const override;
  Cells cells() const override;
  void add_nearby(int variable, std::vector<int>& nearby) const override;
  std::vector<int> touched_by(Literal clue) const override;
  Step describe_fault() const override;

  int width() const { return width_; }
  int height() const { return height_; }
  int beyond(int cell, int side) const { return cell + steps_[side]; }
  // The link on a side of a cell, which must not be at the top or the left rim.
  int link(int cell, int side) const { return 4 * cell + link_offsets_[side]; }
  static meander::Side side_of(int link) {
    return slot_of(link) == kEastLink ? meander::kEast : meander::kSouth;
  }
  std::array<int, 2> ends_of(int link) const { return {cell_of(link), beyond(cell_of(link), side_of(link))}; }
  // The two corners that a link passes between, each as row * (width + 1) + column.
  std::array<int, 2> corners_of(int link) const {
    const int south_east = cell_of(link) + cell_of(link) / width_ + width_ + 2;
    return {south_east - (slot_of(link) == kEastLink ? width_ + 1 : 1), south_east};
  }
  bool is_joined(int link) const { return holds(literal_of(link, true)); }

  // Sets of sides, as bits. Walls are the sides that face the rim or a hole, and they count as closed.
  unsigned joined(int cell) const { return sides_[cell].joined; }
  unsigned closed(int cell) const { return sides_[cell].closed; }
  unsigned walls(int cell) const { return sides_[cell].walls; }
  unsigned undecided(int cell) const { return kAllSides & ~(joined(cell) | closed(cell)); }

  template <class Visit>
  static void for_sides(unsigned sides, Visit visit) {
    for (; sides != 0; sides &= sides - 1) visit(std::countr_zero(sides));
  }
  // The number of sides in a set.
  static int count(unsigned sides) { return 0x4332322132212110 >> 4 * sides & 7; }

 private:
  static constexpr unsigned kAllSides = 15;

  struct Sides {
    uint8_t joined, closed, walls;
  };
  // A strand's length counts 2 for each single tile and 1 for each arc of a double.
  struct StrandEnd {
    int other, length;
  };
  struct Splice {
    size_t trail_size;
    int link;
    StrandEnd before;
  };

  void settle(Literal literal) override;
  void unsettle(std::span<const Literal> literals) override;
  void add_reasons(const Move& move, size_t index, std::vector<Literal>& premises) const override;

  void review_cell(int cell);
  const Technique* technique_at(int cell) const;
  void finish_cell(int cell);
  void lay_tile(int cell);
  bool is_drawn(int cell) const;
  // Inside a what-if, or in a hurry, any loose end is looked at anyway.
  void note_double(int cell) {
    if (is_open(variable(cell, kPairing)) && !supposing() && !is_hurried_) unpaired_.push(cell);
  }

  // In strands.cpp.
  void add_arc(int cell, int from, int to, int length);
  bool avoid_early_loop();
  bool keep_ends_apart(int cell);
  bool leave_by_third_side(int cell);
  bool avoid_lone_arc(int cell);
  bool turns_round_square(int cell, int side) const;
  bool pair_ends(int cell, bool only_square);
  bool is_single_if_joined(int cell) const;
  bool ends_strand(int cell, int last_link) const;
  void add_single_reasons(int cell, std::vector<Literal>& premises) const;
  int pass_through(int cell, int side, std::vector<Literal>& premises) const;
  std::vector<int> add_strand(int cell, int side, std::vector<Literal>& premises) const;
  std::vector<int> add_loop(std::vector<Literal>& premises) const;
  void apply_loop_step(Step step, int cell, int side);

  Cells tiles_;
  int width_, height_, whole_length_ = 0;
  bool doubles_, is_hurried_ = false;
  std::array<int, 4> steps_, link_offsets_;
  std::vector<Sides> sides_;
  std::vector<StrandEnd> strands_;  // For each link that ends one.
  std::vector<Splice> splices_;
  // Cells to look at, easiest first. A surrounded cell got all its links from given ones, so it takes a move
  // of its own to name its tile.
  Queue shown_, surrounded_, forced_, unpaired_, loose_ends_;
  int loop_cell_ = 0, loop_side_ = 0;  // Where a loop closed too early.
};

// Each looks at the whole board, and gives its smallest step.
std::optional<Step> inside_outside(const MeanderReasoner& reasoner);
std::optional<Step> two_ways_left(const MeanderReasoner& reasoner);
std::optional<Step> even_crossings(const MeanderReasoner& reasoner);

}  // namespace lampline::deduce

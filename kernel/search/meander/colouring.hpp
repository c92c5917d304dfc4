// A colouring of a meander's corners that keeps every known link, and its repair by local search.
//
// Known links tie corners into classes that can only flip together. Repair picks a cell whose pattern fits
// none of its tiles and flips the class that does least harm. Where every flip harms, the cell's weight
// rises until one does not.
#pragma once

#include <span>
#include <vector>

#include "common/random.hpp"
#include "common/watch.hpp"
#include "model/meander.hpp"
#include "search/meander/two_factor.hpp"

namespace lampline::meander {

class Colouring {
 public:
  // What flipping a class does to one cell's pattern.
  struct Touch {
    int cell;
    uint8_t corners;
  };

  // The cells must have been propagated.
  Colouring(const Board& board, const Cells& cells, Random& random, Watch& watch);

  // False if the known links allow no colouring at all.
  bool is_consistent() const { return is_consistent_; }
  void scatter();
  void follow(const Links& links);
  // Whether every cell came to fit before `patience` steps went by without a new best.
  bool repair(int64_t patience);

  // Class 0 holds the rim, and never flips.
  int class_count() const { return first_touch_.size() - 1; }
  int class_of(int corner) const { return class_of_[corner]; }
  std::span<const Touch> touches(int group) const {
    return {touches_.data() + first_touch_[group], touches_.data() + first_touch_[group + 1]};
  }
  void flip(int group);
  // Keeps `repair` from flipping a class, until `thaw`.
  void freeze(int group) { frozen_in_[group] = winter_; }
  bool is_frozen(int group) const { return frozen_in_[group] >= winter_; }
  void thaw() { ++winter_; }

  bool fits(int cell, int corners_flipped = 0) const {
    return allowed_[cell] >> (patterns_[cell] ^ corners_flipped) & 1;
  }
  bool crosses(int cell, Side side) const { return sides_of_pattern(patterns_[cell]) >> side & 1; }
  // Each cell's tiles, narrowed to its pattern.
  Cells shaped() const;

 private:
  void form_classes();
  void list_touches(int class_count);
  void set_patterns(const std::vector<uint8_t>& colours);
  void note(int cell);
  void step();

  const Board& board_;
  const Cells& cells_;
  Random& random_;
  Watch& watch_;
  bool is_consistent_ = true;
  std::vector<int> class_of_, first_touch_, frozen_in_;
  std::vector<Touch> touches_;
  std::vector<uint8_t> base_colours_, patterns_, is_suspect_;
  std::vector<uint16_t> allowed_;
  std::vector<int> weight_, suspects_;
  int64_t misfit_count_ = 0;
  int winter_ = 1;
};

}  // namespace lampline::meander

// A count of work done. Unlike a clock, it gives up at the same point on every machine.
#pragma once

#include "common/watch.hpp"

namespace lampline::teaching {

class Effort {
 public:
  struct Exhausted {};

  explicit Effort(Watch& watch) : watch_(watch) {}

  // In units of some ten nanoseconds.
  void spend(int64_t work) {
    if ((spent_ += work) > most_) throw Exhausted();
    watch_.tick(work);
  }
  // From here on, `spend` throws once the total passes this.
  void cap(int64_t most = INT64_MAX) { most_ = most; }
  int64_t spent() const { return spent_; }
  void reserve(size_t bytes) { watch_.reserve(bytes); }

 private:
  Watch& watch_;
  int64_t spent_ = 0, most_ = INT64_MAX;
};

}  // namespace lampline::teaching

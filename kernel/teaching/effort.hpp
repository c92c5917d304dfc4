// A count of work done. Unlike a clock, it gives up at the same point on every machine.
#pragma once

#include "common/watch.hpp"

namespace lampline::teaching {

class Effort {
 public:
  explicit Effort(Watch& watch) : watch_(watch) {}

  // In units of some ten nanoseconds.
  void spend(int64_t work) {
    spent_ += work;
    watch_.tick(work);
  }
  int64_t spent() const { return spent_; }
  void reserve(size_t bytes) { watch_.reserve(bytes); }

 private:
  Watch& watch_;
  int64_t spent_ = 0;
};

}  // namespace lampline::teaching

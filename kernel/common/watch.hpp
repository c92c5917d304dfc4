// How a hot loop hears of time limits, memory limits and Ctrl-C.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lampline {

// Every method may throw, which ends the work. Use it only on the thread that called the kernel.
class Watch {
 public:
  virtual ~Watch() = default;

  // Counts work, in units of some ten nanoseconds. Cheap enough for an inner loop.
  void tick(int64_t work = 1) {
    if ((work_ += work) < next_check_) return;
    next_check_ = work_ + kWorkBetweenChecks;
    check();
  }

  // All that was counted. Unlike the clock, it is the same on every run.
  int64_t work() const { return work_; }

  // Looks at the clock and at pending signals now.
  virtual void check() {}

  // Asks leave to take this much more memory.
  virtual void reserve(size_t /*bytes*/) {}

 private:
  static constexpr int64_t kWorkBetweenChecks = 1 << 14;
  int64_t work_ = 0, next_check_ = kWorkBetweenChecks;
};

// A count of work done. Unlike a clock, it gives up at the same point on every machine.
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

}  // namespace lampline

// A dense transfer matrix: counts the ways to fill cells without closing a loop, modulo one number, for every
// frontier at once.
//
// A frontier is usually ranked as a Motzkin word. Here it is split into a mask, which says where the links
// are, and a Dyck word, which says how they pair up. A cell changes the word in a way that depends only on
// how many links lie to each side of it. So the table can be updated in place, in whole vectors, several
// cells at a time, and on many threads: see pass.hpp and batch.cpp.
#pragma once

#include "common/watch.hpp"
#include "count/dense/batch.hpp"

namespace lampline::dense {

class Sweep {
 public:
  // What a sweep takes beside its table.
  static uint64_t working_bytes(int slots, int window_slots, int threads);

  Sweep(int slots, const std::vector<Gates>& passes, std::span<uint8_t> memory, int threads, int lanes);

  // With `passes_done` above 0, the memory must hold the table as it was then.
  void start(Residue modulus, int passes_done);

  // Runs the next pass. If the watch throws, the table is spoiled until the next `start`.
  void advance(Watch& watch);

  int passes_done() const { return passes_done_; }

  // How many fillings end in one of the masks, and become one loop when the frontier is folded in half.
  Residue folded(const std::vector<Mask>& endings) const;

 private:
  void prepare(const Pass& pass, const std::vector<Batch>& batches, int threads, Watch& watch);
  void run(const Pass& pass, const std::vector<Batch>& batches, int threads, Watch& watch);

  int slots_, lanes_;
  BatchRunner runner_;
  Table table_;
  std::vector<Gates> passes_;
  std::vector<Mask> in_use_{0};  // Before each pass.
  JoinTables joins_;
  std::vector<CacheLine> zeros_;
  std::vector<Scratch> scratch_;
  Residue modulus_ = 0;
  int passes_done_ = 0;
};

}  // namespace lampline::dense

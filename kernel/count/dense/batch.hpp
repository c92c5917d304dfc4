// The hot loop: one batch through all the gates of a pass.
#pragma once

#include "count/dense/pass.hpp"

namespace lampline::dense {

struct alignas(64) CacheLine {
  Residue residues[kMostLanes];
};

struct Work {
  const Pass& pass;
  Table& table;
  JoinTables& joins;
  Residue modulus;
  const Residue* zeros;  // As many as the longest run has.
};

// One thread's memory.
struct Scratch {
  std::vector<CacheLine> buffer;    // Of `buffer_length`.
  std::vector<CacheLine> unwanted;  // Room for the longest run.
};

using BatchRunner = void (*)(const Work&, const Batch&, Scratch&);

// The most lanes that this processor's vectors have: 4, 8 or 16, or 1 if the compiler has no vectors.
int widest_lanes();

BatchRunner batch_runner(int lanes);

}  // namespace lampline::dense

// How much work each stage of the kernel's search is given. An effort of 0 switches its stage off, which
// costs time and never changes a status. benchmarks/stages.py measures each stage in that way.
//
// Work is in the units of `Watch`, some ten nanoseconds. Python's table is solve/efforts.py.
#pragma once

#include <cstdint>

// clang-format off
#define LAMPLINE_EFFORTS(EFFORT) \
  EFFORT(probing, 500)                       /* For each variable, of either puzzle. */ \
  EFFORT(lightup_bitboards, 400)             /* Guesses. */ \
  EFFORT(lightup_unsplit, 30)                /* Backtracking on a small board whole, for each cell. */ \
  EFFORT(lightup_glance, 100)                /* Backtracking before probing, for each cell. */ \
  EFFORT(lightup_backtracking, 300'000)      /* After probing. */ \
  EFFORT(lightup_matching, 1)                /* On or off. */ \
  EFFORT(lightup_relaxation, 300)            /* Iterations. */ \
  EFFORT(lightup_breakout, 400)              /* Without a new best, for each cell. */ \
  EFFORT(lightup_metropolis, 3000)           /* Likewise. */ \
  EFFORT(meander_glance, 30)                 /* Backtracking before probing, for each variable. */ \
  EFFORT(meander_hasty_local_search, 4)      /* Its patience on a small board, or with a model of SAT's. */ \
  EFFORT(meander_rigid_links, 3)             /* Rounds, with probing between them. */ \
  EFFORT(meander_backtracking, 1'000'000)    /* After probing. */ \
  EFFORT(meander_full_local_search, 40)      /* Its patience. */ \
  EFFORT(meander_joining, 1)                 /* On or off: the oracle joins the subtours that are left. */
// clang-format on

namespace lampline::efforts {

#define LAMPLINE_DEFINE(name, value) inline int64_t name = value;
LAMPLINE_EFFORTS(LAMPLINE_DEFINE)
#undef LAMPLINE_DEFINE

}  // namespace lampline::efforts

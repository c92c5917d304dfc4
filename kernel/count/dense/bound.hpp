// An upper bound on a count, which says how many moduli make it exact.
//
// It counts the fillings whose arcs all meet, however many loops they form. That needs no pairings, only
// one number for each mask. The numbers share an exponent, and are rounded up whenever it grows.
#pragma once

#include <utility>

#include "common/watch.hpp"
#include "count/dense/gate.hpp"

namespace lampline::dense {

// At most `first << second` fillings of the gates' cells end in one of the masks.
std::pair<uint64_t, int64_t> filling_bound(int slots, const Gates& gates, const std::vector<Mask>& endings,
                                           Watch& watch);

}  // namespace lampline::dense

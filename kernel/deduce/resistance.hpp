// How near a puzzle is to needing a nested what-if. Hill climbing towards an extreme puzzle goes by this.
#pragma once

#include <optional>

#include "deduce/reasoner.hpp"

namespace lampline::deduce {

// Solves in rounds, each of which makes all the what-ifs that there are. The fewer there are at a time, the
// more rounds it takes, and the higher the result. None if single what-ifs get stuck.
// It leaves the reasoner where the last round began.
std::optional<int64_t> resistance_to_what_ifs(Reasoner& reasoner, const Cells& solution);

}  // namespace lampline::deduce

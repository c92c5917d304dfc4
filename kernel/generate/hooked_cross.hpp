// Finds hooked crosses (swastikas) among the blocks of a Light Up board. Quarter turns draw them by accident.
#pragma once

#include "common/cells.hpp"

namespace lampline::generate {

// Whether there is a plain one anywhere: four straight arms, each with a hook on the same side.
bool has_hooked_cross(const Cells& cells, int width);

// Whether the blocks at the middle of the board whirl one way, which is enough to suggest one.
bool has_pinwheel(const Cells& cells, int width);

}  // namespace lampline::generate

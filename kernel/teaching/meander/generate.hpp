// Makes a meander puzzle of a given loop, by taking away its tiles.
#pragma once

#include "teaching/setting.hpp"

namespace lampline::teaching {

// One try, which fails if the grade is off or more than half of the tiles must stay.
Made strip_meander(const Cells& solution, int width, bool doubles, Level level, uint64_t seed,
                   Effort& effort);

}  // namespace lampline::teaching

// The module `lampline._kernel.generate`. Its stub describes each name.
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings/python.hpp"
#include "generate/hooked_cross.hpp"
#include "generate/lightup.hpp"
#include "generate/meander.hpp"
#include "generate/simple_loop.hpp"

namespace {

using namespace lampline;
using namespace lampline::generate;

template <class Make>
auto made_with_effort(nb::handle budget, Make make) {
  return watched(budget, [&](Watch& watch) {
    Effort effort(watch);
    Draft made = make(effort);
    return std::tuple(std::move(made.cells), std::move(made.solution), std::move(made.tally), effort.spent());
  });
}

}  // namespace

NB_MODULE(generate, module) {
  module.def("make_lightup", [](int width, int height, int blocks, int symmetry, int style, unsigned digits,
                                int level, uint64_t seed, int64_t most_effort, nb::handle budget) {
    if (style < 0 || style > static_cast<int>(Style::kRandom)) throw nb::value_error("no such style");
    const LayoutOrder order{width, height, blocks, symmetry, static_cast<Style>(style)};
    return made_with_effort(budget, [&](Effort& effort) {
      return generate_lightup(order, digits, checked_level(level), seed, most_effort, effort);
    });
  });

  module.def("number_lightup", [](const Cells& pattern, int width, unsigned digits, int least, int most,
                                  uint64_t seed, int64_t most_effort, nb::handle budget) {
    return made_with_effort(budget, [&](Effort& effort) {
      return number_lightup(pattern, width, digits, checked_level(least), checked_level(most), seed,
                            most_effort, effort);
    });
  });

  module.def("strip_lightup", [](const Cells& solution, const Cells& kept, int width, int level,
                                 uint64_t seed, nb::handle budget) {
    return made_with_effort(budget, [&](Effort& effort) {
      return strip_lightup(solution, kept, width, checked_level(level), seed, effort);
    });
  });

  module.def("has_hooked_cross", [](const Cells& cells, int width) {
    height_of(cells, width);
    return has_hooked_cross(cells, width);
  });

  module.def("make_meander", [](const Cells& solution, const Cells& start, int width, bool doubles, int level,
                                uint64_t seed, nb::handle budget) {
    return made_with_effort(budget, [&](Effort& effort) {
      return generate_meander({solution, width, doubles, checked_level(level)}, start, seed, effort);
    });
  });

  module.def("make_simple_loop", [](const Cells& loop, int width, int level, uint64_t seed,
                                    int64_t most_effort, nb::handle budget) {
    return made_with_effort(budget, [&](Effort& effort) {
      return generate_simple_loop(loop, width, checked_level(level), seed, most_effort, effort);
    });
  });

  module.def("mend_simple_loop", [](const Cells& cells, const Cells& loop, int width, uint64_t seed,
                                    int64_t most_effort, nb::handle budget) {
    return made_with_effort(budget, [&](Effort& effort) {
      return mend_simple_loop(cells, loop, width, seed, most_effort, effort);
    });
  });
}

// The module lampline._kernel.oracle. Its stub says what each method does.

#include "search/oracle.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "bindings/python.hpp"
#include "search/core_guided.hpp"

using namespace lampline;

namespace {

// Questions are many and short, so they share one watch and keep the GIL.
struct Watched {
  nb::object budget;
  BudgetWatch watch;
  SatOracle oracle;
};

template <auto kFormula, size_t kBytesPerCell>
Watched begin(const Cells& cells, int width, const nb::object& budget) {
  return {budget, BudgetWatch(budget), watched(budget, [&](Watch& watch) {
            watch.reserve(kBytesPerCell * cells.size());
            return SatOracle(cells, kFormula(cells, width, watch), watch);
          })};
}

template <auto kOptimizer, size_t kBytesPerCell, auto... kChoices>
CoreGuided optimizer(const Cells& cells, int width, const Cells& solution, bool most, nb::handle budget) {
  return watched(budget, [&](Watch& watch) {
    watch.reserve(2 * kBytesPerCell * cells.size());
    return kOptimizer(cells, width, solution, most, watch, kChoices...);
  });
}

int64_t advance(CoreGuided& search, int64_t shrinking, nb::handle budget) {
  return watched(budget, [&](Watch& watch) {
    search.advance(shrinking, watch);
    return watch.work();
  });
}

}  // namespace

NB_MODULE(oracle, module) {
  bind_class<Watched>(module, "Oracle")
      .def("refer_to", [](Watched& self, const Cells& solution,
                          bool is_exact) { self.oracle.refer_to(solution, is_exact, self.watch); })
      .def("push", [](Watched& self,
                      const std::vector<SatOracle::Clue>& clues) { self.oracle.push(clues, self.watch); })
      .def("pop", [](Watched& self) { self.oracle.pop(); })
      .def("give", [](Watched& self, int cell, int symbol) { self.oracle.give(cell, symbol); })
      .def("solve", [](Watched& self, int64_t effort) { return self.oracle.solve(effort, self.watch); })
      .def("allows", [](Watched& self, int cell, int symbol,
                        int64_t effort) { return self.oracle.allows(cell, symbol, effort, self.watch); })
      .def("can_differ", [](Watched& self, int cell,
                            int64_t effort) { return self.oracle.can_differ(cell, effort, self.watch); })
      .def("consequences", [](Watched& self, int cell,
                              int symbol) { return self.oracle.consequences(cell, symbol, self.watch); })
      .def("changed", [](const Watched& self) { return self.oracle.changed(); })
      .def("adopt", [](Watched& self) { self.oracle.adopt(); })
      .def("core", [](Watched& self) { return self.oracle.core(); })
      .def("symbol", [](Watched& self, int cell) { return self.oracle.symbol(cell, self.watch); })
      .def("solution", [](const Watched& self) { return self.oracle.solution(); });
  bind_class<CoreGuided>(module, "CoreGuided")
      .def("advance", advance)
      .def("solution", &CoreGuided::solution)
      .def("most_gain", &CoreGuided::most_gain);
  module.def("lightup_optimizer", optimizer<lightup_optimizer, kLightUpOracleBytesPerCell>);
  module.def("meander_optimizer",
             optimizer<meander_optimizer, kMeanderOracleBytesPerCell, Colour::kFewerDoubles>);
  module.def("other_meander_optimizer",
             optimizer<meander_optimizer, kMeanderOracleBytesPerCell, Colour::kMoreDoubles>);
  module.def("lightup_oracle", begin<lightup_formula, kLightUpOracleBytesPerCell>);
  module.def("meander_oracle", begin<meander_formula, kMeanderOracleBytesPerCell>);
}

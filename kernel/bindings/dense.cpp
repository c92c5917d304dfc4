#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings/python.hpp"
#include "count/dense/bound.hpp"
#include "count/dense/sweep.hpp"

using namespace lampline;
using namespace lampline::dense;

namespace {

using GateTuples = std::vector<std::tuple<int, int, Mask, int>>;
using Memory = nb::ndarray<uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

Gates to_gates(const GateTuples& tuples) {
  Gates gates;
  for (const auto& [left, right, before, tiles] : tuples) gates.push_back({left, right, before, tiles});
  return gates;
}

// Holds on to the memory that Python lent it.
struct HeldSweep : Sweep {
  HeldSweep(int slots, const std::vector<Gates>& passes, Memory lent, int threads, int lanes)
      : Sweep(slots, passes, {lent.data(), lent.size()}, threads, lanes), memory(lent) {}
  Memory memory;
};

void make_sweep(HeldSweep* self, int slots, const std::vector<GateTuples>& tuples, Memory memory, int threads,
                int lanes) {
  std::vector<Gates> passes;
  for (const GateTuples& pass : tuples) passes.push_back(to_gates(pass));
  new (self) HeldSweep(slots, passes, memory, threads, lanes);
}

void advance(HeldSweep& sweep, nb::handle budget) {
  Watch idle;
  const bool stoppable = !budget.is_none();
  watched(budget, [&](Watch& watch) { sweep.advance(stoppable ? watch : idle); });
}

auto bound(int slots, const GateTuples& gates, const std::vector<Mask>& endings, nb::handle budget) {
  return watched(budget, [&](Watch& watch) { return filling_bound(slots, to_gates(gates), endings, watch); });
}

}  // namespace

NB_MODULE(dense, module) {
  module.attr("MOST_SLOTS") = kMostSlots;
  module.attr("MOST_GATES_A_PASS") = kMostGates;
  module.def("widest_lanes", widest_lanes);
  module.def("table_bytes", Table::bytes);
  module.def("working_bytes", Sweep::working_bytes);
  module.def("filling_bound", bound);
  bind_class<HeldSweep>(module, "Sweep")
      .def("__init__", make_sweep, nb::arg(), nb::arg(), nb::arg().noconvert(), nb::arg(), nb::arg())
      .def("start", &Sweep::start)
      .def("advance", advance, nb::arg().none())
      .def("folded", &Sweep::folded)
      .def_prop_ro("passes_done", &Sweep::passes_done);
}

// The module lampline._kernel.count. Its stub says what each function does.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <cstring>

#include "bindings/python.hpp"
#include "count/transfer_matrix.hpp"

using namespace lampline;
using namespace lampline::count;

namespace {

struct Count {
  TransferMatrix sweep;
  std::vector<Natural> factors;
};

template <auto kProblem>
std::optional<Count> begin(const Cells& cells, int width, std::optional<std::vector<int>> order,
                           nb::handle budget) {
  return watched(budget, [&](Watch& watch) -> std::optional<Count> {
    try {
      return Count{TransferMatrix(kProblem(cells, width, watch), std::move(order), watch), {}};
    } catch (const TooWide&) {
      return std::nullopt;
    }
  });
}

nb::bytes bytes_of(const std::vector<uint64_t>& words) { return nb::bytes(words.data(), 8 * words.size()); }

}  // namespace

NB_MODULE(count, module) {
  bind_class<Count>(module, "Sweep")
      .def_prop_ro("order", [](const Count& count) { return count.sweep.order().items; })
      .def_prop_ro("estimate", [](const Count& count) { return count.sweep.order().states; })
      .def_prop_ro("step", [](const Count& count) { return count.sweep.step(); })
      .def_prop_ro("is_done", [](const Count& count) { return count.sweep.is_done(); })
      .def_prop_ro("slot_bits", [](const Count& count) { return count.sweep.slot_bits(); })
      .def_prop_ro("layer_size", [](const Count& count) { return count.sweep.layer_bytes(); })
      .def("layer",
           [](Count& count) {
             const Layer& layer = count.sweep.whole_layer();
             return nb::make_tuple(layer.limbs, bytes_of(layer.data));
           })
      .def(
          "resume",
          [](Count& count, int step, size_t limbs, const nb::bytes& layer, int slot_bits) {
            std::vector<uint64_t> data(layer.size() / 8);
            if (!data.empty()) std::memcpy(data.data(), layer.data(), 8 * data.size());
            count.sweep.resume(step, slot_bits, limbs, std::move(data));
          },
          nb::arg(), nb::arg(), nb::arg(), nb::arg("slot_bits") = 8)
      .def("weigh", [](Count& count, size_t limbs) { return count.sweep.weigh(limbs); })
      .def(
          "advance",
          [](Count& count, int64_t states, nb::handle budget, size_t threads) {
            watched(budget,
                    [&](Watch& watch) { count.sweep.advance(states, threads, count.factors, watch); });
          },
          nb::arg(), nb::arg(), nb::arg("threads") = 1)
      .def("factors",
           [](const Count& count) {
             nb::list factors;
             for (const Natural& factor : count.factors) factors.append(bytes_of(factor));
             return factors;
           })
      .def("sample", [](Count& count, const std::vector<uint64_t>& seeds, nb::handle budget) {
        return watched(budget, [&](Watch& watch) { return count.sweep.sample(seeds, watch); });
      });
  module.def("lightup_sweep", begin<lightup_problem>, nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
  module.def("meander_sweep", begin<meander_problem>, nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
}

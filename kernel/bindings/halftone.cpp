// The module `lampline._kernel.halftone`. Its stub describes each name.
#include <cmath>

#include "bindings/python.hpp"
#include "halftone/annealer.hpp"

using lampline::Cells;
using lampline::Watch;
using lampline::watched;
using lampline::halftone::Annealer;

NB_MODULE(halftone, module) {
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the macro fixes how `module` is passed.
  lampline::bind_class<Annealer>(module, "Annealer")
      .def("__init__",
           [](Annealer* self, const Cells& tones, int width, bool every_cell, uint64_t seed,
              nb::handle budget) {
             watched(budget,
                     [&](Watch& watch) { new (self) Annealer(tones, width, every_cell, seed, watch); });
           })
      .def("sweep",
           [](Annealer& self, double temperature, nb::handle budget) {
             if (std::isnan(temperature) || temperature < 0 || temperature > 10)
               throw nb::value_error("the temperature is 0 to 10");
             watched(budget, [&](Watch& watch) { self.sweep(temperature, watch); });
           })
      .def("tiles", &Annealer::tiles);
}

// The module lampline._kernel.search. Its stub says what each function does.

#include "search/lightup/search.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <string>

#include "bindings/python.hpp"
#include "search/lightup/belief_propagation.hpp"
#include "search/lightup/components.hpp"
#include "search/meander/search.hpp"

using namespace lampline;

namespace {

template <auto kSearch, auto kNarrow, auto kList>
void bind_kind(nb::module_& module, const std::string& kind) {
  module.def((kind + "_search").c_str(), [](const Cells& cells, int width, bool second, uint64_t seed,
                                            nb::handle budget) {
    Found found = watched(budget, [&](Watch& watch) { return kSearch(cells, width, second, seed, watch); });
    return std::pair(std::move(found.solutions), std::move(found.rest));
  });
  module.def((kind + "_narrow").c_str(), [](const Cells& cells, int width, nb::handle budget) {
    return watched(budget, [&](Watch& watch) { return kNarrow(cells, width, watch); });
  });
  module.def((kind + "_list").c_str(),
             [](const Cells& cells, int width, size_t most, int64_t effort, nb::handle budget) {
               return watched(budget, [&](Watch& watch) { return kList(cells, width, most, effort, watch); });
             });
}

}  // namespace

NB_MODULE(search, module) {
  bind_kind<lightup::search, lightup::narrow, lightup::list>(module, "lightup");
  bind_kind<meander::search, meander::narrow, meander::list>(module, "meander");
  module.def("lightup_components", [](const Cells& cells, int width) {
    const lightup::Board board(cells, width);
    lightup::Position position(board, cells);
    std::vector<std::vector<int>> groups;
    if (!position.start(cells)) return groups;
    for (auto& component : split(position, position.open_variables()))
      groups.push_back(std::move(component.cells));
    return groups;
  });
  module.def("lightup_likely_bulbs", [](const Cells& cells, int width, nb::handle budget) {
    return watched(budget, [&](Watch& watch) { return lightup::likely_bulbs(cells, width, watch); });
  });
  module.def("meander_judge", [](const Cells& cells, int width, const Cells& links, nb::handle budget) {
    auto judgement =
        watched(budget, [&](Watch& watch) { return meander::judge(cells, width, links, watch); });
    return std::pair(std::move(judgement.solution), std::move(judgement.cuts));
  });
}

// The module lampline._kernel.search. Its stub says what each function does.

#include "search/lightup/search.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <string>

#include "bindings/python.hpp"
#include "search/formula.hpp"
#include "search/lightup/components.hpp"
#include "search/meander/search.hpp"

using namespace lampline;

namespace {

constexpr size_t kLightUpFormulaBytesPerCell = 300;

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

// A literal as SAT solvers number it. Variable 1 is the one that is always true.
int signed_number(Literal literal) { return (variable_of(literal) + 1) * (literal & 1 ? -1 : 1); }

auto lightup_clauses(const Cells& cells, int width, Watch& watch) {
  watch.reserve(kLightUpFormulaBytesPerCell * cells.size());
  Formula formula = lightup_formula(cells, width, watch);
  for (auto size = formula.clauses.begin(); size != formula.clauses.end(); size += 1 + *size) {
    std::transform(size + 1, size + 1 + *size, size + 1, signed_number);
  }
  const auto* bytes = reinterpret_cast<const uint8_t*>(formula.clauses.data());
  return std::pair(formula.variable_count, Cells(bytes, bytes + sizeof(int) * formula.clauses.size()));
}

int64_t set_effort(const std::string& name, int64_t effort) {
#define LAMPLINE_SET(known, _) \
  if (name == #known) return std::exchange(efforts::known, effort);
  LAMPLINE_EFFORTS(LAMPLINE_SET)
#undef LAMPLINE_SET
  throw std::invalid_argument("there is no such stage");
}

}  // namespace

NB_MODULE(search, module) {
  bind_kind<lightup::search, lightup::narrow, lightup::list>(module, "lightup");
  bind_kind<meander::search, meander::narrow, meander::list>(module, "meander");
  module.def("set_effort", set_effort);
  module.def("lightup_components", [](const Cells& cells, int width) {
    const lightup::Board board(cells, width);
    lightup::Position position(board, cells);
    std::vector<std::vector<int>> groups;
    if (!position.start(cells)) return groups;
    for (auto& component : split(position, position.open_variables()))
      groups.push_back(std::move(component.cells));
    return groups;
  });
  module.def("lightup_clauses", [](const Cells& cells, int width, nb::handle budget) {
    return watched(budget, [&](Watch& watch) { return lightup_clauses(cells, width, watch); });
  });
  module.def("meander_judge", [](const Cells& cells, int width, const Cells& links, nb::handle budget) {
    auto judgement =
        watched(budget, [&](Watch& watch) { return meander::judge(cells, width, links, watch); });
    return std::pair(std::move(judgement.solution), std::move(judgement.cuts));
  });
}

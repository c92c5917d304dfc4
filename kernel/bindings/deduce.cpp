// The module `lampline._kernel.deduce`. Its stub describes each name.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings/python.hpp"
#include "deduce/lightup/reasoner.hpp"
#include "deduce/meander/reasoner.hpp"
#include "deduce/resistance.hpp"
#include "deduce/solve_path.hpp"

namespace {

using namespace lampline;
using namespace lampline::deduce;

// A reasoner with all that it refers to.
class Deducer {
 public:
  Deducer(const Cells& cells, int width, nb::object budget)
      : budget_(std::move(budget)), watch_(budget_), effort_(watch_), size_(cells.size()) {
    height_of(cells, width);
  }

  static Deducer* for_lightup(const Cells& cells, int width, nb::object budget) {
    auto deducer = std::make_unique<Deducer>(cells, width, budget);
    deducer->board_.emplace(cells, width);
    auto reasoner = std::make_unique<LightUpReasoner>(*deducer->board_, deducer->effort_);
    reasoner->give_all(cells);
    deducer->reasoner_ = std::move(reasoner);
    return deducer.release();
  }

  static Deducer* for_meander(const Cells& cells, int width, bool doubles, nb::object budget) {
    auto deducer = std::make_unique<Deducer>(cells, width, budget);
    auto reasoner = std::make_unique<MeanderReasoner>(cells, width, doubles, deducer->effort_);
    reasoner->give_all(cells);
    deducer->reasoner_ = std::move(reasoner);
    return deducer.release();
  }

  void give(Literal literal) {
    if (literal < 0 || variable_of(literal) >= reasoner_->variables())
      throw nb::index_error("no such variable");
    if (reasoner_->is_open(variable_of(literal))) reasoner_->give(literal);
  }

  const char* explain(const Cells& witness, const Cells& forced, bool pause) {
    if (witness.size() != size_ || forced.size() != size_) throw nb::value_error("the boards differ in size");
    constexpr const char* kEndings[] = {"solved", "paused", "nothing-forced", "out-of-reach"};
    nb::gil_scoped_release no_gil;
    return kEndings[static_cast<int>(
        solve_by_steps(*reasoner_, {witness, forced, kReachOfExplaining}, kExtreme, pause))];
  }

  bool solve(const Cells& solution, int level) {
    if (solution.size() != size_) throw nb::value_error("the boards differ in size");
    const Oracle oracle{solution, solution, kReachOfGrading};
    nb::gil_scoped_release no_gil;
    return solve_by_steps(*reasoner_, oracle, checked_level(level)) == Ending::kSolved;
  }

  std::optional<int64_t> resistance(const Cells& solution) {
    if (solution.size() != size_) throw nb::value_error("the boards differ in size");
    nb::gil_scoped_release no_gil;
    return resistance_to_what_ifs(*reasoner_, solution);
  }

  const Reasoner& reasoner() const { return *reasoner_; }

 private:
  nb::object budget_;
  BudgetWatch watch_;
  Effort effort_;
  size_t size_;
  std::optional<lightup::Board> board_;
  std::unique_ptr<Reasoner> reasoner_;
};

nb::tuple to_python(const Step& step) {
  nb::list parts, chain;
  for (const Part& part : step.parts) parts.append(nb::make_tuple(part.anchor, part.amount, part.cells));
  for (const Step& inner : step.chain) chain.append(to_python(inner));
  return nb::make_tuple(step.technique->name, static_cast<int>(step.technique->level),
                        step.technique->obvious, step.anchor, step.conclusions, step.premises, parts, chain);
}

}  // namespace

NB_MODULE(deduce, module) {
  bind_class<Deducer>(module, "Deducer")
      .def_static("for_lightup", &Deducer::for_lightup)
      .def_static("for_meander", &Deducer::for_meander)
      .def("give", &Deducer::give)
      .def("teach", &Deducer::explain)
      .def("solve", &Deducer::solve)
      .def("resistance", &Deducer::resistance)
      .def("effort", [](const Deducer& deducer) { return deducer.reasoner().effort().spent(); })
      .def("levels", [](const Deducer& deducer) { return levels_of(deducer.reasoner()); })
      .def("cells", [](const Deducer& deducer) { return deducer.reasoner().cells(); })
      .def("tally", [](const Deducer& deducer) { return tally_of(deducer.reasoner()); })
      .def("moves", [](const Deducer& deducer) { return deducer.reasoner().moves().size(); })
      .def("step", [](const Deducer& deducer, size_t move) {
        if (move >= deducer.reasoner().moves().size()) throw nb::index_error("no such move");
        return to_python(deducer.reasoner().describe(move));
      });
}

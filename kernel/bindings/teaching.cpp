// The module `lampline._kernel.teaching`. Its stub describes each name.
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings/python.hpp"
#include "teaching/lightup/generate.hpp"
#include "teaching/lightup/sheet.hpp"
#include "teaching/meander/generate.hpp"
#include "teaching/meander/sheet.hpp"

namespace {

using namespace lampline;
using namespace lampline::teaching;

// A sheet with all that it refers to.
class Lesson {
 public:
  Lesson(const Cells& cells, int width, nb::object budget)
      : budget_(std::move(budget)), watch_(budget_), effort_(watch_), size_(cells.size()) {
    height_of(cells, width);
  }

  static Lesson* for_lightup(const Cells& cells, int width, nb::object budget) {
    auto lesson = std::make_unique<Lesson>(cells, width, budget);
    lesson->board_.emplace(cells, width);
    auto sheet = std::make_unique<LightUpSheet>(*lesson->board_, lesson->effort_);
    sheet->give_all(cells);
    lesson->sheet_ = std::move(sheet);
    return lesson.release();
  }

  static Lesson* for_meander(const Cells& cells, int width, bool doubles, nb::object budget) {
    auto lesson = std::make_unique<Lesson>(cells, width, budget);
    auto sheet = std::make_unique<MeanderSheet>(cells, width, doubles, lesson->effort_);
    sheet->give_all(cells);
    lesson->sheet_ = std::move(sheet);
    return lesson.release();
  }

  void give(Literal literal) {
    if (literal < 0 || variable_of(literal) >= sheet_->variables()) throw nb::index_error("no such variable");
    if (sheet_->is_open(variable_of(literal))) sheet_->give(literal);
  }

  const char* teach(const Cells& witness, const Cells& forced, bool pause) {
    if (witness.size() != size_ || forced.size() != size_) throw nb::value_error("the boards differ in size");
    constexpr const char* kEndings[] = {"solved", "paused", "nothing-forced", "out-of-reach"};
    nb::gil_scoped_release no_gil;
    return kEndings[static_cast<int>(
        teaching::teach(*sheet_, {witness, forced, kReachOfExplaining}, kExtreme, pause))];
  }

  bool solve(const Cells& solution) {
    if (solution.size() != size_) throw nb::value_error("the boards differ in size");
    nb::gil_scoped_release no_gil;
    return teaching::teach(*sheet_, {solution, solution, kReachOfGrading}) == Ending::kSolved;
  }

  const Sheet& sheet() const { return *sheet_; }

 private:
  nb::object budget_;
  BudgetWatch watch_;
  Effort effort_;
  size_t size_;
  std::optional<lightup::Board> board_;
  std::unique_ptr<Sheet> sheet_;
};

nb::tuple to_python(const Step& step) {
  nb::list parts, chain;
  for (const Part& part : step.parts) parts.append(nb::make_tuple(part.anchor, part.amount, part.cells));
  for (const Step& inner : step.chain) chain.append(to_python(inner));
  return nb::make_tuple(step.technique->name, static_cast<int>(step.technique->level),
                        step.technique->obvious, step.anchor, step.conclusions, step.premises, parts, chain);
}

Level checked_level(int level) {
  if (level < kEasy || level > kExtreme) throw nb::value_error("no such level");
  return static_cast<Level>(level);
}

template <class Make>
auto made_with_effort(nb::handle budget, Make make) {
  return watched(budget, [&](Watch& watch) {
    Effort effort(watch);
    Draft made = make(effort);
    return std::tuple(std::move(made.cells), std::move(made.solution), std::move(made.tally), effort.spent());
  });
}

}  // namespace

NB_MODULE(teaching, module) {
  nb::class_<Lesson>(module, "Lesson")
      .def_static("for_lightup", &Lesson::for_lightup)
      .def_static("for_meander", &Lesson::for_meander)
      .def("give", &Lesson::give)
      .def("teach", &Lesson::teach)
      .def("solve", &Lesson::solve)
      .def("cells", [](const Lesson& lesson) { return lesson.sheet().cells(); })
      .def("tally", [](const Lesson& lesson) { return tally_of(lesson.sheet()); })
      .def("moves", [](const Lesson& lesson) { return lesson.sheet().moves().size(); })
      .def("step", [](const Lesson& lesson, size_t move) {
        if (move >= lesson.sheet().moves().size()) throw nb::index_error("no such move");
        return to_python(lesson.sheet().describe(move));
      });

  module.def("make_lightup", [](int width, int height, int blocks, int symmetry, int level, uint64_t seed,
                                int64_t most_effort, nb::handle budget) {
    const LightUpOrder order{width, height, blocks, symmetry, checked_level(level)};
    return made_with_effort(
        budget, [&](Effort& effort) { return generate_lightup(order, seed, most_effort, effort); });
  });

  module.def("make_meander", [](const Cells& solution, int width, bool doubles, int level, uint64_t seed,
                                int64_t most_effort, nb::handle budget) {
    return made_with_effort(budget, [&](Effort& effort) {
      return generate_meander({solution, width, doubles, checked_level(level)}, seed, most_effort, effort);
    });
  });
}

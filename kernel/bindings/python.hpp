// What every binding file shares: boards as bytes, and a `Budget` as a `Watch`.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>

#include "common/cells.hpp"
#include "common/watch.hpp"

namespace nb = nanobind;

namespace lampline {

class BudgetWatch final : public Watch {
 public:
  explicit BudgetWatch(nb::handle budget) : budget_(budget) {}

  void check() override {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return;
    next_look_ = now + std::chrono::milliseconds(10);
    nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    budget_.attr("check")();
  }

  void reserve(size_t bytes) override {
    if (bytes < kPettyBytes) return;
    nb::gil_scoped_acquire gil;
    budget_.attr("reserve")(bytes);
  }

 private:
  static constexpr size_t kPettyBytes = 1 << 21;
  nb::handle budget_;
  std::chrono::steady_clock::time_point next_look_;
};

// Runs `work(watch)` with other Python threads free to go on. The work must touch no Python object.
template <class Work>
auto watched(nb::handle budget, Work work) {
  BudgetWatch watch(budget);
  nb::gil_scoped_release no_gil;
  return work(watch);
}

// The command skips the last garbage collection, so nanobind would report what is left to the user as leaks.
template <class Bound>
nb::class_<Bound> bind_class(nb::module_& module, const char* name) {
  nb::set_leak_warnings(false);
  return {module, name};
}

}  // namespace lampline

// `Cells` is `bytes` in Python.
template <>
struct nanobind::detail::type_caster<lampline::Cells> {
  NB_TYPE_CASTER(lampline::Cells, const_name("bytes"))

  bool from_python(handle source, uint32_t, cleanup_list*) noexcept {
    if (!PyBytes_Check(source.ptr())) return false;
    const char* start = PyBytes_AsString(source.ptr());
    value.assign(start, start + PyBytes_Size(source.ptr()));
    return true;
  }

  static handle from_cpp(const lampline::Cells& cells, rv_policy, cleanup_list*) noexcept {
    return PyBytes_FromStringAndSize(reinterpret_cast<const char*>(cells.data()), cells.size());
  }
};

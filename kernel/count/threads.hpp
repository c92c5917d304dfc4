// Shares numbered tasks out among threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <system_error>
#include <vector>

#include "common/watch.hpp"

namespace lampline::count {

// The watch of a helping thread, which must not call the real one.
class HelperWatch final : public Watch {
 public:
  struct Stopped : std::exception {};

  explicit HelperWatch(const std::atomic<bool>& is_stopped) : is_stopped_(is_stopped) {}

  void check() override {
    if (is_stopped_) throw Stopped{};
  }

 private:
  const std::atomic<bool>& is_stopped_;
};

// Calls `work(task, thread, watch)` for each task. The caller is thread 0. If any call throws, so does this.
template <class Work>
void share_out(size_t tasks, size_t threads, Watch& watch, Work work) {
  std::atomic<size_t> next = 0;
  std::atomic<bool> is_stopped = false;
  const auto take_tasks = [&](size_t thread, Watch& own_watch) {
    for (size_t task = next++; task < tasks; task = next++) work(task, thread, own_watch);
  };
  const auto help = [&](size_t thread) {
    HelperWatch own_watch(is_stopped);
    take_tasks(thread, own_watch);
  };
  // A future waits for its thread when it is destroyed.
  std::vector<std::future<void>> helpers;
  try {
    for (size_t thread = 1; thread < std::min(threads, tasks); ++thread) {
      try {
        helpers.push_back(std::async(std::launch::async, help, thread));
      } catch (const std::system_error&) {
        break;  // The system has no more threads to give, as in a browser.
      }
    }
    take_tasks(0, watch);
    for (std::future<void>& helper : helpers) {
      while (helper.wait_for(std::chrono::milliseconds(10)) == std::future_status::timeout) watch.check();
      helper.get();
    }
  } catch (...) {
    next = tasks;
    is_stopped = true;
    throw;
  }
}

}  // namespace lampline::count

// Work that waits, first in and first out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lampline::teaching {

class Queue {
 public:
  bool empty() const { return head_ == items_.size(); }
  void push(int item) { items_.push_back(item); }
  void clear() { items_.clear(), head_ = 0; }
  int pop() {
    const int item = items_[head_++];
    if (empty()) clear();
    return item;
  }

 private:
  std::vector<int> items_;
  size_t head_ = 0;
};

// A queue that holds each of the numbers below `size` at most once. It starts with all of them.
class Watchlist {
 public:
  explicit Watchlist(int size) : waiting_(size, true) {}

  bool empty() const { return queue_.empty() && unvisited_ == waiting_.size(); }
  void push(int item) {
    if (!waiting_[item]) waiting_[item] = true, queue_.push(item);
  }
  int pop() {
    const int item = queue_.empty() ? static_cast<int>(unvisited_++) : queue_.pop();
    waiting_[item] = false;
    return item;
  }

 private:
  Queue queue_;
  std::vector<uint8_t> waiting_;
  size_t unvisited_ = 0;
};

// A set of the numbers below `size` that empties in constant time.
class Marks {
 public:
  explicit Marks(size_t size) : stamps_(size) {}

  bool has(int item) const { return stamps_[item] == now_; }
  // Whether the item is new.
  bool add(int item) { return !has(item) && (stamps_[item] = now_, true); }
  void clear() {
    if (++now_ == 0) stamps_.assign(stamps_.size(), 0), now_ = 1;
  }

 private:
  std::vector<uint32_t> stamps_;
  uint32_t now_ = 1;
};

}  // namespace lampline::teaching

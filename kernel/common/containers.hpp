// Queues and sets of small numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace lampline {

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

// A queue that holds each of the numbers below `size` at most once. It starts with all of them, behind
// any that are pushed.
class Watchlist {
 public:
  explicit Watchlist(int size) : states_(size, kUnvisited) {}

  void push(int item) {
    if (states_[item] != kQueued) states_[item] = kQueued, queue_.push(item);
  }
  // The next item, or -1.
  int pop() {
    while (queue_.empty() && sweep_ < states_.size() && states_[sweep_] != kUnvisited) ++sweep_;
    if (queue_.empty() && sweep_ == states_.size()) return -1;
    const int item = queue_.empty() ? static_cast<int>(sweep_++) : queue_.pop();
    states_[item] = kVisited;
    return item;
  }

 private:
  enum State : uint8_t { kUnvisited, kQueued, kVisited };

  Queue queue_;
  std::vector<State> states_;
  size_t sweep_ = 0;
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

// For each of the numbers below a size, a list of items that never changes.
template <class Item>
class Lists {
 public:
  Lists() = default;
  // `each(add)` calls `add(number, item)` for all of them. It runs twice.
  template <class Each>
  Lists(size_t size, Each each) : starts_(size + 2) {
    each([&](int number, const Item&) { ++starts_[number + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    each([&](int number, const Item& item) { items_[starts_[number + 1]++] = item; });
  }

  std::span<const Item> operator[](int number) const {
    return {items_.data() + starts_[number], items_.data() + starts_[number + 1]};
  }

 private:
  std::vector<int> starts_;
  std::vector<Item> items_;
};

// Union-find.
class DisjointSets {
 public:
  explicit DisjointSets(size_t size) : parent_(size) { std::iota(parent_.begin(), parent_.end(), 0); }

  // The least member of the item's set.
  int find(int item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }

  // Whether the two were apart.
  bool join(int a, int b) {
    a = find(a), b = find(b);
    if (a == b) return false;
    a < b ? parent_[b] = a : parent_[a] = b;
    return true;
  }

 private:
  std::vector<int> parent_;
};

}  // namespace lampline

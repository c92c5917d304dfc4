// Union-find.
#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace lampline {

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

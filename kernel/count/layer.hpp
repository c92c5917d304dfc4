// The states after some step of a sweep, each with the number of ways to reach it.
#pragma once

#include <algorithm>
#include <vector>

#include "common/watch.hpp"
#include "count/natural.hpp"

namespace lampline::count {

struct Layer {
  size_t words = 1, limbs = 1;      // The sizes of a state and of a count.
  std::vector<uint64_t> data = {};  // A state, its count, the next state, and so on.

  size_t stride() const { return words + limbs; }
  size_t size() const { return data.size() / stride(); }
  const uint64_t* state(size_t at) const { return &data[at * stride()]; }
  Limbs count(size_t at) const { return {state(at) + words, limbs}; }
};

// Merges equal states into a layer, through a hash table that it keeps for the next one.
class Merger {
 public:
  static constexpr size_t kAbsent = -1;

  // Empties the layer, and makes ready for about so many states.
  void begin(Layer& layer, size_t expected, Watch& watch) {
    layer_ = &layer, watch_ = &watch, size_ = 0;
    layer.data.clear();
    rebuild(std::bit_ceil(3 * expected + 16));
  }

  // Until this, the layer has zeros after its last state.
  void end() { layer_->data.resize(size_ * layer_->stride()); }

  // In these, `kWords` is the layer's, or 0 to look that up.
  template <size_t kWords = 0>
  uint64_t hash(const uint64_t* state) const {
    uint64_t hash = 0;
    for (size_t at = 0; at < words<kWords>(); ++at) {
      hash = (hash ^ state[at]) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 29;
    }
    return hash * 0xbf58476d1ce4e5b9;
  }

  void prefetch([[maybe_unused]] uint64_t hash) const {
#ifdef __GNUC__
    __builtin_prefetch(&table_[hash >> shift_]);
#endif
  }

  size_t find(const uint64_t* state) const { return (table_[probe(state, hash(state))] & kIndexBits) - 1; }

  // Adds the count, shifted up by so many limbs. Gives the state's place in the layer.
  template <size_t kWords = 0>
  size_t merge(const uint64_t* state, uint64_t hash, Limbs count, size_t shift = 0) {
    if (2 * size_ >= table_.size()) rebuild(2 * table_.size());
    const size_t limbs = layer_->limbs, stride = words<kWords>() + limbs;
    uint64_t& entry = table_[probe<kWords>(state, hash)];
    if (entry == 0) {
      if ((size_ + 1) * stride > layer_->data.size()) extend(layer_->data);
      std::copy_n(state, words<kWords>(), &layer_->data[size_ * stride]);
      entry = hash << kIndexWidth | ++size_;
    }
    const size_t at = (entry & kIndexBits) - 1;
    add({&layer_->data[at * stride + words<kWords>() + shift], limbs - shift}, count);
    return at;
  }

 private:
  // An entry is 0, or some bits of a hash above a place in the layer plus 1.
  static constexpr int kIndexWidth = 40;
  static constexpr uint64_t kIndexBits = (uint64_t{1} << kIndexWidth) - 1;

  template <size_t kWords>
  size_t words() const {
    return kWords ? kWords : layer_->words;
  }

  template <size_t kWords = 0>
  size_t probe(const uint64_t* state, uint64_t hash) const {
    for (size_t at = hash >> shift_;; at = (at + 1) & (table_.size() - 1)) {
      const uint64_t entry = table_[at];
      if (entry == 0) return at;
      if ((entry & ~kIndexBits) != hash << kIndexWidth) continue;
      const uint64_t* other = layer_->state((entry & kIndexBits) - 1);
      uint64_t difference = 0;
      for (size_t word = 0; word < words<kWords>(); ++word) difference |= state[word] ^ other[word];
      if (difference == 0) return at;
    }
  }

  void extend(std::vector<uint64_t>& data) const;
  void grow(std::vector<uint64_t>& data, size_t capacity) const;
  void rebuild(size_t table_size);

  Layer* layer_ = nullptr;
  Watch* watch_ = nullptr;
  std::vector<uint64_t> table_;
  size_t size_ = 0;
  int shift_ = 0;
};

}  // namespace lampline::count

#include "count/layer.hpp"

namespace lampline::count {
namespace {

// Gigabytes are cleared and copied a stretch at a time, so that Ctrl-C need not wait.
constexpr size_t kStretch = 1 << 20;

}  // namespace

// Adds zeros for a few more states.
void Merger::extend(std::vector<uint64_t>& data) const {
  const size_t size = data.size() + layer_->stride() + std::min<size_t>(data.size(), 512);
  if (size > data.capacity()) grow(data, 2 * size);
  data.resize(size);
}

void Merger::grow(std::vector<uint64_t>& data, size_t capacity) const {
  watch_->reserve(capacity * sizeof(uint64_t));
  std::vector<uint64_t> larger;
  larger.reserve(capacity);
  for (size_t start = 0; start < data.size(); start += kStretch) {
    const size_t length = std::min(kStretch, data.size() - start);
    larger.insert(larger.end(), data.begin() + start, data.begin() + start + length);
    watch_->tick(length / 8);
  }
  data = std::move(larger);
}

void Merger::rebuild(size_t table_size) {
  table_.clear();
  if (table_size > table_.capacity()) {
    table_.shrink_to_fit();
    watch_->reserve(table_size * sizeof(uint64_t));
    table_.reserve(table_size);
  }
  const size_t stretch = std::min(kStretch, table_size);
  while (table_.size() < table_size) table_.resize(table_.size() + stretch), watch_->tick(stretch / 8);
  shift_ = 64 - std::countr_zero(table_size);
  for (size_t at = 0; at < size_; ++at) {
    const uint64_t code = hash(layer_->state(at));
    table_[probe(layer_->state(at), code)] = code << kIndexWidth | (at + 1);
    watch_->tick(4);
  }
}

}  // namespace lampline::count

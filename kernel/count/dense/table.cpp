#include "count/dense/table.hpp"

#include <algorithm>

namespace lampline::dense {
namespace {

uint64_t mask_count(int slots) { return uint64_t{1} << (slots - 1); }

}  // namespace

uint64_t Table::bytes(int slots) {
  check_slots(slots);
  uint64_t counts = 0, masks = 1;
  for (int links = 0; links <= slots; ++links) {
    if (links % 2 == 0) counts += masks * run_length(links / 2);
    masks = masks * (slots - links) / (links + 1);
  }
  return counts * sizeof(Residue) + mask_count(slots);
}

Table::Table(int slots, std::span<uint8_t> memory) : low_bits_(slots / 2) {
  if (memory.size() != bytes(slots) || reinterpret_cast<uintptr_t>(memory.data()) % 64 != 0) {
    throw std::invalid_argument("the memory does not suit the table");
  }
  counts_ = reinterpret_cast<Residue*>(memory.data());
  live_ = memory.last(mask_count(slots));
  const int high_bits = slots - low_bits_;
  std::vector<uint64_t> lengths(high_bits + 1);
  for (int high_links = 0; high_links <= high_bits; ++high_links) {
    for (Mask low = 0; low < 1u << low_bits_; ++low) {
      const int links = high_links + std::popcount(low);
      low_starts_.push_back(lengths[high_links]);
      if (links % 2 == 0) lengths[high_links] += run_length(links / 2);
    }
  }
  uint64_t start = 0;
  for (Mask high = 0; high < 1u << high_bits; ++high) {
    halves_.push_back({start, static_cast<uint32_t>(std::popcount(high)) << low_bits_});
    start += lengths[std::popcount(high)];
  }
}

void Table::reset() {
  std::fill(live_.begin(), live_.end(), 0);
  set_live(0, true);
  *run(0) = 1;
}

}  // namespace lampline::dense

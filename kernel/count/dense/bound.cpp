#include "count/dense/bound.hpp"

#include <algorithm>

namespace lampline::dense {
namespace {

// A gate at most triples a number, so one below 2^60 cannot overflow.
constexpr int kMostBits = 60, kBitsShed = 12;

class Fillings {
 public:
  explicit Fillings(int slots) : counts_(size_t{1} << (slots - 1)) { counts_[0] = 1; }

  // A frontier has an even number of links, so the lowest bit of a mask follows from the others.
  uint64_t& operator[](Mask mask) { return counts_[mask >> 1]; }

  void apply(const Gate& gate, Watch& watch) {
    const auto ways = [&](int tile) -> uint64_t { return allows(gate.tiles, tile); };
    const uint64_t n1 = ways(1), n2 = ways(2), n3 = ways(3), n4 = ways(4), n5 = ways(5), n6 = ways(6);
    const uint64_t doubles = ways(7) + ways(8), none = ways(kNoTile);
    const Mask left = 1u << gate.left, right = 1u << gate.right, others = in_use_ & ~gate.both();
    const Mask spare = others & -others;
    uint64_t all_bits = 0;
    const auto mix = [&](Mask one, Mask other, uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
      const uint64_t x = (*this)[one], y = (*this)[other];
      all_bits |= ((*this)[one] = a * x + b * y) | ((*this)[other] = c * x + d * y);
    };
    for_each_subset(others ^ spare, [&](Mask some) {
      const Mask even = std::popcount(some) % 2 ? some | spare : some, odd = even ^ spare;
      mix(even, even | left | right, none, n3, n5, doubles);
      if (spare) mix(odd | left, odd | right, n6, n2, n1, n4);
    });
    watch.tick(1 + (int64_t{1} << std::popcount(others)) / 8);
    in_use_ = gate.in_use_after(in_use_);
    if (all_bits >> kMostBits) shed(kBitsShed);
  }

  void shed(int bits) {
    for (uint64_t& count : counts_) count = (count + (uint64_t{1} << bits) - 1) >> bits;
    exponent += bits;
  }

  int64_t exponent = 0;

 private:
  std::vector<uint64_t> counts_;
  Mask in_use_ = 0;
};

}  // namespace

std::pair<uint64_t, int64_t> filling_bound(int slots, const Gates& gates, const std::vector<Mask>& endings,
                                           Watch& watch) {
  check_slots(slots);
  check_gates(gates, slots);
  for (Mask mask : endings) check_mask(mask, slots);
  watch.reserve(sizeof(uint64_t) << (slots - 1));
  Fillings fillings(slots);
  for (const Gate& gate : gates) fillings.apply(gate, watch);
  // This makes room for the sum.
  fillings.shed(static_cast<int>(std::bit_width(endings.size())));
  uint64_t sum = 0;
  for (Mask mask : endings) sum += fillings[mask];
  return {sum, fillings.exponent};
}

}  // namespace lampline::dense

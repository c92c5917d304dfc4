// Natural numbers of any size, as 64-bit limbs with the lowest first.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "common/random.hpp"

namespace lampline::count {

using Natural = std::vector<uint64_t>;
using Limbs = std::span<const uint64_t>;

inline uint64_t limb(Limbs number, size_t at) { return at < number.size() ? number[at] : 0; }

// The sum must fit.
inline void add(std::span<uint64_t> sum, Limbs term) {
  const size_t shared = std::min(sum.size(), term.size());
  uint64_t carry = 0;
  for (size_t at = 0; at < shared; ++at) {
    const uint64_t partial = sum[at] + term[at], total = partial + carry;
    carry = (partial < term[at]) | (total < partial);
    sum[at] = total;
  }
  for (size_t at = shared; carry && at < sum.size(); ++at) carry = ++sum[at] == 0;
}

// The term must not be the larger.
inline void subtract(Natural& rest, Limbs term) {
  bool borrow = false;
  for (size_t at = 0; at < rest.size(); ++at) {
    const uint64_t partial = rest[at] - limb(term, at), total = partial - borrow;
    borrow = partial > rest[at] || total > partial;
    rest[at] = total;
  }
}

inline bool is_less(Limbs a, Limbs b) {
  for (size_t at = std::max(a.size(), b.size()); at-- > 0;) {
    if (limb(a, at) != limb(b, at)) return limb(a, at) < limb(b, at);
  }
  return false;
}

inline size_t bit_length(Limbs number) {
  while (!number.empty() && number.back() == 0) number = number.first(number.size() - 1);
  return number.empty() ? 0 : 64 * number.size() - std::countl_zero(number.back());
}

// Exactly uniform, by drawing again after a number that is too large. The bound must not be 0.
inline Natural random_below(Limbs bound, Random& random) {
  const size_t bits = bit_length(bound);
  Natural number((bits + 63) / 64);
  do {
    for (uint64_t& part : number) part = random.next();
    number.back() >>= 64 * number.size() - bits;
  } while (!is_less(number, bound));
  return number;
}

}  // namespace lampline::count

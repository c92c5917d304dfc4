// Vectors of residues. One lane is a plain number, which any compiler takes. More need the notation that GCC
// and Clang share for every processor; defining LAMPLINE_PORTABLE does without it.
#pragma once

#include <utility>

#include "count/dense/table.hpp"

#if defined(__GNUC__) && !defined(LAMPLINE_PORTABLE)
#define LAMPLINE_VECTORS
// Code with this mark takes on the instruction set of its caller.
#define LAMPLINE_INLINE __attribute__((always_inline)) inline
#else
#define LAMPLINE_INLINE inline
#endif

namespace lampline::dense {

template <int kLanes>
struct Builtin {
#ifdef LAMPLINE_VECTORS
  typedef Residue Type __attribute__((vector_size(kLanes * sizeof(Residue))));
#endif
};

template <>
struct Builtin<1> {
  using Type = Residue;
};

template <int kLanes>
struct Vector {
  using Lanes = typename Builtin<kLanes>::Type;
  Lanes lanes;

  LAMPLINE_INLINE void add(const Vector& other, const Vector& modulus) {
    // A sum below the modulus wraps round to something larger when the modulus is taken away.
    const Lanes sum = lanes + other.lanes, less = sum - modulus.lanes;
    lanes = less < sum ? less : sum;
  }
};

// A square of one residue is its own transpose.
template <int kLanes, class From, class To>
  requires(kLanes == 1)
LAMPLINE_INLINE void transpose(From from, To to) {
  *reinterpret_cast<Residue*>(to(0)) = *reinterpret_cast<const Residue*>(from(0));
}

#ifdef LAMPLINE_VECTORS
// Lane by lane from `a` and `b` in turn, starting at lane `kFirst`.
template <int kFirst, class V, int... kLane>
LAMPLINE_INLINE void zip(V& zipped, const V& a, const V& b, std::integer_sequence<int, kLane...>) {
  constexpr int kLanes = sizeof...(kLane);
#ifdef __clang__
  zipped.lanes = __builtin_shufflevector(a.lanes, b.lanes, (kFirst + kLane / 2 + kLane % 2 * kLanes)...);
#else
  zipped.lanes =
      __builtin_shuffle(a.lanes, b.lanes, typename V::Lanes{(kFirst + kLane / 2 + kLane % 2 * kLanes)...});
#endif
}

// Copies a square of residues from the rows at `from(i)` to the columns at `to(i)`. Each round is a perfect
// shuffle, which rotates the bits of (row, lane) by one place.
template <int kLanes, class From, class To>
LAMPLINE_INLINE void transpose(From from, To to) {
  using Lanes = typename Vector<kLanes>::Lanes;
  constexpr std::make_integer_sequence<int, kLanes> each_lane;
  Vector<kLanes> rows[kLanes];
#pragma GCC unroll 16
  for (int i = 0; i < kLanes; ++i) rows[i].lanes = *reinterpret_cast<const Lanes*>(from(i));
#pragma GCC unroll 4
  for (int round = 1; round < kLanes; round *= 2) {
    Vector<kLanes> zipped[kLanes];
#pragma GCC unroll 8
    for (int i = 0; i < kLanes / 2; ++i) {
      zip<0>(zipped[2 * i], rows[i], rows[i + kLanes / 2], each_lane);
      zip<kLanes / 2>(zipped[2 * i + 1], rows[i], rows[i + kLanes / 2], each_lane);
    }
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i) rows[i].lanes = zipped[i].lanes;
  }
#pragma GCC unroll 16
  for (int i = 0; i < kLanes; ++i) *reinterpret_cast<Lanes*>(to(i)) = rows[i].lanes;
}
#endif

}  // namespace lampline::dense

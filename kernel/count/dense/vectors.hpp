// Vectors of residues. One lane is a plain number, which any compiler takes. More need the notation that GCC
// and Clang share for every processor. Without it, as under MSVC or with LAMPLINE_PORTABLE defined, x86-64
// has four lanes from SSE2's intrinsics.
#pragma once

#include <utility>

#include "count/dense/table.hpp"

#if defined(__GNUC__) && !defined(LAMPLINE_PORTABLE)
#define LAMPLINE_VECTORS
// Code with this mark takes on the instruction set of its caller.
#define LAMPLINE_INLINE __attribute__((always_inline)) inline
#else
#define LAMPLINE_INLINE inline
#if defined(__x86_64__) || defined(_M_X64)
#define LAMPLINE_SSE2
#include <emmintrin.h>
#endif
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

#ifdef LAMPLINE_SSE2
template <>
struct Builtin<4> {
  struct Type {
    __m128i bits;

    Type operator&(Residue mask) const { return {_mm_and_si128(bits, _mm_set1_epi32(mask))}; }
    Type operator+(Residue term) const { return {_mm_add_epi32(bits, _mm_set1_epi32(term))}; }
  };
};
#endif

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

#ifdef LAMPLINE_SSE2
// SSE2 cannot compare unsigned numbers, but the sign shows where the modulus was too much to take away.
template <>
inline void Vector<4>::add(const Vector& other, const Vector& modulus) {
  const __m128i less = _mm_sub_epi32(_mm_add_epi32(lanes.bits, other.lanes.bits), modulus.lanes.bits);
  lanes.bits = _mm_add_epi32(less, _mm_and_si128(_mm_srai_epi32(less, 31), modulus.lanes.bits));
}

template <int kLanes, class From, class To>
  requires(kLanes == 4)
inline void transpose(From from, To to) {
  const auto row = [&](int i) { return _mm_load_si128(reinterpret_cast<const __m128i*>(from(i))); };
  const auto store = [&](int i, __m128i column) {
    _mm_store_si128(reinterpret_cast<__m128i*>(to(i)), column);
  };
  const __m128i even_low = _mm_unpacklo_epi32(row(0), row(2)), even_high = _mm_unpackhi_epi32(row(0), row(2));
  const __m128i odd_low = _mm_unpacklo_epi32(row(1), row(3)), odd_high = _mm_unpackhi_epi32(row(1), row(3));
  store(0, _mm_unpacklo_epi32(even_low, odd_low));
  store(1, _mm_unpackhi_epi32(even_low, odd_low));
  store(2, _mm_unpacklo_epi32(even_high, odd_high));
  store(3, _mm_unpackhi_epi32(even_high, odd_high));
}
#endif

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

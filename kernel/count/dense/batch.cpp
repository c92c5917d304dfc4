// A batch is copied out of the table and transposed, so that a vector holds the counts of one pattern and
// one Dyck word, with an outside in each lane. Every step of a gate is then a sum of whole vectors, however
// the words are scattered, and the copy stays in the cache from the first gate to the last.
#include "count/dense/batch.hpp"

#include <cstring>

#include "count/dense/mixing.hpp"

#if defined(LAMPLINE_VECTORS) && defined(__x86_64__)
#include <cpuid.h>
#endif

namespace lampline::dense {
namespace {

// How many cache lines of each lane are fetched ahead of a load.
constexpr int kLinesAhead = 6;

template <int kLanes>
class BatchRun {
 public:
  LAMPLINE_INLINE BatchRun(const Work& work, const Batch& batch, Scratch& scratch)
      : work_(work), batch_(batch), schedule_(work.pass.schedules[batch.links % 2]), scratch_(scratch) {
    modulus_.lanes = typename V::Lanes{} + work.modulus;
    V* room = reinterpret_cast<V*>(scratch.buffer.data());
    for (Mask mask : schedule_.blocks) {
      locate(*end_, mask, room);
      room += run_length(end_++->pairs);
    }
  }

  LAMPLINE_INLINE void run() {
    for (int i = 0; i < kLinesAhead; ++i) fetch_ahead();
    for (const Step& step : schedule_.steps) {
      Copy &block = blocks_[step.block], &other = blocks_[step.other];
      if (step.kind == Step::kLoad) {
        load(block);
      } else if (step.kind == Step::kStore) {
        store(block);
      } else if (block.live || other.live) {
        if (!block.live || !other.live) clear(block.live ? other : block);
        step.tiles == BlankFilter::kTiles ? mix(step, BlankFilter{}) : mix(step, TileFilter{step.tiles});
      }
    }
  }

 private:
  using V = Vector<kLanes>;

  // A block, and where its lanes are in the table.
  struct Copy : Block<V> {
    Mask mask;
    uint32_t was_live;
    Residue* runs[kLanes];
  };

  LAMPLINE_INLINE void locate(Copy& block, Mask mask, V* room) {
    uint32_t live = 0;
    for (int lane = 0; lane < batch_.size; ++lane) {
      block.runs[lane] = work_.table.run(batch_.outsides[lane] | mask);
      live |= uint32_t{work_.table.is_live(batch_.outsides[lane] | mask)} << lane;
    }
    block.counts = room;
    block.pairs = (batch_.links + std::popcount(mask)) / 2;
    block.live = block.was_live = live;
    block.mask = mask;
  }

  // The runs are too many and too short for the processor to foresee.
  LAMPLINE_INLINE void fetch_ahead() {
    while (ahead_ != end_ && !ahead_->was_live) ++ahead_;
    if (ahead_ == end_) return;
#ifdef LAMPLINE_VECTORS
    for (int lane = 0; lane < batch_.size; ++lane) __builtin_prefetch(ahead_->runs[lane] + word_ahead_, 0, 2);
#elif defined(LAMPLINE_SSE2)
    for (int lane = 0; lane < batch_.size; ++lane) {
      _mm_prefetch(reinterpret_cast<const char*>(ahead_->runs[lane] + word_ahead_), _MM_HINT_T1);
    }
#endif
    if ((word_ahead_ += kMostLanes) >= kWordCount[ahead_->pairs]) word_ahead_ = 0, ++ahead_;
  }

  LAMPLINE_INLINE void load(const Copy& block) {
    if (!block.live) return;
    const Residue* runs[kLanes];
    for (int i = 0; i < kLanes; ++i) runs[i] = block.live >> i & 1 ? block.runs[i] : work_.zeros;
    V* counts = block.counts;
    for (uint32_t word = 0, words = kWordCount[block.pairs]; word < words; word += kLanes) {
      if (word % kMostLanes == 0) fetch_ahead();
      transpose<kLanes>([&](int i) { return runs[i] + word; }, [&](int i) { return counts + word + i; });
    }
  }

  LAMPLINE_INLINE void store(const Copy& block) {
    for (uint32_t changed = block.live ^ block.was_live; changed; changed &= changed - 1) {
      const int lane = std::countr_zero(changed);
      work_.table.set_live(batch_.outsides[lane] | block.mask, block.live >> lane & 1);
    }
    if (!block.live) return;
    Residue *runs[kLanes], *unwanted = reinterpret_cast<Residue*>(scratch_.unwanted.data());
    for (int i = 0; i < kLanes; ++i) runs[i] = block.live >> i & 1 ? block.runs[i] : unwanted;
    const V* counts = block.counts;
    for (uint32_t word = 0, words = kWordCount[block.pairs]; word < words; word += kLanes) {
      transpose<kLanes>([&](int i) { return counts + word + i; }, [&](int i) { return runs[i] + word; });
    }
  }

  LAMPLINE_INLINE static void clear(const Copy& block) {
    std::memset(static_cast<void*>(block.counts), 0, kWordCount[block.pairs] * sizeof(V));
  }

  template <class Filter>
  LAMPLINE_INLINE void mix(const Step& step, Filter filter) {
    Block<V>&block = blocks_[step.block], &other = blocks_[step.other];
    if (step.kind == Step::kCarryOn) return carry_on(block, other, filter, modulus_);
    const Joins& joins = work_.joins.of(other.pairs, batch_.links_before + step.links_before);
    join_or_open(block, other, joins, filter, modulus_);
  }

  const Work& work_;
  const Batch& batch_;
  const Schedule& schedule_;
  Scratch& scratch_;
  V modulus_;
  Copy blocks_[kMostBlocks];
  Copy *end_ = blocks_, *ahead_ = blocks_;
  uint32_t word_ahead_ = 0;
};

template <int kLanes>
void run_anywhere(const Work& work, const Batch& batch, Scratch& scratch) {
  BatchRun<kLanes>(work, batch, scratch).run();
}

#if defined(LAMPLINE_VECTORS) && defined(__x86_64__)
__attribute__((target("avx2,popcnt"))) void run_avx2(const Work& work, const Batch& batch, Scratch& scratch) {
  BatchRun<8>(work, batch, scratch).run();
}

__attribute__((target("avx512f,popcnt"))) void run_avx512(const Work& work, const Batch& batch,
                                                          Scratch& scratch) {
  BatchRun<16>(work, batch, scratch).run();
}

// `__builtin_cpu_supports` needs a runtime library that not every toolchain for macOS links. Wide registers
// are of use only if the system saves them, which XCR0 tells.
int x86_lanes() {
  constexpr unsigned kAvxState = 0x06, kAvx512State = 0xe6;
  unsigned eax, ebx, ecx, edx, saved;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE)) return 4;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
  if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) return 4;
  if ((ebx & bit_AVX512F) && (saved & kAvx512State) == kAvx512State) return 16;
  return (ebx & bit_AVX2) && (saved & kAvxState) == kAvxState ? 8 : 4;
}
#endif

}  // namespace

int widest_lanes() {
#if defined(LAMPLINE_VECTORS) && defined(__x86_64__)
  static const int lanes = x86_lanes();
  return lanes;
#elif defined(LAMPLINE_VECTORS) || defined(LAMPLINE_SSE2)
  return 4;
#else
  return 1;
#endif
}

BatchRunner batch_runner(int lanes) {
  if (lanes == 1) return run_anywhere<1>;
#if defined(LAMPLINE_VECTORS) || defined(LAMPLINE_SSE2)
  if (lanes == 4) return run_anywhere<4>;
#endif
#if defined(LAMPLINE_VECTORS) && defined(__x86_64__)
  if (lanes == 8 && lanes <= widest_lanes()) return run_avx2;
  if (lanes == 16 && lanes <= widest_lanes()) return run_avx512;
#endif
  throw std::invalid_argument("this processor has no vectors of that width");
}

}  // namespace lampline::dense

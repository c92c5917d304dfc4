// A batch is copied out of the table and transposed, so that a vector holds the counts of one pattern and
// one Dyck word, with an outside in each lane. Every step of a gate is then a sum of whole vectors, however
// the words are scattered, and the copy stays in the cache from the first gate to the last.
#include "dense/batch.hpp"

#include "dense/vectors.hpp"

namespace lampline::dense {
namespace {

constexpr int kAllTiles = 0xFF;

template <int kLanes>
class BatchRun {
 public:
  LAMPLINE_INLINE BatchRun(const Work& work, const Batch& batch, Scratch& scratch)
      : work_(work), batch_(batch), unwanted_(scratch.unwanted.front().residues) {
    V* next = reinterpret_cast<V*>(scratch.buffer.data());
    for (Mask pattern = 0; pattern < work.pass.pattern_masks.size(); ++pattern) {
      const int links = batch.links + std::popcount(pattern);
      if (links % 2 != 0) continue;
      blocks_[block_count_++] = {next, links / 2, work.pass.pattern_masks[pattern], 0, 0};
      next += run_length(links / 2);
    }
  }

  LAMPLINE_INLINE void run() {
    for (int i = 0; i < block_count_; ++i) load(blocks_[i]);
    for (const Gate& gate : work_.pass.gates) {
      if (gate.tiles == kAllTiles) {
        apply<true>(gate);
      } else {
        apply<false>(gate);
      }
    }
    for (int i = block_count_; i-- > 0;) store(blocks_[i]);
  }

 private:
  using V = Vector<kLanes>;

  // The counts of one pattern. With no live lane, they are not even set to zero.
  struct Block {
    V* counts;
    int pairs;
    Mask inside;
    uint32_t live, was_live;  // A bit for each lane.
  };

  LAMPLINE_INLINE Block& block(Mask pattern) { return blocks_[pattern >> 1]; }

  LAMPLINE_INLINE void load(Block& block) {
    const Residue* runs[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
      const Mask mask = batch_.outsides[lane] | block.inside;
      const bool live = lane < batch_.size && work_.table.is_live(mask);
      runs[lane] = live ? work_.table.run(mask) : work_.zeros;
      block.live |= uint32_t{live} << lane;
    }
    if (!(block.was_live = block.live)) return;
    V* counts = block.counts;
    for (uint32_t word = 0, words = kWordCount[block.pairs]; word < words; word += kLanes) {
      V square[kLanes];
#pragma GCC unroll 16
      for (int i = 0; i < kLanes; ++i) square[i].read(runs[i] + word);
      transpose(square);
#pragma GCC unroll 16
      for (int i = 0; i < kLanes; ++i) counts[word + i].lanes = square[i].lanes;
    }
  }

  LAMPLINE_INLINE void store(const Block& block) {
    for (uint32_t changed = block.live ^ block.was_live; changed; changed &= changed - 1) {
      const int lane = std::countr_zero(changed);
      work_.table.set_live(batch_.outsides[lane] | block.inside, block.live >> lane & 1);
    }
    if (!block.live) return;
    Residue* runs[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) {
      runs[lane] = block.live >> lane & 1 ? work_.table.run(batch_.outsides[lane] | block.inside) : unwanted_;
    }
    const V* counts = block.counts;
    for (uint32_t word = 0, words = kWordCount[block.pairs]; word < words; word += kLanes) {
      V square[kLanes];
#pragma GCC unroll 16
      for (int i = 0; i < kLanes; ++i) square[i].lanes = counts[word + i].lanes;
      transpose(square);
#pragma GCC unroll 16
      for (int i = 0; i < kLanes; ++i) square[i].write(runs[i] + word);
    }
  }

  template <bool kBlank>
  LAMPLINE_INLINE void apply(const Gate& gate) {
    for (Mask rest = 0; rest < work_.pass.pattern_masks.size(); ++rest) {
      if (rest & gate.both()) continue;
      if ((batch_.links + std::popcount(rest)) % 2 != 0) {
        carry_on<kBlank>(gate, block(rest | 1u << gate.left), block(rest | 1u << gate.right));
      } else {
        const int at = batch_.links_before + std::popcount(rest & gate.before);
        join_or_open<kBlank>(gate, block(rest), block(rest | gate.both()), at);
      }
    }
  }

  // Whether there is anything to do.
  LAMPLINE_INLINE static bool wake(const Block& one, const Block& other) {
    if (one.live && other.live) return true;
    if (!one.live && !other.live) return false;
    const Block& dead = one.live ? other : one;
    __builtin_memset(static_cast<void*>(dead.counts), 0, kWordCount[dead.pairs] * sizeof(V));
    return true;
  }

  template <bool kBlank>
  LAMPLINE_INLINE static uint32_t filter(const Gate& gate, int tile) {
    return (kBlank ? tile != kNoTile : gate.allows(tile)) ? ~0u : 0u;
  }

  // One link comes in, from the west or the north, and goes on south or east. The word stays the same.
  template <bool kBlank>
  LAMPLINE_INLINE void carry_on(const Gate& gate, Block& left, Block& right) {
    if (!wake(left, right)) return;
    const uint32_t west_south = filter<kBlank>(gate, 6), north_south = filter<kBlank>(gate, 2);
    const uint32_t west_east = filter<kBlank>(gate, 1), north_east = filter<kBlank>(gate, 4);
    const V modulus{typename V::Lanes{} + work_.modulus};
    V *lefts = left.counts, *rights = right.counts;
    for (uint32_t word = 0, words = kWordCount[left.pairs]; word < words; ++word) {
      V south{lefts[word].lanes & west_south}, east{lefts[word].lanes & west_east};
      south.add({rights[word].lanes & north_south}, modulus);
      east.add({rights[word].lanes & north_east}, modulus);
      lefts[word].lanes = south.lanes;
      rights[word].lanes = east.lanes;
    }
    const uint32_t west = left.live, north = right.live;
    left.live = (west & west_south) | (north & north_south);
    right.live = (west & west_east) | (north & north_east);
  }

  // Two links come in or none. Tile 3 joins them, tile 5 opens a pair, tile 7 does both, tile 8 neither.
  template <bool kBlank>
  LAMPLINE_INLINE void join_or_open(const Gate& gate, Block& empty, Block& full, int at) {
    if (!wake(empty, full)) return;
    const uint32_t join = filter<kBlank>(gate, 3), open = filter<kBlank>(gate, 5);
    const uint32_t both = filter<kBlank>(gate, 7), neither = filter<kBlank>(gate, 8);
    const uint32_t skip = filter<kBlank>(gate, kNoTile);
    const V modulus{typename V::Lanes{} + work_.modulus};
    const Joins& joins = work_.joins.of(full.pairs, at);
    const uint32_t* record = joins.records.data();
    V *empties = empty.counts, *fulls = full.counts;
    for (const auto [sources, records] : joins.groups) {
      for (uint32_t i = 0; i < records; ++i, record += 2 + sources) {
        V &shorter = empties[record[0]], &opened = fulls[record[1]];
        V joined{};
        for (uint32_t j = 0; j < sources; ++j) {
          V& source = fulls[record[2 + j]];
          joined.add(source, modulus);
          if (!neither) source.lanes = typename V::Lanes{};
        }
        V longer{opened.lanes & neither}, closed{joined.lanes & join};
        longer.add({shorter.lanes & open}, modulus);
        longer.add({joined.lanes & both}, modulus);
        if (skip) closed.add(shorter, modulus);
        opened.lanes = longer.lanes;
        shorter.lanes = closed.lanes;
      }
    }
    const uint32_t none = empty.live, two = full.live;
    empty.live = (none & skip) | (two & join);
    full.live = (none & open) | (two & (both | neither));
  }

  const Work& work_;
  const Batch& batch_;
  Residue* unwanted_;
  Block blocks_[kMostPatterns / 2];
  int block_count_ = 0;
};

void run_anywhere(const Work& work, const Batch& batch, Scratch& scratch) {
  BatchRun<4>(work, batch, scratch).run();
}

#ifdef __x86_64__
__attribute__((target("avx2,popcnt"))) void run_avx2(const Work& work, const Batch& batch, Scratch& scratch) {
  BatchRun<8>(work, batch, scratch).run();
}

__attribute__((target("avx512f,popcnt"))) void run_avx512(const Work& work, const Batch& batch,
                                                          Scratch& scratch) {
  BatchRun<16>(work, batch, scratch).run();
}
#endif

}  // namespace

int widest_lanes() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return 16;
  if (__builtin_cpu_supports("avx2")) return 8;
#endif
  return 4;
}

BatchRunner batch_runner(int lanes) {
  if (lanes == 4) return run_anywhere;
#ifdef __x86_64__
  if (lanes == 8 && lanes <= widest_lanes()) return run_avx2;
  if (lanes == 16 && lanes <= widest_lanes()) return run_avx512;
#endif
  throw std::invalid_argument("this processor has no vectors of that width");
}

}  // namespace lampline::dense

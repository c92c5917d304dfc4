// What one cell does to two blocks of counts.
#pragma once

#include "count/dense/vectors.hpp"

namespace lampline::dense {

// Turns a set of tiles into masks, so that one loop without branches serves every cell.
struct TileFilter {
  int tiles;
  LAMPLINE_INLINE uint32_t operator()(int tile) const { return allows(tiles, tile) ? ~0u : 0u; }
};

// The commonest cell, for which the compiler leaves the masks out.
struct BlankFilter {
  static constexpr int kTiles = 0xFF;
  LAMPLINE_INLINE constexpr uint32_t operator()(int tile) const { return tile == kNoTile ? 0u : ~0u; }
};

template <class V>
struct Block {
  V* counts;  // One vector for each Dyck word.
  int pairs;
  uint32_t live;  // A bit for each lane. With none, the counts are not even set to zero.
};

// One link comes in, from the west or the north, and goes on south or east. The word stays the same.
template <class V, class Filter>
LAMPLINE_INLINE void carry_on(Block<V>& left, Block<V>& right, const Filter tile, const V& shared_modulus) {
  const V modulus = shared_modulus;
  V *lefts = left.counts, *rights = right.counts;
  for (uint32_t word = 0, words = kWordCount[left.pairs]; word < words; ++word) {
    V south{lefts[word].lanes & tile(6)}, east{lefts[word].lanes & tile(1)};
    south.add({rights[word].lanes & tile(2)}, modulus);
    east.add({rights[word].lanes & tile(4)}, modulus);
    lefts[word].lanes = south.lanes;
    rights[word].lanes = east.lanes;
  }
  const uint32_t west = left.live, north = right.live;
  left.live = (west & tile(6)) | (north & tile(2));
  right.live = (west & tile(1)) | (north & tile(4));
}

// `kSources` is the group's number of sources, or 0 for a loop that takes any number.
template <uint32_t kSources, class V, class Filter>
LAMPLINE_INLINE void join_group(const Joins::Group group, const uint32_t* record, V* empties, V* fulls,
                                const Filter tile, const V& modulus) {
  const uint32_t sources = kSources ? kSources : group.sources;
  for (uint32_t i = 0; i < group.records; ++i, record += 2 + sources) {
    V &shorter = empties[record[0]], &opened = fulls[record[1]], joined{};
    for (uint32_t j = 0; j < sources; ++j) {
      V& source = fulls[record[2 + j]];
      if (kSources && j == 0) {
        joined.lanes = source.lanes;
      } else {
        joined.add(source, modulus);
      }
      if (!tile(8)) source.lanes = typename V::Lanes{};
    }
    V longer{opened.lanes & tile(8)}, closed{joined.lanes & tile(3)};
    longer.add({shorter.lanes & tile(5)}, modulus);
    longer.add({joined.lanes & tile(7)}, modulus);
    if (tile(kNoTile)) closed.add(shorter, modulus);
    opened.lanes = longer.lanes;
    shorter.lanes = closed.lanes;
  }
}

// Two links come in or none. Tile 3 joins them, tile 5 opens a pair, tile 7 does both, and tile 8 neither.
template <class V, class Filter>
LAMPLINE_INLINE void join_or_open(Block<V>& empty, Block<V>& full, const Joins& joins, const Filter tile,
                                  const V& shared_modulus) {
  const V modulus = shared_modulus;
  const uint32_t* records = joins.records.data();
  for (const Joins::Group group : joins.groups) {
    if (group.sources == 1) {
      join_group<1>(group, records, empty.counts, full.counts, tile, modulus);
    } else if (group.sources == 2) {
      join_group<2>(group, records, empty.counts, full.counts, tile, modulus);
    } else if (group.sources == 3) {
      join_group<3>(group, records, empty.counts, full.counts, tile, modulus);
    } else {
      join_group<0>(group, records, empty.counts, full.counts, tile, modulus);
    }
    records += group.records * (2 + group.sources);
  }
  const uint32_t none = empty.live, two = full.live;
  empty.live = (none & tile(kNoTile)) | (two & tile(3));
  full.live = (none & tile(5)) | (two & (tile(7) | tile(8)));
}

}  // namespace lampline::dense

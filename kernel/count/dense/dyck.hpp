// How the occupied links of a frontier pair up: a Dyck word, such as (()()), with bit i set where
// bracket i closes. The words of one length are numbered in increasing order.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace lampline::dense {

constexpr int kMostSlots = 28, kMostPairs = kMostSlots / 2;

// The Catalan numbers: how many words have so many pairs.
constexpr std::array<uint32_t, kMostPairs + 1> kWordCount = [] {
  std::array<uint32_t, kMostPairs + 1> counts{1};
  for (int k = 0; k < kMostPairs; ++k) counts[k + 1] = counts[k] * (4 * k + 2) / (k + 2);
  return counts;
}();

// The numbers of the words that become one loop when the frontier is folded in half, so that its first link
// meets its last, its second meets the last but one, and so on.
std::vector<uint32_t> foldable_words(int pairs);

// What happens to the words of one length at two neighbouring brackets. Each word with one pair fewer
// has a record: its number, the number of the word that has () put in at that place, and the numbers of
// all the words that turn into it when the two brackets are joined. A word with () there joins into a
// closed loop, so it is the source of no record.
struct Joins {
  // Records with equally many sources stand together, so that the loop over them is well predicted.
  struct Group {
    uint32_t sources, records;
  };
  std::vector<Group> groups;
  std::vector<uint32_t> records;
};

// Builds each `Joins` when it is first asked for.
class JoinTables {
 public:
  // For brackets `at` and `at + 1`. Safe for threads only once it has been built.
  const Joins& of(int pairs, int at);

  static uint64_t most_bytes(int pairs);

 private:
  const std::vector<uint32_t>& words(int pairs);

  std::array<std::vector<uint32_t>, kMostPairs + 1> words_;
  std::array<std::array<Joins, kMostSlots>, kMostPairs + 1> joins_;
};

}  // namespace lampline::dense

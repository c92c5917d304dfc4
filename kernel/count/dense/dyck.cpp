#include "count/dense/dyck.hpp"

#include <algorithm>

namespace lampline::dense {
namespace {

using Words = std::vector<uint32_t>;
constexpr uint32_t kEmptyPair = 0b10;

// Chooses brackets from the last to the first, which yields the words in increasing order.
void add_words(int left, int depth, uint32_t word, Words& words) {
  if (left == 0) return words.push_back(word);
  if (depth > 0) add_words(left - 1, depth - 1, word, words);
  if (depth + 1 < left) add_words(left - 1, depth + 1, word | 1u << (left - 1), words);
}

Words dyck_words(int pairs) {
  Words words;
  add_words(2 * pairs, 0, 0, words);
  return words;
}

uint32_t number_of(uint32_t word, const Words& words) {
  return static_cast<uint32_t>(std::lower_bound(words.begin(), words.end(), word) - words.begin());
}

int partner(uint32_t word, int at) {
  const uint32_t closes = word >> at & 1;
  for (int depth = 1; depth > 0;) {
    at += closes ? -1 : 1;
    depth += (word >> at & 1) == closes ? 1 : -1;
  }
  return at;
}

// The far ends of the two joined paths become a pair.
uint32_t joined(uint32_t word, int at) {
  const int one = partner(word, at), other = partner(word, at + 1);
  word = (word & ~(1u << std::min(one, other))) | 1u << std::max(one, other);
  return (word & ((1u << at) - 1)) | word >> (at + 2) << at;
}

uint32_t with_empty_pair(uint32_t word, int at) {
  return (word & ((1u << at) - 1)) | kEmptyPair << at | word >> at << (at + 2);
}

Joins make_joins(const Words& longer, const Words& shorter, int at) {
  std::vector<Words> records(shorter.size());
  for (uint32_t i = 0; i < shorter.size(); ++i) {
    records[i] = {i, number_of(with_empty_pair(shorter[i], at), longer)};
  }
  for (uint32_t i = 0; i < longer.size(); ++i) {
    if ((longer[i] >> at & 3) != kEmptyPair) records[number_of(joined(longer[i], at), shorter)].push_back(i);
  }
  std::stable_sort(records.begin(), records.end(),
                   [](const Words& a, const Words& b) { return a.size() < b.size(); });
  Joins joins;
  joins.records.reserve(longer.size() + shorter.size());
  for (const Words& record : records) {
    const auto sources = static_cast<uint32_t>(record.size() - 2);
    if (joins.groups.empty() || joins.groups.back().sources != sources) joins.groups.push_back({sources, 0});
    ++joins.groups.back().records;
    joins.records.insert(joins.records.end(), record.begin(), record.end());
  }
  return joins;
}

}  // namespace

std::vector<uint32_t> foldable_words(int pairs) {
  const Words words = dyck_words(pairs);
  std::vector<uint32_t> numbers;
  for (uint32_t i = 0; pairs > 0 && i < words.size(); ++i) {
    int at = 0, paths = 1;
    while ((at = 2 * pairs - 1 - partner(words[i], at)) != 0) ++paths;
    if (paths == pairs) numbers.push_back(i);
  }
  return numbers;
}

const Joins& JoinTables::of(int pairs, int at) {
  Joins& joins = joins_[pairs][at];
  if (joins.groups.empty()) joins = make_joins(words(pairs), words(pairs - 1), at);
  return joins;
}

const Words& JoinTables::words(int pairs) {
  if (words_[pairs].empty()) words_[pairs] = dyck_words(pairs);
  return words_[pairs];
}

uint64_t JoinTables::most_bytes(int pairs) {
  uint64_t numbers = 0;
  for (int k = 1; k <= pairs; ++k) numbers += uint64_t{2} * k * (kWordCount[k] + kWordCount[k - 1]);
  return numbers * sizeof(uint32_t);
}

}  // namespace lampline::dense

// The textbook count of a blank board's meanders, modulo 2^61 - 1: two arrays of all Motzkin words, ranked by
// tables of half words, one cell at a time. It shares no code with the kernel.
//
//     c++ -O2 -std=c++17 records_peer.cpp -o peer && ./peer WIDTH HEIGHT
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

using Word = uint64_t;  // Two bits a link.
enum Link : Word { kNone, kOpens, kCloses };
constexpr uint64_t kModulus = (uint64_t{1} << 61) - 1;

Word link_at(Word word, int place) { return word >> 2 * place & 3; }

// How many paths leave a half word at its inner end, or -1 if it is no half of any word.
int paths_out(Word half, int length, bool is_first) {
  int depth = 0;
  for (int i = 0; i < length && depth >= 0; ++i) {
    const Word link = link_at(half, is_first ? i : length - 1 - i);
    if (link > kCloses) return -1;
    if (link != kNone) depth += (link == kOpens) == is_first ? 1 : -1;
  }
  return depth;
}

class Frontiers {
 public:
  explicit Frontiers(int links) : split_(links / 2), firsts_(links + 1), seconds_(links + 1) {
    first_rank_.resize(Word{1} << 2 * split_);
    second_rank_.resize(Word{1} << 2 * (links - split_));
    for (Word half = 0; half < second_rank_.size(); ++half) {
      if (const int paths = paths_out(half, links - split_, false); paths >= 0) {
        second_rank_[half] = seconds_[paths].size();
        seconds_[paths].push_back(half << 2 * split_);
      }
    }
    for (Word half = 0; half < first_rank_.size(); ++half) {
      if (const int paths = paths_out(half, split_, true); paths >= 0) firsts_[paths].push_back(half);
    }
    size_t size = 0;
    for (int paths = 0; paths <= links; ++paths) {
      for (Word half : firsts_[paths]) first_rank_[half] = std::exchange(size, size + seconds_[paths].size());
    }
    counts_.resize(size), next_.resize(size);
    counts_[rank(0)] = 1;
  }

  uint64_t count(Word word) const { return counts_[rank(word)]; }

  // `step(word, add)` calls `add` with each word that follows.
  template <class Step>
  void advance(Step step) {
    size_t at = 0;
    for (size_t paths = 0; paths < firsts_.size(); ++paths) {
      for (Word first : firsts_[paths]) {
        for (Word second : seconds_[paths]) {
          if (const uint64_t ways = std::exchange(counts_[at], 0)) {
            step(first | second, [&](Word word) {
              uint64_t& sum = next_[word == (first | second) ? at : rank(word)];
              if ((sum += ways) >= kModulus) sum -= kModulus;
            });
          }
          ++at;
        }
      }
    }
    counts_.swap(next_);
  }

 private:
  size_t rank(Word word) const {
    return first_rank_[word & (first_rank_.size() - 1)] + second_rank_[word >> 2 * split_];
  }

  int split_;
  std::vector<std::vector<Word>> firsts_, seconds_;
  std::vector<size_t> first_rank_;
  std::vector<uint32_t> second_rank_;
  std::vector<uint64_t> counts_, next_;
};

Word new_path(int place) { return (kOpens | kCloses << 2) << 2 * place; }

int far_end(Word word, int place) {
  const Word own = link_at(word, place);
  for (int depth = 1; depth > 0;) {
    place += own == kOpens ? 1 : -1;
    if (const Word link = link_at(word, place)) depth += link == own ? 1 : -1;
  }
  return place;
}

template <class Add>
void fill_cell(Word word, int column, Add add) {
  const Word west = link_at(word, column), north = link_at(word, column + 1);
  Word rest = word & ~(Word{15} << 2 * column);
  if (!west && !north) return add(rest | new_path(column));
  add(word);
  if (!west || !north) return add(rest | (north | west << 2) << 2 * column);
  if (west == kOpens && north == kCloses) return;
  if (west == north) rest ^= Word{3} << 2 * far_end(word, west == kOpens ? column + 1 : column);
  add(rest);
  add(rest | new_path(column));
}

int main(int count, char** arguments) {
  const int width = count == 3 ? std::atoi(arguments[1]) : 0, height = width ? std::atoi(arguments[2]) : 0;
  if (width < 2 || width > 24 || height < 2) return std::fputs("usage: peer WIDTH HEIGHT\n", stderr), 2;
  Frontiers frontiers(width + 1);
  for (int cell = 0; cell < width * height - 1; ++cell) {
    frontiers.advance([&](Word word, auto add) { fill_cell(word, cell % width, add); });
    if (cell % width < width - 1) continue;
    frontiers.advance([&](Word word, auto add) {
      if (link_at(word, width) == kNone) add(word << 2);
    });
  }
  std::printf("%llu\n", static_cast<unsigned long long>(frontiers.count(new_path(width - 1))));
}

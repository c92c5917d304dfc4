#include "count/order.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <queue>
#include <span>
#include <stdexcept>
#include <utility>

#include "common/random.hpp"
#include "count/effort.hpp"

namespace lampline::count {
namespace {

// Near enough to 2^(bits / 16), and exactly the same everywhere.
double states_of(int bits) {
  const uint64_t exponent = 1023 + std::min(bits / 16, 900), fraction = bits % 16;
  return std::bit_cast<double>(exponent << 52 | fraction << 48);
}

class Orderer {
 public:
  Orderer(const Graph& graph, Watch& watch)
      : graph_(graph),
        watch_(watch),
        items_of_(graph.bits.size()),
        left_(graph.bits.size()),
        is_done_(graph.cells.size()) {
    for (size_t item = 0; item < graph.cells.size(); ++item) {
      for (int tie : graph.ties[item]) items_of_[tie].push_back(item);
    }
    for (size_t tie = 0; tie < items_of_.size(); ++tie) list_growths(graph.bits[tie], items_of_[tie].size());
  }

  Order order_all() {
    Order all;
    for (size_t item = 0; item < is_done_.size(); ++item) {
      if (is_done_[item]) continue;
      const Order best = best_order(component_of(item));
      for (int done : best.items) is_done_[done] = true, all.items.push_back(done);
      all.states += best.states;
    }
    return all;
  }

 private:
  // Greed is steered along a direction, or it would spread every way at once.
  struct Heading {
    int down, right, noise;
  };

  struct Gain {
    double work, states;
  };

  void list_growths(const Bits& bits, size_t items) {
    const auto bits_after = [&](size_t done) {
      return done == 0 || done == items ? 0 : bits[std::min(done, bits.size()) - 1];
    };
    first_growth_.push_back(growths_.size());
    for (size_t done = items; done > 0; --done) growths_.push_back(bits_after(done) - bits_after(done - 1));
  }

  std::vector<int> component_of(int start) {
    std::vector<int> items = {start};
    is_done_[start] = true;
    for (size_t next = 0; next < items.size(); ++next) {
      for (int tie : graph_.ties[items[next]]) {
        if (std::exchange(left_[tie], 1)) continue;
        for (int item : items_of_[tie]) {
          if (!std::exchange(is_done_[item], true)) items.push_back(item);
        }
      }
    }
    std::ranges::sort(items);
    return items;
  }

  Order best_order(std::vector<int> items) {
    work_ = 0, random_ = Random(items.size());
    Order best = straight(items);
    std::ranges::stable_sort(items, {}, [&](int item) { return graph_.cells[item] % graph_.width; });
    if (Order turned = straight(items); turned.states < best.states) best = std::move(turned);
    last_gain_ = {0, best.states};
    while (work_ < kGreedyShare * worth_searching(best.states)) {
      const int pull = 1 << random_.below(7);
      const Heading heading{random_.below(2 * pull + 1) - pull, random_.below(2 * pull + 1) - pull,
                            1 << random_.below(9)};
      if (greedy(items, heading, best.states)) keep_trial(best);
    }
    // A shorter order pays for less annealing, so that is done in rounds of doubling length.
    for (double work = kFirstAnnealingWork; work_ + work < worth_searching(best.states); work *= 2) {
      anneal(best, work);
      if (trial_.states < best.states) keep_trial(best);
    }
    return best;
  }

  // Little is to be gained on a short sweep, on one that is out of reach, or long after the last gain.
  double worth_searching(double states) const {
    return std::min({kSearchWorkPerState * states,
                     states > kHopelessStates ? kLeastSearchWork : kMostSearchWork,
                     kPatience * last_gain_.work + kLeastSearchWork});
  }

  void keep_trial(Order& best) {
    if (trial_.states < kRealGain * last_gain_.states) last_gain_ = {work_, trial_.states};
    best = trial_;
  }

  // Threshold accepting, on the order in which the ties are finished. A move swaps two runs of them that are
  // next to each other, which changes the frontier nowhere else.
  void anneal(const Order& start, double work) {
    std::vector<int> ties = ties_as_finished(start.items);
    std::vector<double> costs;
    double total = 0;
    begin(start.items);
    for (int tie : ties) total += costs.emplace_back(cover(tie));
    for (const double end = work_ + work; work_ < end;) {
      const double heat = kStartingHeat * (end - work_) / work;
      begin(start.items);
      for (size_t at = 0; at + 1 < ties.size(); ++at) {
        const size_t length = 2 + random_.below(std::min<size_t>(kLongestMove, ties.size() - at) - 1);
        const double allowed = heat * total * random_.below(1024) / 1024;
        total += try_move(std::span(ties).subspan(at, length), std::span(costs).subspan(at, length), allowed);
        cover(ties[at]);
      }
    }
    begin(start.items);
    for (int tie : ties) finish(tie);
  }

  std::vector<int> ties_as_finished(const std::vector<int>& items) {
    std::vector<int> ties;
    begin(items);
    for (int item : items) {
      touch(item);
      std::ranges::copy_if(graph_.ties[item], std::back_inserter(ties), [&](int tie) { return !left_[tie]; });
    }
    return ties;
  }

  // Rotates the ties that come next, unless that adds more states than are allowed. Gives what it added.
  double try_move(std::span<int> ties, std::span<double> costs, double allowed) {
    const size_t turn = 1 + random_.below(ties.size() - 1);
    std::array<int, kLongestMove> moved{};
    std::array<double, kLongestMove> moved_costs{};
    std::ranges::rotate_copy(ties, ties.begin() + turn, moved.begin());
    double added = -std::accumulate(costs.begin(), costs.end(), 0.0);
    size_t covered = 0;
    for (; covered < ties.size() && added <= allowed; ++covered) {
      moved_costs[covered] = cover(moved[covered]);
      added += moved_costs[covered];
    }
    for (int tie : std::span(moved).first(covered)) uncover(tie);
    if (added > allowed) return 0;
    std::copy_n(moved.begin(), ties.size(), ties.begin());
    std::copy_n(moved_costs.begin(), costs.size(), costs.begin());
    return added;
  }

  // Like `finish`, but it can be undone: `is_done_` counts an item's finished ties. Gives the states.
  double cover(int tie) {
    double states = 0;
    for (int item : items_of_[tie]) {
      if (is_done_[item]++ == 0) states += states_of(bits_ += touch(item));
    }
    spend(2 * items_of_[tie].size());
    return states;
  }

  void uncover(int tie) {
    for (int item : items_of_[tie]) {
      if (--is_done_[item] == 0) bits_ -= untouch(item);
    }
  }

  Order straight(const std::vector<int>& items) {
    begin(items);
    for (int item : items) take(item);
    return trial_;
  }

  // Again and again, finishes the tie that leaves the frontier lightest. Whether that beats `bound`.
  bool greedy(const std::vector<int>& items, Heading heading, double bound) {
    begin(items);
    take(std::ranges::min(items, {}, [&](int item) { return distance(item, heading); }));
    while (trial_.states < bound && bits_ < kHopelessBits) {
      std::erase_if(frontier_, [&](int tie) { return left_[tie] == 0; });
      if (frontier_.empty()) return true;
      int best = -1;
      int64_t least = std::numeric_limits<int64_t>::max();
      for (int tie : frontier_) {
        const int64_t score = score_of_finishing(tie, heading) + random_.below(heading.noise);
        if (score < least) least = score, best = tie;
      }
      finish(best);
    }
    return false;
  }

  int64_t score_of_finishing(int tie, Heading heading) {
    int growth = 0, count = 0;
    int64_t distances = 0;
    for (int item : items_of_[tie]) {
      if (!is_done_[item]) growth += touch(item), distances += distance(item, heading), ++count;
    }
    for (int item : items_of_[tie]) {
      if (!is_done_[item]) untouch(item);
    }
    spend(items_of_[tie].size());
    return 8 * growth + distances / count;
  }

  void finish(int tie) {
    while (left_[tie] > 0) {
      take(std::ranges::min(items_of_[tie], {}, [&](int item) {
        if (is_done_[item]) return std::numeric_limits<int>::max();
        const int growth = touch(item);
        untouch(item);
        return growth;
      }));
      spend(items_of_[tie].size());
    }
  }

  int64_t distance(int item, Heading heading) const {
    const int64_t cell = graph_.cells[item];
    return cell / graph_.width * heading.down + cell % graph_.width * heading.right;
  }

  void begin(const std::vector<int>& items) {
    for (int item : items) {
      is_done_[item] = false;
      for (int tie : graph_.ties[item]) left_[tie] = items_of_[tie].size();
    }
    spend(items.size());
    trial_.items.clear(), frontier_.clear();
    trial_.states = bits_ = 0;
  }

  bool is_fresh(int tie) const { return left_[tie] == static_cast<int>(items_of_[tie].size()); }

  // Counts an item off at its ties, and gives the change in the frontier's bits.
  int touch(int item) {
    int growth = 0;
    for (int tie : graph_.ties[item]) growth += growths_[first_growth_[tie] + --left_[tie]];
    return growth;
  }

  // Undoes `touch`, and gives the same.
  int untouch(int item) {
    int growth = 0;
    for (int tie : graph_.ties[item]) growth += growths_[first_growth_[tie] + left_[tie]++];
    return growth;
  }

  void take(int item) {
    for (int tie : graph_.ties[item]) {
      if (is_fresh(tie)) frontier_.push_back(tie);
    }
    is_done_[item] = true;
    trial_.items.push_back(item);
    trial_.states += states_of(bits_ += touch(item));
  }

  void spend(int64_t work) { work_ += work, watch_.tick(work); }

  const Graph& graph_;
  Watch& watch_;
  Random random_{0};
  std::vector<std::vector<int>> items_of_;
  std::vector<int> growths_, first_growth_;  // What an item adds to each tie's bits, by how many it leaves.
  std::vector<int> left_, frontier_;
  std::vector<uint8_t> is_done_;
  Order trial_;
  int bits_ = 0;
  double work_ = 0;
  Gain last_gain_{};
};

}  // namespace

Order choose_order(const Graph& graph, Watch& watch) { return Orderer(graph, watch).order_all(); }

Slots::Slots(const Graph& graph, const std::vector<int>& order)
    : slot(graph.bits.size(), -1), first_step(slot), last_step(slot) {
  std::vector<uint8_t> is_taken(graph.cells.size());
  const auto is_new = [&](size_t item) {
    return item < is_taken.size() && !std::exchange(is_taken[item], true);
  };
  if (order.size() != is_taken.size() || !std::ranges::all_of(order, is_new)) {
    throw std::invalid_argument("the order must have each item once");
  }
  for (int step = 0; step < std::ssize(order); ++step) {
    for (int tie : graph.ties[order[step]]) {
      if (std::exchange(last_step[tie], step) < 0) first_step[tie] = step;
    }
  }
  std::priority_queue<int, std::vector<int>, std::greater<>> spare;
  for (int step = 0; step < std::ssize(order); ++step) {
    in_use.push_back(count - spare.size());
    for (int tie : graph.ties[order[step]]) {
      if (last_step[tie] == step && slot[tie] >= 0) spare.push(slot[tie]);
    }
    for (int tie : graph.ties[order[step]]) {
      if (first_step[tie] != step || last_step[tie] == step) continue;
      if (spare.empty()) spare.push(count++);
      slot[tie] = spare.top(), spare.pop();
    }
    if (count > kMost) throw TooWide{};
  }
}

}  // namespace lampline::count

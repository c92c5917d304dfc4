#include "count/order.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>
#include <stdexcept>
#include <utility>

#include "common/random.hpp"

namespace lampline::count {
namespace {

constexpr double kLeastSearchWork = 2e6, kMostSearchWork = 3e8, kHopelessStates = 1e18;
constexpr double kRealGain = 0.7;
constexpr int kHopelessBits = 16 * 48;

// Near enough to 2^(bits / 16), and exactly the same everywhere.
double states_of(int bits) { return std::ldexp(16 + bits % 16, std::min(bits / 16, 900) - 4); }

// Little is to be gained on a short sweep, on one that is out of reach, or long after the last gain.
double worth_searching(double states, double last_gain) {
  return std::min({states, states > kHopelessStates ? kLeastSearchWork : kMostSearchWork,
                   8 * last_gain + kLeastSearchWork});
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
    for (double last_gain = 0; work_ < worth_searching(best.states, last_gain);) {
      const int pull = 1 << random_.below(7);
      const Heading heading{random_.below(2 * pull + 1) - pull, random_.below(2 * pull + 1) - pull,
                            1 << random_.below(9)};
      if (!greedy(items, heading, best.states)) continue;
      if (trial_.states < kRealGain * best.states) last_gain = work_;
      best = trial_;
    }
    return best;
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
    for (int tie : graph_.ties[item]) {
      if (is_fresh(tie)) growth += graph_.bits[tie];
      if (--left_[tie] == 0) growth -= graph_.bits[tie];
    }
    return growth;
  }

  void untouch(int item) {
    for (int tie : graph_.ties[item]) ++left_[tie];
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
  std::vector<int> left_, frontier_;
  std::vector<uint8_t> is_done_;
  Order trial_;
  int bits_ = 0;
  double work_ = 0;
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

#include "deduce/lightup/next_bulb.hpp"

#include <utility>

#include "deduce/lightup/patterns.hpp"
#include "deduce/what_if.hpp"

namespace lampline::deduce {
namespace {

// Lengths are in units of about five words.
constexpr int kLeastLength = 3;
constexpr int kLongPattern = 13;  // From here on, a shorter what-if may stand in.
constexpr int kRound = 3;         // Steps that cost this little more than the cheapest are made with it.
constexpr int kMostNeeds = 3, kMostPairs = 6;

// Stands for the plain move that gives a bulb.
constexpr Technique kPlainBulb{"", kEasy};

bool gives_bulb(const Step& step) { return std::ranges::any_of(step.conclusions, value_of); }

// A count is hard to follow where a cell counts twice, or lies in two groups.
int overlaps(const Step& step) {
  std::vector<int> needed, limited;
  for (const Part& part : step.parts) {
    std::vector<int>& cells = part.amount > 0 ? needed : limited;
    cells.insert(cells.end(), part.cells.begin(), part.cells.end());
  }
  const auto is_repeated = [&](int cell) {
    return std::ranges::count(needed, cell) > 1 || std::ranges::count(limited, cell) > 1;
  };
  return static_cast<int>(std::ranges::count_if(needed, is_repeated));
}

int length_of(const LightUpReasoner& reasoner, const Step& step) {
  if (step.technique == &kPlainBulb) return kLeastLength + reasoner.board().is_white(step.anchor);
  const auto is_told = [](const Step& inner) { return !inner.technique->obvious; };
  if (const int told = static_cast<int>(std::ranges::count_if(step.chain, is_told)); told > 0) {
    return 6 + 2 * told + told * told / 16;
  }
  int length = kLeastLength;
  for (const Part& part : step.parts) length += part.anchor == kByLight ? 1 : 2;
  const bool is_count = step.technique->level == kHard && step.parts.back().amount < 0;
  return length + (is_count ? 2 * overlaps(step) : 0);
}

// The spots that the step's needs have lost.
void add_premises(const LightUpReasoner& reasoner, Step& step) {
  const auto add_lost = [&](const auto& spots) {
    for (int spot : spots) {
      if (reasoner.holds(literal_of(spot, false))) step.premises.push_back(literal_of(spot, false));
    }
  };
  for (const Part& need : step.parts) {
    if (need.amount <= 0) continue;
    if (const int clue = reasoner.clue_at(need.anchor); clue >= 0) {
      add_lost(reasoner.board().clues[clue].whites);
    } else {
      for (int lane : reasoner.lanes_of(need.anchor)) add_lost(reasoner.board().lanes[lane]);
    }
  }
}

// Whether the step counts on a cell that has been ruled out since. It would be sound, but read oddly.
bool is_outdated(const LightUpReasoner& reasoner, const Step& step) {
  const auto is_settled = [&](int cell) { return !reasoner.is_open(cell); };
  const auto has_lost_spot = [&](const Part& part) {
    return part.amount > 0 && std::ranges::any_of(part.cells, is_settled);
  };
  const auto restates = [&](const Step& inner) {
    return std::ranges::any_of(inner.conclusions, is_settled, variable_of);
  };
  return std::ranges::any_of(step.parts, has_lost_spot) || std::ranges::any_of(step.chain, restates);
}

struct Way {
  std::vector<Step> steps;
  int cost;
};

class WaySearch {
 public:
  WaySearch(LightUpReasoner& reasoner, const Cells& witness)
      : reasoner_(reasoner),
        witness_(witness),
        first_(reasoner.moves().size()),
        counting_(reasoner),
        chains_(reasoner),
        what_ifs_(reasoner),
        is_stale_(reasoner.variables()) {}

  // The cheapest way whose steps start from these cells. The steps that it tried stay on the trail.
  std::optional<Way> from(const std::vector<int>& cells, Level level) {
    reasoner_.undo(first_);
    made_.clear();
    best_.reset();
    // Most news is near the last steps. A chain or a what-if can start anywhere, hence the outer loop.
    for (size_t before = SIZE_MAX; before != made_.size();) {
      before = made_.size();
      options_.clear();
      gather(cells, level);
      while (make_cheapest()) gather(stale_among(cells), level);
    }
    if (!best_) return std::nullopt;
    Way way{{}, best_->cost};
    for (int index : best_->support) way.steps.push_back(made_[index].step);
    way.steps.push_back(best_->step);
    return way;
  }

  // A step may rest on a cell that it could do without, only because that was ruled out by then.
  Way tightened(Way way, Level level) {
    for (size_t at = 0; at + 1 < way.steps.size(); ++at) {
      std::vector<int> cells;
      for (const Step& step : way.steps) {
        if (&step != &way.steps[at]) cells.push_back(step.anchor);
      }
      std::optional<Way> other = from(cells, level);
      if (other && other->cost < way.cost) return tightened(std::move(*other), level);
    }
    return way;
  }

  void follow(Way way) {
    reasoner_.undo(first_);
    for (Step& step : way.steps) {
      if (step.technique != &kPlainBulb) reasoner_.apply(std::move(step));
    }
  }

 private:
  struct Option {
    Step step;
    std::vector<int> support;  // The steps that it rests on, as places in `made_`, in order.
    int length, cost;
  };

  int to_beat() const { return best_ ? best_->cost : INT_MAX; }

  // The cells to look at again after a round, whose old options go.
  std::vector<int> stale_among(const std::vector<int>& cells) {
    is_stale_.clear();
    for (int cell : std::exchange(stale_, {})) is_stale_.add(cell);
    std::erase_if(options_, [&](const Option& option) { return is_stale_.has(option.step.anchor); });
    std::vector<int> some;
    std::ranges::copy_if(cells, std::back_inserter(some), [&](int cell) { return is_stale_.has(cell); });
    reasoner_.effort().spend(std::ssize(cells) / 4 + std::ssize(options_));
    return some;
  }

  void gather(const std::vector<int>& cells, Level level) {
    long_patterns_.clear();
    const auto everywhere = [&](auto look_at) {
      for (int cell : cells) {
        if (std::optional<Step> step = look_at(cell)) {
          add_premises(reasoner_, *step);
          offer(std::move(*step));
        }
      }
      reasoner_.effort().spend(std::ssize(cells));
    };
    everywhere([&](int cell) { return plain_bulb(cell); });
    for (auto technique : kMediumPatterns) everywhere([&](int cell) { return technique(reasoner_, cell); });
    if (level < kHard) return;
    for (int needs = 1; needs <= kMostNeeds; ++needs) {
      everywhere([&](int cell) { return counting_.at(cell, needs); });
    }
    everywhere([&](int cell) { return chains_.at(cell, kMostPairs); });
    everywhere([&](int cell) { return room_counting(reasoner_, cell); });
    if (level == kHard) return offer_stand_ins();
    for (int cell : cells) offer_what_if(cell, cell, INT_MAX);
  }

  std::optional<Step> plain_bulb(int cell) const {
    const std::optional<Need> need = need_at(reasoner_, cell, 1);
    if (!need || need->spare() > 0) return std::nullopt;
    return Step{&kPlainBulb, cell, {literal_of(*need->spots.begin(), true)}, {}, {need->part()}};
  }

  void offer_stand_ins() {
    for (const Option& option : long_patterns_) {
      for (Literal literal : option.step.conclusions) {
        offer_what_if(variable_of(literal), option.step.anchor, option.length);
      }
    }
  }

  void offer_what_if(int cell, int anchor, int to_be_under) {
    const Literal bulb = literal_of(cell, true);
    const Literal wrong = bulb ^ reasoner_.allows(witness_, bulb);
    if (!reasoner_.is_open(cell) || reasoner_.allows(witness_, wrong)) return;
    std::optional<Step> step = what_ifs_.refutation_within(wrong, std::min(to_be_under, to_beat()) / 2);
    if (!step || length_of(reasoner_, *step) >= to_be_under) return;
    step->anchor = anchor;
    offer(std::move(*step));
  }

  void offer(Step step) {
    std::vector<int> support = support_of(step);
    const int length = length_of(reasoner_, step);
    int cost = length;
    for (int index : support) cost += made_[index].length;
    Option option{std::move(step), std::move(support), length, cost};
    if (option.step.technique->level == kHard && length >= kLongPattern) long_patterns_.push_back(option);
    if (cost >= to_beat()) return;
    if (gives_bulb(option.step)) {
      best_ = std::move(option);
    } else {
      options_.push_back(std::move(option));
    }
  }

  std::vector<int> support_of(const Step& step) const {
    std::vector<int> support;
    for (Literal premise : step.premises) {
      const size_t move = reasoner_.move_of(variable_of(premise));
      if (move < first_) continue;
      const std::vector<int>& earlier = made_[move - first_].support;
      support.insert(support.end(), earlier.begin(), earlier.end());
      support.push_back(static_cast<int>(move - first_));
    }
    reasoner_.effort().spend(20 + std::ssize(step.premises) + 2 * std::ssize(support));
    std::ranges::sort(support);
    support.erase(std::ranges::unique(support).begin(), support.end());
    return support;
  }

  // False if no step is left that could lead to a cheaper way.
  bool make_cheapest() {
    std::erase_if(options_, [&](const Option& option) { return option.cost + kLeastLength >= to_beat(); });
    if (options_.empty()) return false;
    const int least = std::ranges::min_element(options_, {}, &Option::cost)->cost;
    for (int cost = least; cost <= least + kRound; ++cost) {
      for (Option& option : options_) {
        if (option.cost == cost) make(option);
      }
    }
    return true;
  }

  void make(Option& option) {
    Step& step = option.step;
    stale_.push_back(step.anchor);
    std::erase_if(step.conclusions, [&](Literal old) { return reasoner_.holds(old); });
    if (step.conclusions.empty() || is_outdated(reasoner_, step)) return;
    reasoner_.apply(step);
    for (Literal cross : step.conclusions) reasoner_.add_nearby(variable_of(cross), stale_);
    made_.push_back(option);
  }

  LightUpReasoner& reasoner_;
  const Cells& witness_;
  size_t first_;  // The number of moves before the search.
  Counting counting_;
  Chains chains_;
  WhatIfs what_ifs_;
  std::vector<Option> made_, options_, long_patterns_;
  std::optional<Option> best_;
  std::vector<int> stale_;
  Marks is_stale_;
};

}  // namespace

bool approach_next_bulb(LightUpReasoner& reasoner, const Cells& witness) {
  std::vector<int> cells;
  for (int cell = 0; cell < reasoner.variables(); ++cell) {
    if (reasoner.is_dark(cell) || reasoner.clue_at(cell) >= 0) cells.push_back(cell);
  }
  WaySearch search(reasoner, witness);
  for (Level level : {kMedium, kHard, kExpert}) {
    if (std::optional<Way> way = search.from(cells, level)) {
      search.follow(search.tightened(std::move(*way), level));
      return true;
    }
  }
  return false;
}

}  // namespace lampline::deduce

// The medium and hard techniques of Light Up, in the order in which they are tried.
#pragma once

#include "deduce/lightup/chain.hpp"
#include "deduce/lightup/counting.hpp"

namespace lampline::deduce {

// Each looks for a step at one clue or dark cell.
std::optional<Step> diagonal_of_tight_clue(const LightUpReasoner& reasoner, int cell);
std::optional<Step> diagonal_pair(const LightUpReasoner& reasoner, int cell);
std::optional<Step> would_leave_dark(const LightUpReasoner& reasoner, int cell);
std::optional<Step> would_starve_clue(const LightUpReasoner& reasoner, int cell);
std::optional<Step> room_counting(const LightUpReasoner& reasoner, int cell);

inline constexpr std::array kMediumPatterns = {diagonal_of_tight_clue, diagonal_pair, would_leave_dark,
                                               would_starve_clue};

class LightUpPatterns {
 public:
  explicit LightUpPatterns(LightUpReasoner& reasoner) : reasoner_(reasoner) {}

  bool find(Level level) {
    slot_ = 0;
    for (auto technique : kMediumPatterns) {
      if (applies([&](int cell) { return technique(reasoner_, cell); })) return true;
    }
    if (level < kHard) return false;
    if (!counting_) counting_.emplace(reasoner_), chains_.emplace(reasoner_);
    const auto by_counting = [&](int needs) {
      return applies([&](int cell) { return counting_->at(cell, needs); });
    };
    const auto by_chain = [&](int pairs) {
      return applies([&](int cell) { return chains_->at(cell, pairs); });
    };
    return by_counting(1) || by_counting(2) || by_chain(2) || by_chain(3) || by_counting(3) ||
           applies([&](int cell) { return room_counting(reasoner_, cell); }) || by_chain(4) || by_chain(5) ||
           by_chain(6);
  }

 private:
  template <class Look>
  bool applies(Look look_at) {
    return reasoner_.try_changed(++slot_, [&](int cell) {
      std::optional<Step> step = look_at(cell);
      if (step) reasoner_.apply(std::move(*step));
      return step.has_value();
    });
  }

  LightUpReasoner& reasoner_;
  size_t slot_ = 0;
  std::optional<Counting> counting_;
  std::optional<Chains> chains_;
};

}  // namespace lampline::deduce

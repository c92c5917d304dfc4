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
    return level >= kHard && find_hard();
  }

  // Tries all the medium techniques at each cell, which takes one pass in place of four.
  bool find_any(Level level) {
    slot_ = 0;
    const auto by_any = [&](int cell) -> std::optional<Step> {
      if (reasoner_.clue_at(cell) < 0) return would_leave_dark(reasoner_, cell);
      if (reasoner_.missing(reasoner_.clue_at(cell)) == 0) return std::nullopt;
      if (auto step = would_starve_clue(reasoner_, cell)) return step;
      if (auto step = diagonal_of_tight_clue(reasoner_, cell)) return step;
      return diagonal_pair(reasoner_, cell);
    };
    return applies(by_any) || (level >= kHard && find_hard());
  }

 private:
  bool find_hard() {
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

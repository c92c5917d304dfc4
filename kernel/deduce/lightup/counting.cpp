#include "deduce/lightup/counting.hpp"

#include <utility>

namespace lampline::deduce {
namespace {

constexpr Technique kSharedLanes{"shared-lanes", kHard}, kOneCellApart{"one-cell-apart", kHard};
constexpr Technique kFish{"fish", kHard}, kCounting{"counting", kHard};
constexpr int kMostSpots = 3;  // Of a dark cell.

// Three needs have at most 12 spots. Without a processor's own instruction, `std::popcount` is a call into
// the runtime.
int count_bits(unsigned bits) {
  constexpr uint64_t kInNibble = 0x4332'3221'3221'2110;
  const auto in_nibble = [&](int at) { return static_cast<int>(kInNibble >> (bits >> at & 15) * 4 & 15); };
  return in_nibble(0) + in_nibble(4) + in_nibble(8);
}

bool same_spots(const Need& a, const Need& b) {
  return a.spots.size() == b.spots.size() && a.bulbs == b.bulbs &&
         std::ranges::all_of(a.spots, [&](int spot) { return b.has(spot); });
}

}  // namespace

Counting::Counting(const LightUpReasoner& reasoner)
    : reasoner_(reasoner),
      met_(reasoner.variables()),
      tried_(reasoner.variables()),
      exhausted_(reasoner.variables()),
      covered_(reasoner.board().clues.size() + reasoner.board().lanes.size()),
      excess_(reasoner.variables()) {}

// The needs not yet met that share a spot, a lane or a clue with this one.
std::vector<Need> Counting::partners(const Need& need) {
  std::vector<Need> found;
  found.reserve(16), tried_.clear();
  const auto add_needs = [&](int spot) {
    if (!reasoner_.is_open(spot) || !tried_.add(spot)) return;
    for_needs_served(reasoner_, spot, kMostSpots, [&](int anchor) {
      if (!met_.add(anchor) || exhausted_.has(anchor)) return;
      const Need other = *need_at(reasoner_, anchor, kMostSpots);
      const auto is_twin = [&](const Need& known) { return same_spots(known, other); };
      if (!is_twin(need) && std::ranges::none_of(found, is_twin)) found.push_back(other);
    });
  };
  for (int spot : need.spots) {
    for_spots(reasoner_, spot, add_needs);
    for (int clue : reasoner_.board().spots[spot].clues) {
      if (reasoner_.is_shown(clue)) std::ranges::for_each(reasoner_.board().clues[clue].whites, add_needs);
    }
  }
  return found;
}

std::optional<Step> Counting::at(int cell, int needs) {
  const std::optional<Need> first = need_at(reasoner_, cell, kMostSpots);
  if (!first) return std::nullopt;
  if (needs == 1) return count({&*first, 1});
  const std::pair search(reasoner_.stamp(), needs);
  if (std::exchange(search_, search) != search) exhausted_.clear();
  exhausted_.add(cell);
  met_.clear();
  const std::vector<Need> near = partners(*first);
  return needs == 2 ? count_pairs(*first, near) : count_triples(*first, near);
}

std::optional<Step> Counting::count_pairs(const Need& first, const std::vector<Need>& near) {
  for (const Need& second : near) {
    if (auto step = count(std::array{first, second})) return step;
  }
  return std::nullopt;
}

std::optional<Step> Counting::count_triples(const Need& first, const std::vector<Need>& near) {
  for (size_t at = 0; at < near.size(); ++at) {
    met_.clear();
    for (const Need& known : near) met_.add(known.anchor);
    std::vector<Need> thirds = partners(near[at]);
    thirds.insert(thirds.end(), near.begin() + at + 1, near.end());
    for (const Need& third : thirds) {
      if (auto step = count(std::array{first, near[at], third})) return step;
    }
  }
  return std::nullopt;
}

std::optional<Step> Counting::count(std::span<const Need> needs) {
  needs_ = needs;
  spots_.clear(), chosen_.clear();
  unsigned twice = 0;
  int slack = 0;
  for (const Need& need : needs) {
    slack += need.spare();
    for (int spot : need.spots) {
      const auto bit = 1u << (std::ranges::find(spots_, spot) - spots_.begin());
      if (twice & bit) return std::nullopt;
      bit >> spots_.size() ? spots_.push_back(spot) : void(twice |= bit);
    }
  }
  // Three needs with a bulb to spare are harder to see than the chain or what-if that does the same.
  most_slack_ = needs.size() < 3 || twice != 0;
  gather_limits();
  reasoner_.effort().spend(3 * spots_.size());
  return cover(0, (1u << spots_.size()) - 1, twice, slack);
}

// Only a limit that holds more spots than bulbs can help.
void Counting::gather_limits() {
  limits_.clear();
  unsigned* const spots_of = covered_.data() + reasoner_.board().clues.size();
  const auto for_limits = [&](auto visit) {
    for (size_t at = 0; at < spots_.size(); ++at) {
      for (int lane : reasoner_.lanes_of(spots_[at])) visit(lane, 1u << at);
      for (int clue : reasoner_.board().spots[spots_[at]].clues) visit(~clue, 1u << at);
    }
  };
  for_limits([&](int id, unsigned bit) { spots_of[id] |= bit; });
  for (const Need& need : needs_) {
    if (const int clue = reasoner_.clue_at(need.anchor); clue >= 0) spots_of[~clue] = 0;
  }
  for_limits([&](int id, unsigned) {
    const unsigned spots = std::exchange(spots_of[id], 0);
    if ((spots & (spots - 1)) == 0 || (id < 0 && !reasoner_.is_shown(~id))) return;
    const int capacity = id < 0 ? reasoner_.missing(~id) : 1;
    if (count_bits(spots) > capacity) limits_.push_back({id, capacity, spots});
  });
}

// `once` and `twice` are the spots that still lack at least one and two covers.
std::optional<Step> Counting::cover(size_t from, unsigned once, unsigned twice, int slack) {
  const auto gain = [&](const Limit& limit) { return count_bits(limit.spots & once) - limit.capacity; };
  if (slack <= most_slack_) {
    if (auto step = conclude(slack)) return step;
  }
  int hope = 0;
  for (size_t at = from; at < limits_.size(); ++at) hope += std::max(gain(limits_[at]), 0);
  reasoner_.effort().spend(2);
  for (size_t at = from; at < limits_.size() && slack - hope <= most_slack_; ++at) {
    const Limit& limit = limits_[at];
    if (gain(limit) <= 0) continue;
    chosen_.push_back(limit);
    auto step = cover(at + 1, (once & ~limit.spots) | twice, twice & ~limit.spots, slack - gain(limit));
    chosen_.pop_back();
    if (step) return step;
    hope -= gain(limit);
  }
  return std::nullopt;
}

template <class Visit>
void Counting::for_cells(const Limit& limit, Visit visit) const {
  const auto visit_open = [&](const auto& cells) {
    for (int cell : cells) {
      if (reasoner_.is_open(cell)) visit(cell);
    }
  };
  limit.id < 0 ? visit_open(reasoner_.board().clues[~limit.id].whites)
               : visit_open(reasoner_.board().lanes[limit.id]);
}

std::optional<Step> Counting::conclude(int slack) {
  for (const Need& need : needs_) {
    for (int spot : need.spots) --excess_[spot];
  }
  for (const Limit& limit : chosen_) for_cells(limit, [&](int cell) { ++excess_[cell]; });
  std::vector<Literal> conclusions;
  const auto judge = [&](int cell) {
    if (std::abs(excess_[cell]) > slack) conclusions.push_back(literal_of(cell, excess_[cell] < 0));
    excess_[cell] = 0;
  };
  std::ranges::for_each(spots_, judge);
  for (const Limit& limit : chosen_) for_cells(limit, judge);
  reasoner_.effort().spend(4 + 4 * chosen_.size());
  if (conclusions.empty()) return std::nullopt;
  return described(std::move(conclusions));
}

Step Counting::described(std::vector<Literal> conclusions) const {
  Step step{&kCounting, needs_[0].anchor, std::move(conclusions)};
  size_t clues = 0, spots = 0;
  for (const Need& need : needs_) {
    step.parts.push_back(need.part());
    clues += reasoner_.clue_at(need.anchor) >= 0, spots += need.spots.size();
  }
  for (const Limit& limit : chosen_) {
    Part part{limit.id < 0 ? reasoner_.board().clues[~limit.id].cell : kByLight, -limit.capacity, {}};
    for_cells(limit, [&](int cell) { part.cells.push_back(cell); });
    step.parts.push_back(std::move(part));
  }
  step.size = static_cast<int>(2 * needs_.size() + chosen_.size());
  if (std::ranges::all_of(chosen_, [](const Limit& limit) { return limit.id >= 0; })) {
    const Literal middle = literal_of((needs_.front().anchor + needs_.back().anchor) / 2, true);
    const bool is_between = clues == 2 && spots == spots_.size() + 1 && step.conclusions[0] == middle;
    if (clues == needs_.size() && spots == spots_.size()) step.technique = &kSharedLanes;
    if (clues == needs_.size() && is_between) step.technique = &kOneCellApart;
    if (clues == 0) step.technique = &kFish;
  }
  return step;
}

}  // namespace lampline::deduce

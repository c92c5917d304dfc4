#include "deduce/lightup/counting.hpp"

#include <ranges>
#include <utility>

namespace lampline::deduce {
namespace {

constexpr Technique kSharedLanes{"shared-lanes", kHard}, kOneCellApart{"one-cell-apart", kHard};
constexpr Technique kFish{"fish", kHard}, kCounting{"counting", kHard};
constexpr int kMostSpots = 3;  // Of a dark cell.

// Three needs have at most 12 spots. Without a processor's own instruction, `std::popcount` is a call into
// the runtime.
constexpr auto kBitCounts = [] {
  std::array<int8_t, 1 << 12> counts{};
  for (size_t bits = 1; bits < counts.size(); ++bits) counts[bits] = counts[bits / 2] + bits % 2;
  return counts;
}();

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
      listed_(reasoner.variables()),
      places_(reasoner.variables()),
      taken_(reasoner.board().clues.size() + reasoner.board().lanes.size()),
      visited_(reasoner.variables()),
      bulbs_(reasoner.variables()),
      covered_(reasoner.board().clues.size() + reasoner.board().lanes.size()),
      excess_(reasoner.variables()) {}

// The needs that share a spot, a lane or a clue with this one. They are found once in each position.
[[gnu::flatten]] std::span<const Need> Counting::neighbours(const Need& need) {
  auto& [start, end] = places_[need.anchor];
  if (listed_.add(need.anchor)) {
    start = neighbours_.size();
    tried_.clear(), visited_.clear();
    const auto add_needs = [&](int spot) {
      if (!reasoner_.is_open(spot) || !tried_.add(spot)) return;
      for_needs_served(reasoner_, spot, kMostSpots, [&](int anchor) {
        if (!visited_.add(anchor) || anchor == need.anchor) return;
        const Need other = *need_at(reasoner_, anchor, kMostSpots);
        if (!same_spots(need, other)) neighbours_.push_back(other);
      });
    };
    for (int spot : need.spots) {
      for_spots(reasoner_, spot, add_needs);
      for (int clue : reasoner_.board().spots[spot].clues) {
        if (reasoner_.is_shown(clue)) std::ranges::for_each(reasoner_.board().clues[clue].whites, add_needs);
      }
    }
    end = neighbours_.size();
  }
  return std::span(neighbours_).subspan(start, end - start);
}

// Those of its neighbours that are not yet met, and no two with the same spots.
[[gnu::flatten]] void Counting::find_partners(const Need& need, std::vector<Need>& found) {
  found.clear();
  for (const Need& other : neighbours(need)) {
    if (met_.has(other.anchor) || exhausted_.has(other.anchor)) continue;
    if (std::ranges::none_of(found, [&](const Need& known) { return same_spots(known, other); })) {
      found.push_back(other);
    }
  }
}

std::optional<Step> Counting::at(int cell, int needs) {
  const std::optional<Need> first = need_at(reasoner_, cell, kMostSpots);
  if (!first) return std::nullopt;
  if (needs == 1) return count({&*first, 1});
  const std::pair search(reasoner_.stamp(), needs);
  if (search.first != search_.first) listed_.clear(), neighbours_.clear();
  if (std::exchange(search_, search) != search) exhausted_.clear();
  exhausted_.add(cell);
  met_.clear();
  find_partners(*first, seconds_);
  return needs == 2 ? count_pairs(*first, seconds_) : count_triples(*first, seconds_);
}

std::optional<Step> Counting::count_pairs(const Need& first, const std::vector<Need>& near) {
  for (const Need& second : near) {
    if (auto step = count(std::array{first, second})) return step;
  }
  return std::nullopt;
}

std::optional<Step> Counting::count_triples(const Need& first, const std::vector<Need>& near) {
  for (const Need& known : near) met_.add(known.anchor);
  for (size_t at = 0; at < near.size(); ++at) {
    find_partners(near[at], thirds_);
    thirds_.insert(thirds_.end(), near.begin() + at + 1, near.end());
    for (const Need& third : thirds_) {
      if (auto step = count(std::array{first, near[at], third})) return step;
    }
  }
  return std::nullopt;
}

// Puts bulbs greedily on the spots, at most one under each limit. No cover has less slack than these leave,
// which rules out most groups at a glance.
[[gnu::flatten]] bool Counting::has_bulbs_to_spare(std::span<const Need> needs) {
  const int first_lane = static_cast<int>(reasoner_.board().clues.size());
  taken_.clear(), visited_.clear(), bulbs_.clear();
  int slack = 0;
  bool share_a_spot = false;
  for (const Need& need : needs) {
    slack -= need.bulbs;
    const int own = reasoner_.clue_at(need.anchor);
    const auto is_full = [&](int clue) { return clue != own && taken_.has(clue); };
    // A dark cell lists itself first, and would take both of its lanes.
    for (int spot : std::span(need.spots.begin(), need.spots.end()) | std::views::reverse) {
      if (!visited_.add(spot)) {
        share_a_spot = true;
        slack += bulbs_.has(spot);
        continue;
      }
      const auto& [lanes, clues] = reasoner_.board().spots[spot];
      if (taken_.has(first_lane + lanes[0]) || taken_.has(first_lane + lanes[1])) continue;
      if (std::ranges::any_of(clues, is_full)) continue;
      for (int lane : lanes) taken_.add(first_lane + lane);
      for (int clue : clues) {
        if (clue != own && reasoner_.is_shown(clue)) taken_.add(clue);
      }
      bulbs_.add(spot);
      ++slack;
    }
  }
  reasoner_.effort().spend(2 * needs.size());
  // Three needs with a bulb to spare are harder to see than the chain or what-if that does the same.
  most_slack_ = needs.size() < 3 || share_a_spot;
  return slack > most_slack_;
}

std::optional<Step> Counting::count(std::span<const Need> needs) {
  if (has_bulbs_to_spare(needs)) return std::nullopt;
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
  gather_limits();
  reasoner_.effort().spend(3 * spots_.size());
  return cover(0, (1u << spots_.size()) - 1, twice, slack);
}

// Only a limit that holds more spots than bulbs can help.
[[gnu::flatten]] void Counting::gather_limits() {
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
    if (kBitCounts[spots] > capacity) limits_.push_back({id, capacity, spots});
  });
}

// `once` and `twice` are the spots that still lack at least one and two covers.
std::optional<Step> Counting::cover(size_t from, unsigned once, unsigned twice, int slack) {
  const auto gain = [&](const Limit& limit) { return kBitCounts[limit.spots & once] - limit.capacity; };
  // With a bulb to spare, a cell must be two covers short, or have two too many.
  if (slack <= most_slack_ && (slack < 1 || twice != 0 || chosen_.size() > 1)) {
    if (auto step = conclude(slack)) return step;
  }
  int hope = 0;
  for (size_t at = from; at < limits_.size(); ++at) hope += std::max(gain(limits_[at]), 0);
  reasoner_.effort().spend(2);
  for (size_t at = from; at < limits_.size() && slack - hope <= most_slack_; ++at) {
    const Limit& limit = limits_[at];
    const int gained = gain(limit);
    if (gained <= 0) continue;
    chosen_.push_back(limit);
    auto step = cover(at + 1, (once & ~limit.spots) | twice, twice & ~limit.spots, slack - gained);
    chosen_.pop_back();
    if (step) return step;
    hope -= gained;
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

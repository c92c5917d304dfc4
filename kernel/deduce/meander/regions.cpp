// The path leaves a region of the board as often as it enters, and enters at least once.
//
// A region's border is a cycle through the corners of cells. So joining the corners on either side of each
// known link shows at once which open links complete a border.
//
// Parts: the region, with the number of joined links on its border. Premises: the known links on it.
#include <algorithm>

#include "common/containers.hpp"
#include "deduce/meander/reasoner.hpp"

namespace lampline::deduce {
namespace {

using namespace meander;

constexpr Technique kTwoWaysLeft{"two-ways-left", kHard}, kEvenCrossings{"even-crossings", kHard};
// On a large board, the smallest of this many regions will do.
constexpr size_t kMostRegions = 40;

class Regions {
 public:
  // Borders are made of closed links, and of joined ones too if `through_path`.
  Regions(const MeanderReasoner& reasoner, bool through_path)
      : reasoner_(reasoner),
        through_path_(through_path),
        corners_((reasoner.width() + 1) * (reasoner.height() + 1)),
        reached_(reasoner.width() * reasoner.height()) {
    const int width = reasoner.width(), height = reasoner.height();
    for (int column = 0; column <= width; ++column) corners_.join(0, column);
    for (int row = 0; row <= height; ++row) corners_.join(0, row * (width + 1));
    for (int cell = 0; cell < width * height; ++cell) {
      for (Side side : {kEast, kSouth}) {
        const int link = reasoner.link(cell, side);
        if (reasoner.is_open(link)) open_.push_back(link);
        if (is_border(cell, side)) corners_.join(reasoner.corners_of(link)[0], reasoner.corners_of(link)[1]);
      }
    }
    reasoner.effort().spend(3 * width * height);
  }

  const std::vector<int>& open_links() const { return open_; }

  // The two stretches of border between which a link lies.
  std::pair<int, int> borders_at(int link) {
    return std::minmax(
        {corners_.find(reasoner_.corners_of(link)[0]), corners_.find(reasoner_.corners_of(link)[1])});
  }

  // Keeps the smaller side of the border that these links complete, if it is the smallest yet.
  void offer(std::vector<int> gaps) {
    if (offers_++ >= kMostRegions) return;
    for (int cell : reasoner_.ends_of(gaps[0])) {
      std::vector<int> region = flood(cell, gaps);
      if (region_.empty() || region.size() < region_.size()) region_ = std::move(region), gaps_ = gaps;
    }
  }

  // The gaps of the smallest region make its crossings even, and more than none.
  std::optional<Step> step(const Technique& technique) {
    if (region_.empty()) return std::nullopt;
    reached_.clear();
    for (int cell : region_) reached_.add(cell);
    Step step{&technique, region_[0]};
    for (int cell : region_) {
      MeanderReasoner::for_sides((reasoner_.joined(cell) | reasoner_.closed(cell)) & ~reasoner_.walls(cell),
                                 [&](int side) {
                                   const int link = reasoner_.link(cell, side);
                                   if (reached_.has(reasoner_.beyond(cell, side))) return;
                                   step.premises.push_back(literal_of(link, reasoner_.is_joined(link)));
                                 });
    }
    const int crossings = static_cast<int>(std::ranges::count_if(step.premises, value_of));
    for (int gap : gaps_)
      step.conclusions.push_back(literal_of(gap, gaps_.size() == 2 || crossings % 2 == 1));
    step.parts = {{region_[0], crossings, region_}};
    step.size = static_cast<int>(region_.size());
    return step;
  }

 private:
  bool is_border(int cell, int side) const {
    return (reasoner_.closed(cell) | (through_path_ ? reasoner_.joined(cell) : 0)) >> side & 1;
  }

  // Stops once the region is no smaller than the best.
  std::vector<int> flood(int start, const std::vector<int>& gaps) {
    std::vector<int> region{start};
    reached_.clear(), reached_.add(start);
    for (size_t at = 0; at < region.size() && (region_.empty() || region.size() < region_.size()); ++at) {
      for (Side side : kSides) {
        if (is_border(region[at], side) || std::ranges::count(gaps, reasoner_.link(region[at], side)) > 0)
          continue;
        if (const int next = reasoner_.beyond(region[at], side); reached_.add(next)) region.push_back(next);
      }
    }
    reasoner_.effort().spend(2 * region.size());
    return region;
  }

  const MeanderReasoner& reasoner_;
  bool through_path_;
  DisjointSets corners_;
  Marks reached_;
  std::vector<int> open_, region_, gaps_;
  size_t offers_ = 0;
};

}  // namespace

std::optional<Step> two_ways_left(const MeanderReasoner& reasoner) {
  Regions regions(reasoner, false);
  std::vector<std::pair<std::pair<int, int>, int>> between;
  for (int link : regions.open_links()) between.emplace_back(regions.borders_at(link), link);
  std::ranges::sort(between);
  reasoner.effort().spend(4 * between.size());
  for (size_t at = 1; at < between.size(); ++at) {
    if (between[at].first == between[at - 1].first)
      regions.offer({between[at - 1].second, between[at].second});
  }
  return regions.step(kTwoWaysLeft);
}

std::optional<Step> even_crossings(const MeanderReasoner& reasoner) {
  Regions regions(reasoner, true);
  for (int link : regions.open_links()) {
    if (const auto [a, b] = regions.borders_at(link); a == b) regions.offer({link});
  }
  return regions.step(kEvenCrossings);
}

}  // namespace lampline::deduce

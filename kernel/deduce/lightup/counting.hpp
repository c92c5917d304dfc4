// The counting rule: up to three needs, set against the lanes and clues that limit their spots.
//
//     ......    The clues need four bulbs. Rows 1 and 3 give one each, and two spots are left over.
//     ..22..    That is four at most, so both of those hold a bulb, and so does each row:
//     ......    the rest of it is empty.
//
// A spot counts once for each need that it serves and is covered once by each limit that holds it. The most
// that the needs can get is the limits' capacity plus all that is left uncovered. The excess of that over
// what they need is the slack. A cell covered more than the slack too often is empty; too seldom, a bulb.
//
// Parts: the needs (amount above 0), then the limits (amount below 0), anchored at a clue or by light.
#pragma once

#include "deduce/lightup/needs.hpp"

namespace lampline::deduce {

class Counting {
 public:
  explicit Counting(const LightUpReasoner& reasoner);

  // A step from one, two or three needs, one of which is this clue or dark cell.
  std::optional<Step> at(int cell, int needs);

 private:
  // A lane, or a clue as ~clue, with the spots that it covers as bits.
  struct Limit {
    int id, capacity;
    unsigned spots;
  };

  std::span<const Need> neighbours(const Need& need);
  void find_partners(const Need& need, std::vector<Need>& found);
  std::optional<Step> count_pairs(const Need& first, const std::vector<Need>& near);
  std::optional<Step> count_triples(const Need& first, const std::vector<Need>& near);
  bool has_bulbs_to_spare(std::span<const Need> needs);
  std::optional<Step> count(std::span<const Need> needs);
  void gather_limits();
  std::optional<Step> cover(size_t from, unsigned once, unsigned twice, int slack);
  std::optional<Step> conclude(int slack);
  Step described(std::vector<Literal> conclusions) const;
  template <class Visit>
  void for_cells(const Limit& limit, Visit visit) const;

  const LightUpReasoner& reasoner_;
  Marks met_, tried_;  // Needs, and spots whose needs were sought.
  Marks exhausted_;    // Needs whose every group has been tried, in this position and with this many needs.
  Marks listed_;       // Needs whose neighbours are known, in this position.
  std::vector<std::pair<uint32_t, uint32_t>> places_;  // For each of those, where they start and end.
  std::vector<Need> neighbours_, seconds_, thirds_;
  Marks taken_, visited_, bulbs_;  // While placing bulbs greedily: clues and lanes, and twice cells.
  std::pair<uint64_t, int> search_;
  std::span<const Need> needs_;
  std::vector<int> spots_;
  std::vector<Limit> limits_, chosen_;
  int most_slack_ = 1;
  std::vector<unsigned> covered_;  // For each clue and lane, while gathering limits: its spots.
  std::vector<int8_t> excess_;     // For each cell, while concluding: times covered less times needed.
};

}  // namespace lampline::deduce

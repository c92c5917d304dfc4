#include "search/lightup/belief_propagation.hpp"

#include <algorithm>
#include <unordered_map>

#include "common/random.hpp"
#include "search/lightup/components.hpp"

namespace lampline::lightup {
namespace {

constexpr double kReinforcement = 0.02, kDamping = 0.5;
constexpr int64_t kMostRounds = 750, kMostCellsInAllRounds = 30'000'000;
constexpr size_t kBeliefBytesPerCell = 250;
constexpr double kSure = 0.02;

double bounded(double weight) { return std::clamp(weight, 1e-12, 1e12); }
double damped(double old, double next) { return kDamping * old + (1 - kDamping) * bounded(next); }

// A cell that is still dark.
struct Belief {
  double odds() const {
    return weight / (elsewhere[0] * (elsewhere[1] + nowhere[1]) + nowhere[0] * elsewhere[1]);
  }

  int cell;
  double weight;  // Of a bulb here: its leaning, times what its numbers say.
  double leaning = 1;
  // What each of its lanes says, where its bulb being here weighs 1.
  std::array<double, 2> elsewhere = {0, 0}, nowhere = {1, 1};
};

struct Number {
  int missing;
  std::vector<std::pair<int, double>> spots;  // A belief, and what the number last told it.
};

class Network {
 public:
  Network(const Position& position, const Component& component, Random& random) {
    const Board& board = position.board();
    std::unordered_map<int, int> belief_of;
    each_dark_cell(position, component, [&](int cell) {
      belief_of[cell] = static_cast<int>(beliefs_.size());
      beliefs_.push_back({cell, position.is_open(cell) ? 1 + random.below(1000) * 1e-4 : 0});
    });
    for (int lane : component.lanes) {
      const int axis = board.spots[board.lanes[lane].first].lanes[1] == lane;
      std::vector<int>& members = lanes_[axis].emplace_back();
      for (int cell : board.lanes[lane]) {
        if (belief_of.contains(cell)) {
          members.push_back(belief_of[cell]);
          beliefs_[members.back()].elsewhere[axis] = 1;
        }
      }
    }
    for (int clue : component.clues) {
      numbers_.push_back({position.missing_at_clue(clue), {}});
      for (int cell : board.clues[clue].whites) {
        if (position.is_open(cell)) numbers_.back().spots.emplace_back(belief_of[cell], 1);
      }
    }
  }

  // Passes every message once, and says whether any cell is still unsure.
  bool round(Watch& watch) {
    watch.tick(3 * std::ssize(beliefs_));
    for (int axis : {0, 1}) {
      for (const std::vector<int>& lane : lanes_[axis]) hear_lane(lane, axis);
    }
    for (Number& number : numbers_) hear_number(number);
    bool is_unsure = false;
    for (Belief& belief : beliefs_) {
      const double odds = belief.odds();
      const double chance = odds / (1 + odds);
      const double leaning = bounded(belief.leaning * (1 + kReinforcement * (2 * chance - 1)));
      belief.weight *= leaning / belief.leaning;
      belief.leaning = leaning;
      is_unsure |= chance > kSure && chance < 1 - kSure;
    }
    return is_unsure;
  }

  std::vector<int> bulbs() const {
    std::vector<int> cells;
    for (const Belief& belief : beliefs_) {
      if (belief.odds() > 1) cells.push_back(belief.cell);
    }
    return cells;
  }

 private:
  // Passes a lane's message to each of its cells. A message needs a sum and a product over all the other
  // cells, so a backward pass stores those of the later cells, and a forward pass adds those of the earlier
  // ones.
  void hear_lane(const std::vector<int>& lane, int axis) {
    told_.resize(lane.size());
    double sum = 0, product = 1;
    for (size_t at = lane.size(); at-- > 0;) {
      const Belief& belief = beliefs_[lane[at]];
      const double scale = 1 / (belief.elsewhere[1 - axis] + belief.nowhere[1 - axis]);
      told_[at] = {belief.weight * scale, belief.elsewhere[1 - axis] * scale, sum, product};
      sum += told_[at].bulb;
      product *= told_[at].lit_across;
    }
    sum = 0;
    product = 1;
    for (size_t at = 0; at < lane.size(); ++at) {
      Belief& belief = beliefs_[lane[at]];
      belief.elsewhere[axis] = damped(belief.elsewhere[axis], sum + told_[at].later_sum);
      belief.nowhere[axis] = damped(belief.nowhere[axis], product * told_[at].later_product);
      sum += told_[at].bulb;
      product *= told_[at].lit_across;
    }
  }

  void hear_number(Number& number) {
    std::array<double, 4> odds{};
    for (size_t at = 0; at < number.spots.size(); ++at) {
      odds[at] = bounded(beliefs_[number.spots[at].first].odds() / number.spots[at].second);
    }
    for (size_t at = 0; at < number.spots.size(); ++at) {
      std::array<double, 4> ways = {1, 0, 0, 0};  // For the other spots to hold so many bulbs.
      for (size_t other = 0; other < number.spots.size(); ++other) {
        for (int bulbs = 3; bulbs > 0 && other != at; --bulbs) ways[bulbs] += ways[bulbs - 1] * odds[other];
      }
      auto& [belief, told] = number.spots[at];
      const double next = 1 / damped(1 / told, ways[number.missing] / ways[number.missing - 1]);
      beliefs_[belief].weight *= next / told;
      told = next;
    }
  }

  struct Told {
    double bulb, lit_across, later_sum, later_product;
  };

  std::vector<Belief> beliefs_;
  std::array<std::vector<std::vector<int>>, 2> lanes_;
  std::vector<Number> numbers_;
  std::vector<Told> told_;
};

}  // namespace

std::vector<int> likely_bulbs(const Cells& cells, int width, Watch& watch) {
  watch.reserve(kBeliefBytesPerCell * cells.size());
  const Board board(cells, width);
  Position position(board, cells);
  std::vector<int> bulbs;
  if (!position.start(cells)) return bulbs;
  Random random(0);
  const int64_t rounds = std::min(kMostRounds, kMostCellsInAllRounds / board.size());
  for (const Component& component : split(position, position.open_variables())) {
    Network network(position, component, random);
    for (int round = 0; round < rounds && network.round(watch);) ++round;
    std::ranges::copy(network.bulbs(), std::back_inserter(bulbs));
  }
  return bulbs;
}

}  // namespace lampline::lightup

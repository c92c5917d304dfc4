// Light Up for the transfer matrix.
//
// Whether a lane will have a bulb is guessed at its first cell, so that every dark cell can be judged on the
// spot. A lane is then bare, promised a bulb, or given it; a clue holds the number of its bulbs so far.
#include <cstring>

#include "count/rule.hpp"
#include "search/lightup/position.hpp"

namespace lampline::count {
namespace {

using namespace lightup;

enum LaneState : uint8_t { kBare, kPromised, kGiven };

constexpr size_t kBytesPerCell = 250;
constexpr int kLaneBits = 24, kNeededLaneBits = 16, kClueBits = 12;

class LightUpRule final : public Rule {
 public:
  LightUpRule(const Cells& cells, int width)
      : board_(cells, width), position_(board_, cells), graph_{width, {}, {}, {}} {}

  bool start(const Cells& cells) {
    if (!position_.start(cells)) return false;
    graph_.bits.assign(board_.lanes.size(), kLaneBits);
    graph_.bits.resize(board_.lanes.size() + board_.clues.size(), kClueBits);
    for (int cell = 0; cell < board_.size(); ++cell) {
      if (board_.is_white(cell) && !position_.is_lit(cell)) add_dark_cell(cell);
    }
    return true;
  }

  Cells cells() const { return position_.cells(); }
  const Graph& graph() const override { return graph_; }

  void prepare(const Slots& slots, int step, int item) override {
    const std::vector<int>& ties = graph_.ties[item];
    is_open_ = position_.is_open(graph_.cells[item]);
    ties_.clear();
    for (int tie : ties) {
      const int clue = tie - static_cast<int>(board_.lanes.size());
      const int wanted = clue >= 0 ? position_.missing_at_clue(clue) : graph_.bits[tie] == kNeededLaneBits;
      ties_.push_back({slots.slot[tie], slots.first_step[tie] == step, slots.last_step[tie] == step, wanted});
    }
  }

  int expand(const uint8_t* state, size_t size, Moves& moves) const override {
    int count = 0;
    const auto offer = [&](uint8_t row, uint8_t column, bool bulb) {
      std::array<uint8_t, 6> values = {row, column};
      if ((ties_[0].is_last && row == kPromised) || (ties_[1].is_last && column == kPromised)) return;
      for (size_t at = 2; at < ties_.size(); ++at) {
        const Tie& clue = ties_[at];
        values[at] = (clue.is_first ? 0 : state[clue.slot]) + bulb;
        if (clue.is_last ? values[at] != clue.wanted : values[at] > clue.wanted) return;
      }
      write(state, size, values, moves[count].state);
      moves[count++].symbol = bulb ? kBulb : kEmpty;
    };
    const auto [least_row, most_row] = choices(ties_[0], state);
    const auto [least_column, most_column] = choices(ties_[1], state);
    for (int row = least_row; row <= most_row; ++row) {
      for (int column = least_column; column <= most_column; ++column) {
        if (row != kBare || column != kBare) offer(row, column, false);
        if (is_open_ && row == kPromised && column == kPromised) offer(kGiven, kGiven, true);
      }
    }
    return count;
  }

 private:
  // The step's two lanes, then its clues. A lane is `wanted` if some cell can be lit by it alone.
  struct Tie {
    int slot;
    bool is_first, is_last;
    int wanted;
  };

  void add_dark_cell(int cell) {
    const auto [row, column] = board_.spots[cell].lanes;
    if (position_.open_in_lane(row) == 0 || position_.open_in_lane(column) == 0) {
      graph_.bits[position_.open_in_lane(row) > 0 ? row : column] = kNeededLaneBits;
      return;
    }
    graph_.cells.push_back(cell);
    graph_.ties.push_back({row, column});
    if (!position_.is_open(cell)) return;
    for (int clue : board_.spots[cell].clues) graph_.ties.back().push_back(board_.lanes.size() + clue);
  }

  static std::pair<int, int> choices(const Tie& lane, const uint8_t* state) {
    if (lane.is_first) return {lane.wanted ? kPromised : kBare, kPromised};
    return {state[lane.slot], state[lane.slot]};
  }

  // A tie that ends may leave its slot to one that begins.
  void write(const uint8_t* state, size_t size, const std::array<uint8_t, 6>& values, State& next) const {
    std::memcpy(next.data(), state, size);
    for (const Tie& tie : ties_) {
      if (!tie.is_first) next[tie.slot] = 0;
    }
    for (size_t at = 0; at < ties_.size(); ++at) {
      if (!ties_[at].is_last) next[ties_[at].slot] = values[at];
    }
  }

  const Board board_;
  Position position_;
  Graph graph_;
  std::vector<Tie> ties_;
  bool is_open_ = false;
};

}  // namespace

Problem lightup_problem(const Cells& cells, int width, Watch& watch) {
  watch.reserve(kBytesPerCell * cells.size());
  auto rule = std::make_unique<LightUpRule>(cells, width);
  if (!rule->start(cells)) return {};
  return {rule->cells(), std::move(rule)};
}

}  // namespace lampline::count

// Light Up for the transfer matrix.
//
// A cell is lit if either of its lanes has a bulb, now or later. So that each cell can be judged on the spot,
// a lane is given its bulb, promised one, bound to stay bare, or still free. Only where two free lanes cross
// is anything guessed, and then of the one that ends sooner. A clue holds the number of its bulbs so far.
#include "count/rule.hpp"
#include "search/lightup/position.hpp"

namespace lampline::count {
namespace {

using namespace lightup;

// Checkpoints hold these numbers.
enum LaneState : uint8_t { kBare, kPromised, kGiven, kFree };

constexpr size_t kBytesPerCell = 250;
constexpr int kSlotBits = 2;
// Fitted to the sizes of the layers of random boards.
constexpr Bits kLaneBits = {16, 22, 24, 24}, kNeededLaneBits = {10, 14, 16, 16}, kClueBits = {10, 12, 12, 12};

// Where a step finds a tie in a state, and where it leaves it.
struct Place {
  Place() = default;
  Place(const Slots& slots, int step, int tie)
      : word(kSlotBits * std::max(slots.slot[tie], 0) / 64),
        shift(kSlotBits * std::max(slots.slot[tie], 0) % 64),
        is_first(slots.first_step[tie] == step),
        is_last(slots.last_step[tie] == step) {}

  int read(const uint64_t* state) const { return is_first ? 0 : state[word] >> shift & 3; }
  uint64_t written(uint64_t value) const { return is_last ? 0 : value << shift; }

  int word = 0, shift = 0;
  bool is_first = false, is_last = false;
};

struct LanePlace : Place {
  LaneState start;

  LaneState state_of(int value) const { return is_first ? start : static_cast<LaneState>(value); }
};

struct CluePlace : Place {
  int wanted = 0;
};

class LightUpStep final : public Step {
 public:
  // The lane `sooner` ends no later than the other.
  LightUpStep(LanePlace sooner, LanePlace later, bool is_open) : sooner_(sooner), later_(later) {
    kept_.fill(~uint64_t{0});
    vacate(sooner);
    vacate(later);
    for (int values = 0; values < std::ssize(ways_); ++values) {
      list_ways(sooner.state_of(values / 4), later.state_of(values % 4), is_open, ways_[values]);
    }
  }

  void add_clue(CluePlace clue) {
    vacate(clue);
    clues_[clue_count_++] = clue;
  }

  int expand(const uint64_t* state, size_t words, Moves& moves) const override {
    const Ways& ways = ways_[4 * sooner_.read(state) + later_.read(state)];
    int count = 0;
    for (const Way& way : std::span(ways.list).first(ways.count)) {
      State& next = moves[count].state;
      next[0] = state[0] & kept_[0];
      for (size_t word = 1; word < words; ++word) next[word] = state[word] & kept_[word];
      next[sooner_.word] |= sooner_.written(way.sooner);
      next[later_.word] |= later_.written(way.later);
      moves[count].symbol = way.has_bulb ? kBulb : kEmpty;
      count += count_at_clues(state, way.has_bulb, next);
    }
    return count;
  }

 private:
  struct Way {
    LaneState sooner, later;
    bool has_bulb;
  };

  struct Ways {
    std::array<Way, 3> list;
    uint8_t count;
  };

  // A tie that ends may leave its slot to one that begins.
  void vacate(const Place& tie) {
    if (!tie.is_first) kept_[tie.word] &= ~(uint64_t{3} << tie.shift);
  }

  void list_ways(LaneState sooner, LaneState later, bool is_open, Ways& ways) const {
    const auto offer = [&](Way way) {
      if ((sooner_.is_last && way.sooner == kPromised) || (later_.is_last && way.later == kPromised)) return;
      ways.list[ways.count++] = way;
    };
    const auto lights = [](LaneState lane) { return lane == kPromised || lane == kGiven; };
    const auto has_room = [](LaneState lane) { return lane == kPromised || lane == kFree; };
    if (is_open && has_room(sooner) && has_room(later)) offer({kGiven, kGiven, true});
    if (lights(sooner) || lights(later)) {
      offer({sooner, later, false});
      return;
    }
    if (sooner == kFree) offer({kPromised, later, false});
    if (later == kFree) offer({kBare, kPromised, false});
  }

  // Whether all the clues allow it. Before its last cell a clue has at most three bulbs, which fit a slot.
  bool count_at_clues(const uint64_t* state, bool has_bulb, State& next) const {
    for (const CluePlace& clue : std::span(clues_).first(clue_count_)) {
      const int bulbs = clue.read(state) + has_bulb;
      if (clue.is_last ? bulbs != clue.wanted : bulbs > clue.wanted) return false;
      next[clue.word] |= clue.written(bulbs);
    }
    return true;
  }

  LanePlace sooner_, later_;
  std::array<CluePlace, 4> clues_;
  int clue_count_ = 0;
  std::array<uint64_t, kSlotBits * Slots::kMost / 64 + 1> kept_{};
  std::array<Ways, 16> ways_{};  // For each pair of values in the lanes' slots.
};

class LightUpRule final : public Rule {
 public:
  LightUpRule(const Cells& cells, int width)
      : board_(cells, width), position_(board_, cells), graph_{width, {}, {}, {}} {}

  bool start(const Cells& cells) {
    if (!position_.start(cells)) return false;
    is_needed_.resize(board_.lanes.size());
    for (int cell = 0; cell < board_.size(); ++cell) {
      if (board_.is_white(cell) && !position_.is_lit(cell)) add_dark_cell(cell);
    }
    for (bool is_needed : is_needed_) graph_.bits.push_back(is_needed ? kNeededLaneBits : kLaneBits);
    graph_.bits.resize(board_.lanes.size() + board_.clues.size(), kClueBits);
    return true;
  }

  Cells cells() const { return position_.cells(); }
  const Graph& graph() const override { return graph_; }
  int slot_bits() const override { return kSlotBits; }
  uint64_t lasting_part(uint64_t word) const override { return word; }

  // An item's ties are its two lanes, and then its clues.
  std::unique_ptr<Step> step(const Slots& slots, int step, int item) const override {
    const std::vector<int>& ties = graph_.ties[item];
    const auto lane = [&](int tie) {
      return LanePlace{{slots, step, tie}, is_needed_[tie] ? kPromised : kFree};
    };
    const int sooner = slots.last_step[ties[1]] < slots.last_step[ties[0]];
    const bool is_open = position_.is_open(graph_.cells[item]);
    auto made = std::make_unique<LightUpStep>(lane(ties[sooner]), lane(ties[1 - sooner]), is_open);
    for (int tie : std::span(ties).subspan(2)) {
      made->add_clue({{slots, step, tie}, position_.missing_at_clue(tie - board_.lanes.size())});
    }
    return made;
  }

 private:
  void add_dark_cell(int cell) {
    const auto [row, column] = board_.spots[cell].lanes;
    if (position_.open_in_lane(row) == 0 || position_.open_in_lane(column) == 0) {
      is_needed_[position_.open_in_lane(row) > 0 ? row : column] = true;
      return;
    }
    graph_.cells.push_back(cell);
    graph_.ties.push_back({row, column});
    if (!position_.is_open(cell)) return;
    for (int clue : board_.spots[cell].clues) graph_.ties.back().push_back(board_.lanes.size() + clue);
  }

  const Board board_;
  Position position_;
  Graph graph_;
  std::vector<bool> is_needed_;  // For each lane, whether some cell can be lit by it alone.
};

}  // namespace

Problem lightup_problem(const Cells& cells, int width, Watch& watch) {
  watch.reserve(kBytesPerCell * cells.size());
  auto rule = std::make_unique<LightUpRule>(cells, width);
  if (!rule->start(cells)) return {};
  Cells settled = rule->cells();
  return {std::move(settled), std::move(rule), kBulb};
}

}  // namespace lampline::count

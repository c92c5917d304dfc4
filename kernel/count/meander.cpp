// Meanders for the transfer matrix.
//
// Settled cells are taken out, and the path through them becomes one tie between two open cells. A tie on the
// frontier is unused, or is the end of a piece of path and holds the slot of that piece's other end.
#include <cstring>

#include "count/rule.hpp"
#include "search/meander/position.hpp"

namespace lampline::count {
namespace {

using namespace meander;

constexpr size_t kBytesPerCell = 250;
constexpr Bits kOpenLinkBits = {20}, kKnownLinkBits = {8};
constexpr int kNone = -1;
// Within a step, the cell's four sides are ends too, in the slots after all others.
constexpr int kSideSlots = Slots::kMost;

// Where a side leads: along a tie, or by a known path back to another side of the same cell.
struct Port {
  int tie = kNone, far_end = kNone;
};

class MeanderStep final : public Step {
 public:
  MeanderStep(const Slots& slots, int step, const std::array<Port, 4>& ports, uint8_t tiles, bool is_last)
      : sides_(ports), is_last_(is_last) {
    for (Side side : kSides) {
      Port& port = sides_[side];
      if (port.tie == kNone) continue;
      port.far_end = slots.slot[port.tie];
      old_sides_ |= (slots.last_step[port.tie] == step) << side;
    }
    for (int tile = 1; tile <= 8; ++tile) {
      int sides = 0;
      for (Side side : kSides) sides |= (kExit[tile - 1][side] >= 0) << side;
      tiles_for_[sides & old_sides_] |= tiles & tile_bit(tile);
    }
  }

  int expand(const uint64_t* state, size_t words, Moves& moves) const override {
    const auto* slots = reinterpret_cast<const uint8_t*>(state);
    int arriving = 0, count = 0;
    for (Side side : kSides) {
      if (old_sides_ >> side & 1) arriving |= (slots[sides_[side].far_end] != 0) << side;
    }
    for (unsigned tiles = tiles_for_[arriving]; tiles != 0; tiles &= tiles - 1) {
      Move& move = moves[count];
      move.symbol = 1 << std::countr_zero(tiles);
      auto* next = reinterpret_cast<uint8_t*>(move.state.data());
      std::memcpy(next, state, 8 * words);
      bring_ends(next, arriving, move.symbol);
      count += lay_arcs(next, move.symbol);
    }
    return count;
  }

 private:
  // A slot holds its mate's slot plus 1. Any byte is a safe index into a `State`.
  static int mate(const uint8_t* state, int end) { return static_cast<uint8_t>(state[end] - 1); }
  static void pair_up(uint8_t* state, int a, int b) { state[a] = b + 1, state[b] = a + 1; }

  // Old ties go first, since a new one may take the slot of one of them.
  void bring_ends(uint8_t* state, int arriving, uint8_t tile) const {
    for (Side side : kSides) {
      if (!(arriving >> side & 1)) continue;
      pair_up(state, kSideSlots + side, mate(state, sides_[side].far_end));
      state[sides_[side].far_end] = 0;
    }
    for (Side side : kSides) {
      if (tile & kTouching[side] && !(arriving >> side & 1))
        pair_up(state, kSideSlots + side, sides_[side].far_end);
    }
  }

  // Only the very last arc may close the loop.
  bool lay_arcs(uint8_t* state, uint8_t tile) const {
    int arcs_left = tile & kDoubles ? 2 : 1;
    for (Side side : kSides) {
      const int exit = exit_of(tile, side);
      if (exit <= side) continue;
      --arcs_left;
      const int a = mate(state, kSideSlots + side), b = mate(state, kSideSlots + exit);
      if (a == kSideSlots + exit) return is_last_ && arcs_left == 0;
      pair_up(state, a, b);
    }
    return true;
  }

  std::array<Port, 4> sides_;
  std::array<uint8_t, 16> tiles_for_{};  // For each set of old sides by which the path arrives.
  int old_sides_ = 0;
  bool is_last_;
};

class MeanderRule final : public Rule {
 public:
  MeanderRule(const Board& board, const Cells& cells)
      : board_(board), cells_(cells), graph_{board.width, {}, {}, {}} {
    std::vector<int> item_of(cells.size(), kNone);
    for (int cell = 0; cell < board.size(); ++cell) {
      if (std::popcount(cells[cell]) > 1) item_of[cell] = graph_.cells.size(), graph_.cells.push_back(cell);
    }
    graph_.ties.resize(graph_.cells.size());
    ports_.resize(graph_.cells.size());
    for (int cell : graph_.cells) {
      for (Side side : kSides) {
        if (cells[cell] & kTouching[side]) connect(item_of, cell, side);
      }
    }
  }

  const Graph& graph() const override { return graph_; }
  int slot_bits() const override { return 8; }

  // Any step may change a slot's mate, but not whether it has one. That is the top bit of each byte here.
  uint64_t lasting_part(uint64_t word) const override {
    constexpr uint64_t kLowBits = 0x7f7f7f7f7f7f7f7f;
    return (((word & kLowBits) + kLowBits) | word) & ~kLowBits;
  }

  std::unique_ptr<Step> step(const Slots& slots, int step, int item) const override {
    const bool is_last = step + 1 == std::ssize(graph_.cells);
    return std::make_unique<MeanderStep>(slots, step, ports_[item], cells_[graph_.cells[item]], is_last);
  }

 private:
  void connect(const std::vector<int>& item_of, int cell, Side side) {
    int far_cell = board_.beside(cell, side);
    Side far_side = opposite(side);
    while (item_of[far_cell] == kNone) {
      const Side exit = static_cast<Side>(exit_of(cells_[far_cell], far_side));
      far_cell = board_.beside(far_cell, exit), far_side = opposite(exit);
    }
    if (far_cell == cell) ports_[item_of[cell]][side].far_end = kSideSlots + far_side;
    if (far_cell <= cell) return;
    const int tie = graph_.bits.size();
    graph_.bits.push_back(is_open_side(cells_[cell], side) ? kOpenLinkBits : kKnownLinkBits);
    for (auto [item, at] : {std::pair(item_of[cell], side), std::pair(item_of[far_cell], far_side)}) {
      ports_[item][at].tie = tie;
      graph_.ties[item].push_back(tie);
    }
  }

  const Board board_;
  const Cells cells_;
  Graph graph_;
  std::vector<std::array<Port, 4>> ports_;
};

}  // namespace

Problem meander_problem(const Cells& cells, int width, Watch& watch) {
  watch.reserve(kBytesPerCell * cells.size());
  const Board board(cells, width);
  Position position(board, cells, watch);
  if (!position.start()) return {};
  return {position.cells(), std::make_unique<MeanderRule>(board, position.cells()), kDoubles};
}

}  // namespace lampline::count

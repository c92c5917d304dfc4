// How the counting engines spend their effort. No count depends on any of this; samples depend on the order.
#pragma once

#include <cstddef>

namespace lampline::count {

// The search for an order. Its work is in cells looked at, and its states are those that an order is expected
// to visit.
constexpr double kSearchWorkPerState = 0.5;
constexpr double kLeastSearchWork = 3e6;
constexpr double kMostSearchWork = 2e9;
constexpr double kGreedyShare = 0.3;  // The rest goes to annealing.
constexpr double kFirstAnnealingWork = 1e6;
constexpr double kRealGain = 0.8;  // The search goes on while it finds orders that are this much shorter,
constexpr double kPatience = 16;   // and for this many times as long as the last of those took.
constexpr double kHopelessStates = 1e18;
constexpr int kHopelessBits = 16 * 48;
constexpr double kStartingHeat = 0.015;  // The share of the states that one move of the annealing may add.
constexpr int kLongestMove = 24;         // In ties.

// The sweep.
constexpr size_t kLeastStatesToShard = 1 << 14;
constexpr size_t kShardBytes =
    1 << 16;  // With its hash table and its next layer, a shard stays in the cache.
constexpr size_t kMostShards = 1 << 13;
constexpr int kGroupBits = 10;  // A pass touches slots that tell about 2 to this power of states apart.
constexpr int kMostStepsAPass = 32;

// The dense count. With less to do than this, a thread costs more to start than it saves.
constexpr size_t kLeastBatchesAThread = 32;

}  // namespace lampline::count

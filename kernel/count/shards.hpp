// A layer in parts, no two of which have a state in common.
#pragma once

#include <functional>

#include "count/layer.hpp"

namespace lampline::count {

using Shards = std::vector<Layer>;
using ShardOf = std::function<size_t(const uint64_t* state)>;

size_t states_in(const Shards& shards);
size_t bytes_in(const Shards& shards);

// How many of the lowest limbs are 0 in every count.
size_t low_zeros_in(const Shards& shards);

// The same states in `count` other shards, without the `dropped` lowest limbs of their counts.
Shards regrouped(const Shards& shards, size_t count, const ShardOf& shard_of, size_t dropped, size_t threads,
                 Watch& watch);

}  // namespace lampline::count

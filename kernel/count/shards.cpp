#include "count/shards.hpp"

#include <utility>

#include "count/threads.hpp"

namespace lampline::count {

size_t states_in(const Shards& shards) {
  size_t states = 0;
  for (const Layer& shard : shards) states += shard.size();
  return states;
}

size_t bytes_in(const Shards& shards) {
  size_t bytes = 0;
  for (const Layer& shard : shards) bytes += shard.data.size() * sizeof(uint64_t);
  return bytes;
}

size_t low_zeros_in(const Shards& shards) {
  size_t zeros = std::ranges::max_element(shards, {}, &Layer::limbs)->limbs - 1;
  for (const Layer& shard : shards) {
    for (size_t at = 0, size = shard.size(); at < size; ++at) {
      const Limbs low = shard.count(at).first(std::min(zeros, shard.limbs));
      zeros = std::ranges::find_if(low, [](uint64_t part) { return part != 0; }) - low.begin();
    }
  }
  return zeros;
}

// A counting sort. Each task has its own share of the old shards, and its own stretch of each new one.
Shards regrouped(const Shards& shards, size_t count, const ShardOf& shard_of, size_t dropped, size_t threads,
                 Watch& watch) {
  const Layer blank{shards[0].words, std::ranges::max_element(shards, {}, &Layer::limbs)->limbs - dropped};
  watch.reserve(states_in(shards) * blank.stride() * sizeof(uint64_t));
  const size_t tasks = std::min(threads, shards.size());
  std::vector<std::vector<size_t>> places(tasks, std::vector<size_t>(count));
  const auto each_state = [&](auto visit) {
    share_out(tasks, threads, watch, [&](size_t task, size_t, Watch& own_watch) {
      for (size_t index = task; index < shards.size(); index += tasks) {
        const Layer& shard = shards[index];
        for (size_t at = 0, size = shard.size(); at < size; ++at) {
          const size_t home = shard_of(shard.state(at));
          visit(shard, at, home, places[task][home]++);
          own_watch.tick(1 + shard.limbs / 8);
        }
      }
    });
  };
  each_state([](const Layer&, size_t, size_t, size_t) {});
  Shards made(count, blank);
  share_out(count, threads, watch, [&](size_t home, size_t, Watch& own_watch) {
    size_t size = 0;
    for (std::vector<size_t>& place : places) size += std::exchange(place[home], size);
    made[home].data.resize(size * blank.stride());
    own_watch.tick(made[home].data.size() / 4);
  });
  each_state([&](const Layer& shard, size_t at, size_t home, size_t place) {
    uint64_t* state = &made[home].data[place * blank.stride()];
    std::ranges::copy(shard.count(at).subspan(dropped), std::copy_n(shard.state(at), blank.words, state));
  });
  return made;
}

}  // namespace lampline::count

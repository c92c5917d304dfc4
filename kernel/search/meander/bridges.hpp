// Joins the last few subtours of a large board, which local search may only pass to and fro.
//
// The oracle repairs a connected model. So each subtour gets a *bridge*, an edge that the board does not
// have, and the bridges are then taken away one by one.
#pragma once

#include <optional>

#include "common/watch.hpp"
#include "model/meander.hpp"

namespace lampline::meander {

// Makes one loop from `shaped`, whose tiles fit together but form several. It may give up, which proves
// nothing.
std::optional<Cells> join_subtours(const Board& board, const Cells& cells, Cells shaped, Watch& watch);

}  // namespace lampline::meander

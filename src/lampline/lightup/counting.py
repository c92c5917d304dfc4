"""The engine that counts and samples a Light Up."""

from lampline._kernel.count import lightup_sweep
from lampline.count.frontier import Frontier
from lampline.lightup.solving import SEARCH

FRONTIER = Frontier(SEARCH, lightup_sweep)

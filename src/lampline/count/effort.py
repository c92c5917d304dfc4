"""How counting spends its effort. No count depends on it. The kernel has its own in count/effort.hpp."""

SECONDS_PER_STATE = 5e-8
"""Of a meander's frontier sweep, as its order estimates them. The quicker engine is chosen by these times."""
SECONDS_A_DENSE_STATE, SECONDS_A_GATE = 9e-11, 3e-6

LISTING_SECONDS_A_CELL, MOST_LISTING_SECONDS = 1e-6, 3600
"""Up to symmetry, solutions are listed where that is quicker than sweeping the board's parts."""

DOUBTFUL_STATES = 1e8
"""Before a sweep that looks longer than this, a search checks that there is anything to count."""

HOPELESS_SIDE, HOPELESS_SHARE = 28, 0.98
"""A meander this wide, with this share of its cells unknown, has over a hundred billion states."""

WINDOWS = range(6, 9)
"""How many slots a dense pass may touch. More save trips to memory, and need more cache."""

STATES_BETWEEN_REPORTS = 500_000
MOST_SAMPLES_AT_ONCE, SAMPLE_BYTES_AT_ONCE = 50_000, 1 << 26

"""How much work each stage of solving in Python is given. The kernel's table is kernel/search/efforts.hpp.

An effort of 0 switches its stage off, which costs time and never changes a status or an optimum.
benchmarks/stages.py measures the stages in that way. The kernel's work is in units of some ten nanoseconds.
"""

CONFLICTS_PER_TURN = 10_000
"""SAT's nth turn is n times as long. Between its turns, the kernel's local search starts afresh."""
MOST_WINDOWS, CELLS_IN_ALL_WINDOWS = 1000, 5_000_000
"""The windows in which a second solution is sought near the first."""
SOLUTIONS_PER_WINDOW, EFFORT_PER_WINDOW = 50, 50_000

EFFORT_AT_ONCE, LISTING_PER_CELL = 500_000, 20
"""For the kernel to list a board's solutions, before the board is split."""

BRIEF_EFFORT, EFFORT_PER_CELL, LONG_EFFORT = 30_000, 100, 100_000_000
"""The oracle's: at first sight, before the kernel's search is asked, and before SAT is."""

CLASH_PASSES = (100_000, 2_000_000, 40_000_000, 100_000_000)
"""The oracle's, in each pass over the clues of a clash. The last ends with the complete solver."""
CLASH_PER_CELL = 40
"""On top of those, since a proof by parity can span the board."""

PARITY_TRIES = 8
"""At a meander with only the doubles that the colours of a chessboard need."""
CORE_SHRINKING = 5000
"""For each try to drop a wish from one of MaxSAT's cores."""
HEAD_START_PER_CELL = 3000
"""For MaxSAT on one colour of a chessboard, before it takes turns with MaxSAT on the other."""
SHARE_FOR_PROOF = 0.75
"""Of a time limit. The rest goes to improving the best solution."""
WINDOWS_PER_PASS = 50
"""While improving it."""

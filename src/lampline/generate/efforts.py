"""How hard the generator and the tuner try. `kernel/generate/efforts.hpp` has the limits within one try.

An effort is a count of work, in units of some ten nanoseconds. Unlike the clock, it is the same everywhere.
A patience is a number of steps that bring no progress.
"""

# What the work outside the kernel's own count costs.

EFFORT_OF_A_TRY = 10_000
EFFORT_OF_A_SEARCH, SEARCH_PER_CELL = 2_000, 30
EFFORT_OF_A_GRADING, GRADING_PER_CELL = 3_000, 10
LOOP_PER_CELL = 300
"""For finding a random meander."""

# Generating.

MOST_EFFORT, EFFORT_PER_CELL = 400_000_000, 3_000_000
"""For one more puzzle: a few seconds. A tiny board has few puzzles, so the search for one ends sooner."""
LUCK = 8
"""Once an order is known to be possible, a failure is only bad luck, and counts for this much less."""
USUAL_SHARE = 0.5
"""The share of that effort that a Light Up takes, since its units of effort are the slower."""
ROOMY_SHARE = 4
"""Likewise for an ordinary order on a board with room, which is sure to be met."""
HARDENING_PATIENCE = 100
"""Most climbs towards an extreme puzzle lead nowhere, and short ones find more for the effort."""
MOST_CELLS_TO_HARDEN = 49
"""A larger meander so often comes out extreme that starting again is quicker than climbing."""
MOST_FOR_A_GLANCE, GLANCE_PER_CELL = 12_000_000, 200_000
"""What a pattern that failed gets at each other grade."""

# Numbering the blocks of a draft.

MOST_FOR_FIXES, FIXES_PER_PAIR_OF_BLOCKS, MOST_NUMBERINGS = 12_000_000, 8_000, 3
EFFORT_AFRESH = 40_000_000
"""For numbering it anew at a grade, where edits lead nowhere."""

# Tuning.

MOST_TUNING, TUNING_PER_CELL = 600_000_000, 3_000_000
"""Until there is a first result: a few seconds."""
MOST_POLISHING, POLISHING_PER_CELL = 150_000_000, 400_000
"""From then on, a share like this for each further choice, or for every two edits of a result."""
MOST_SHARES = 4
MOST_FIXES_TRIED = 50
EDITS_ALLOWED = (2, 2, 3, 2, 4, 2, 6, 3, 9, 14, 10**9)
"""In one climb after another."""
PATIENCE_PER_EDIT, MOST_PATIENCE = 12, 200

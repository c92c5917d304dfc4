"""How hard the generator and the tuner try. `kernel/generate/efforts.hpp` has the kernel's share.

An effort is a count of work, in units of some ten nanoseconds. Unlike the clock, it is the same everywhere.
"""

# What the work outside the kernel's own count costs.
EFFORT_OF_A_SEARCH, SEARCH_PER_CELL = 2_000, 30
EFFORT_OF_A_GRADING, GRADING_PER_CELL = 3_000, 10

# Tuning.
MOST_TUNING, TUNING_PER_CELL = 600_000_000, 3_000_000
"""Until there is a first result: a few seconds."""
MOST_POLISHING, POLISHING_PER_CELL = 150_000_000, 400_000
"""From then on, for more choices and for fewer edits."""
EDITS_ALLOWED = (2, 2, 3, 2, 4, 2, 6, 3, 9, 14, 10**9)
"""In one climb after another."""
PATIENCE_PER_EDIT, MOST_PATIENCE = 12, 200
"""A climb ends after so many steps that bring it no nearer."""
EFFORT_AFRESH = 40_000_000
"""For numbering a drawing anew, where edits lead nowhere."""
MOST_FIXES_TRIED = 50

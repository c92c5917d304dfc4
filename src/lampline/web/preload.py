"""Imports, once, all that workers would otherwise import in the middle of their first answers."""

import signal
from importlib import import_module

from lampline.genres import GENRES
from lampline.verbs import VERBS, verb_named

# Ctrl-C reaches the whole process group, and is the server's to act on.
signal.signal(signal.SIGINT, signal.SIG_IGN)

for module in ("lampline.web.workers", "pysat.solvers"):
    import_module(module)

for name in VERBS:
    verb_named(name)

for genre in GENRES.values():
    puzzle = genre.blank(2, 2)
    for ask in (genre.analyze, genre.count, genre.explain, genre.dumps):
        ask(puzzle)

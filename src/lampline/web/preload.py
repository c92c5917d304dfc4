"""Imports, once, all that workers would otherwise import in the middle of their first answers."""

import signal
from importlib import import_module

from lampline import lightup, meander

# Ctrl-C reaches the whole process group, and is the server's to act on.
signal.signal(signal.SIGINT, signal.SIG_IGN)

for module in ("lampline.web.workers", "pysat.solvers"):
    import_module(module)

for kind in (lightup, meander):
    for name in dir(kind):
        getattr(kind, name)

"""Imports, once, all that workers would otherwise import in the middle of their first answers."""

import signal
from contextlib import suppress
from importlib import import_module

from lampline.service.kinds import KINDS

# Ctrl-C reaches the whole process group, and is the server's to act on.
signal.signal(signal.SIGINT, signal.SIG_IGN)

for module in ("lampline.web.answering", "lampline.web.workers", "pysat.solvers"):
    import_module(module)

for kind in KINDS.values():
    for name in dir(kind):
        with suppress(ImportError):
            getattr(kind, name)

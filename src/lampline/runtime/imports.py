"""Late imports, which keep start-up short and the extras optional."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from lampline.model.errors import MissingExtraError


def imported(dotted_name: str) -> Any:
    """What a table names, such as `lampline.verbs.solve.Solve`. Elsewhere, a late import is a plain one."""
    module, _, name = dotted_name.rpartition(".")
    return vars(import_module(module))[name]


def require(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import a module that comes with an extra, or say how to install it."""
    try:
        return import_module(module)
    except ImportError:
        # This Python's pip sees that Lampline is installed. Another would seek the name on PyPI.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        command = f'{python} -m pip install "lampline[{extra}]"'
        raise MissingExtraError(f"{purpose} needs the {extra} extra: run {command}") from None

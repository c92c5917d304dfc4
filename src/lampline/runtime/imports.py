"""Late imports, which keep start-up short and the extras optional."""

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

from lampline.model.errors import MissingExtraError


def lazy_names(
    package: str, homes: dict[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`. `homes` maps each module to the names that it holds."""
    home_of = {name: module for module, names in homes.items() for name in names.split()}

    def load(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(import_module(home_of[name], package), name)
        setattr(sys.modules[package], name, value)
        return value

    return load, lambda: sorted({*vars(sys.modules[package]), *home_of})


def require(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import a module that comes with an extra, or say how to install it."""
    try:
        return import_module(module)
    except ImportError:
        command = f'pip install ".[{extra}]"'
        raise MissingExtraError(
            f"{purpose} needs the {extra} extra: in Lampline's folder, run {command}"
        ) from None

"""Word of how far long work has come. The library reports; a front end may listen."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Protocol

from lampline.model.puzzle import AnyGrid
from lampline.model.results import Bounds

if TYPE_CHECKING:
    from lampline.model.report import Report


class Listener(Protocol):
    def report(self, task: str, done: float, total: float | None) -> None: ...

    def pulse(self) -> None: ...

    def preview(self, known: "Report[AnyGrid] | Bounds") -> None: ...


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(task: str, done: float, total: float | None = None) -> None:
    """Say that `done` of `total` units of a task, such as "Counting", are finished."""
    if listener := _listener.get():
        listener.report(task, done, total)


def preview(known: "Report[AnyGrid] | Bounds") -> None:
    """Say what an analysis, or the search for an optimum, knows so far."""
    if listener := _listener.get():
        listener.preview(known)


def pulse() -> None:
    """Say that work goes on, though its end is not known."""
    if listener := _listener.get():
        listener.pulse()


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)

"""Reads an input on a thread of its own, so that waiting for the next item holds no answer back."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextvars import copy_context
from itertools import islice
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Intake(Generic[Item]):
    """The items of an input, read only as far ahead as the last `take` asked for."""

    def __init__(self, items: Iterable[Item]) -> None:
        source = iter(items)
        # The first is read here, where Ctrl-C can end it: it may be a picture, which takes long.
        self._arrived = list(islice(source, 1))
        self._wanted, self._has_ended = 1, False
        self._change = threading.Condition()
        self.failure: BaseException | None = None
        """What ended the input early."""
        threading.Thread(target=copy_context().run, args=(self._read, source, sys.stdin), daemon=True).start()

    @property
    def is_spent(self) -> bool:
        return self._has_ended and not self._arrived

    def take(self, most: int, seconds: float) -> list[Item]:
        """So many items, or those that have come after so many seconds."""
        with self._change:
            self._wanted = most
            self._change.notify()
            self._change.wait_for(lambda: self._has_ended or len(self._arrived) >= most, seconds)
            taken, self._arrived = self._arrived[:most], self._arrived[most:]
            self._change.notify()
        return taken

    def close(self) -> None:
        with self._change:
            self._has_ended = True
            self._change.notify()

    def _read(self, source: Iterator[Item], _stdin: object) -> None:
        """Collect the items. Holding `_stdin` keeps Python from closing it at exit, which would abort."""
        try:
            for item in source:
                with self._change:
                    self._arrived.append(item)
                    while len(self._arrived) >= self._wanted and not self._has_ended:
                        self._change.notify()
                        self._change.wait()
                if self._has_ended:
                    return
        except BaseException as error:
            self.failure = error
        finally:
            self.close()

"""How a verb is run and shown, as against what it is asked."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, BinaryIO, Self, TypeVar

from lampline.model.errors import BadInputError
from lampline.model.messages import Spelling
from lampline.model.options import Jobs, Request, option
from lampline.runtime.budget import Budget, Limits

if TYPE_CHECKING:
    from concurrent.futures import Executor

ItemT = TypeVar("ItemT")
OutcomeT = TypeVar("OutcomeT")


def memory_size(text: str) -> int:
    """Bytes, from a size such as `500M`."""
    match = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) ?([KMGT]?)I?B?", text.strip().upper())
    if not match:
        raise BadInputError(f"{text!r} is not a size such as 500M or 8G")
    return int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))


class Job(Request):
    """The options that all verbs share, and what the front end is like. The page can set none of it."""

    json: bool = option(False, "Print one JSON object a line.")
    time_limit: float | None = option(None, "Give up on a puzzle after this long.", metavar="SECONDS")
    memory_limit: int | None = option(
        None, "Such as 500M or 8G. By default, most of what is free.", metavar="SIZE", read=memory_size
    )
    jobs: Jobs | None = option(None, "Work on N cores.")
    scheduler: str | None = option(None, "Work on this Dask cluster.", metavar="ADDRESS")

    spelling: Spelling = str
    colour: bool = False
    columns: int | None = None
    """The width of the terminal, if the output goes to one."""
    inputs: tuple[os.stat_result, ...] = ()
    """The files that the command reads."""

    def __post_init__(self) -> None:
        Budget(**self.limits)  # It refuses a bad limit.

    @cached_property
    def limits(self) -> Limits:
        return {"time_limit": self.time_limit, "memory_limit": self.memory_limit}

    @property
    def is_parallel(self) -> bool:
        return (self.jobs or 1) > 1 or bool(self.scheduler)

    def serial(self) -> Self:
        return replace(self, jobs=None, scheduler=None)

    def executor(self) -> AbstractContextManager["Executor | None"]:
        if not self.is_parallel:
            return nullcontext()
        from lampline.runtime.executors import open_executor

        return open_executor(self.jobs, self.scheduler)

    def map(self, function: Callable[[ItemT], OutcomeT], items: Iterable[ItemT]) -> Iterator[OutcomeT]:
        """Like `map`, on the job's workers."""
        if not self.is_parallel:
            yield from map(function, items)
            return
        from lampline.runtime.executors import ordered_map

        with self.executor() as executor:
            yield from ordered_map(function, items, executor)

    def saving(self, name: str | os.PathLike[str]) -> AbstractContextManager[BinaryIO]:
        """A file that takes the place of this one in one step, unless the command reads that."""
        from pathlib import Path

        from lampline.runtime.files import replacing

        if (path := Path(name)).is_file() and any(
            os.path.samestat(path.stat(), read) for read in self.inputs
        ):
            raise BadInputError(f"{path} is an input of this command, so give the output another name")
        return replacing(path)

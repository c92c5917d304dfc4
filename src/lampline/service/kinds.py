"""A kind of puzzle as the front ends see it. The packages `lightup` and `meander` each are one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Protocol, cast

from lampline import lightup, meander

if TYPE_CHECKING:
    from lampline.formats.table import Formats
    from lampline.model.results import Report, Result, Verdict
    from lampline.model.steps import Explanation, Generated, Grade, Hint
    from lampline.render.drawing import Drawing


class Kind(Protocol):
    Puzzle: Any
    FORMATS: Formats[Any]
    parse: Callable[..., Any]
    dumps: Callable[..., str]
    solve: Callable[..., Result[Any]]
    check: Callable[..., Verdict]
    analyze: Callable[..., Report[Any]]
    count: Callable[..., int]
    solutions: Callable[..., Iterator[Any]]
    sample: Callable[..., Iterator[Any]]
    explain: Callable[..., Explanation]
    hint: Callable[..., Hint]
    grade: Callable[..., Grade]
    generate: Callable[..., Iterator[Generated[Any, Any]]]
    draw: Callable[..., Drawing]


KINDS = cast("dict[str, Kind]", {"lightup": lightup, "meander": meander})

"""Options that several verbs share, each declared once."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import click

from lampline.model.errors import BadInputError
from lampline.model.grid import check_size

Verb = TypeVar("Verb", bound=Callable[..., Any])


class KindOption(click.Option):
    """An option that only one kind has."""

    def __init__(self, *arguments: Any, kind: str, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.kind = kind


def only(kind: str, *names: str, **settings: Any) -> Callable[[Verb], Verb]:
    """Like `click.option`, for one kind alone. The other kind's call has no such argument."""
    return click.option(*names, cls=KindOption, kind=kind, **settings)


def together(*options: Callable[[Any], Any]) -> Callable[[Verb], Verb]:
    def decorate(verb: Verb) -> Verb:
        for option in reversed(options):
            verb = option(verb)
        return verb

    return decorate


class WholeNumber(click.ParamType):  # type: ignore[type-arg]  # It is generic only in newer releases.
    """Unlike click's own range, it stays out of the help and reports a bad value on one line."""

    name = "integer"

    def __init__(self, least: int, most: int = sys.maxsize) -> None:
        self._range = range(least, most + 1)
        self._wanted = f"a whole number from {least}" + (f" to {most}" if most < sys.maxsize else "")

    def convert(self, value: str | int, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(ValueError):
            if int(value) in self._range:
                return int(value)
        raise BadInputError(f"{param.opts[-1] if param else 'option'}: {value!r} is not {self._wanted}")


def board_size(text: str) -> tuple[int, int]:
    """Width and height from `WxH` or `N`."""
    if not (match := re.fullmatch(r"(\d{1,18})(?:[xX\u00d7](\d{1,18}))?", text.strip())):
        raise BadInputError(f"{text!r} is not a size such as 10 or 12x8")
    width, height = int(match[1]), int(match[2] or match[1])
    check_size(width, height)
    return width, height


def memory_size(text: str) -> int:
    match = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) ?([KMGT]?)I?B?", text.strip().upper())
    size = int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " ")) if match else 0
    if size < 1:
        raise BadInputError(f"{text!r} is not a size such as 500M or 8G")
    return size


def seconds(text: str) -> float:
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise BadInputError(f"{text!r} is not a number of seconds above 0")


def checked(read: Callable[[str], object]) -> Callable[[click.Context, click.Parameter, str | None], object]:
    """An option's callback that reports a bad value on one line, as all bad input is."""

    def callback(context: click.Context, option: click.Parameter, text: str | None) -> object:
        try:
            return None if text is None else read(text)
        except BadInputError as error:
            raise BadInputError(f"{option.opts[-1]}: {error}") from None

    return callback


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
marks_option = click.option(
    "--from-marks", is_flag=True, help="Keep only solutions that agree with the marks."
)
seed_option = click.option("--seed", type=int, help="Give the same output again. Random by default.")
limit_options = together(
    click.option(
        "--time-limit",
        metavar="SECONDS",
        callback=checked(seconds),
        help="Give up on a puzzle after this long.",
    ),
    click.option(
        "--memory-limit",
        metavar="SIZE",
        callback=checked(memory_size),
        help="Such as 500M or 8G. By default, most of what is free.",
    ),
)
worker_options = together(
    click.option("--jobs", metavar="N", type=WholeNumber(1, 1024), help="Work on N cores."),
    click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster."),
)

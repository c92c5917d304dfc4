"""The options that verbs share, each declared once, and the types of their values."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import click

from lampline.kinds import KINDS, Limits
from lampline.model.errors import BadInputError
from lampline.model.grid import check_size
from lampline.service.reading import Reading

Verb = TypeVar("Verb", bound=Callable[..., object])


@dataclass
class Call(Reading):
    """The shared options of one command. A verb gets it first, and then its own options."""

    puzzle: str | None = None
    size: tuple[int, int] | None = None
    as_json: bool = False
    time_limit: float | None = None
    memory_limit: int | None = None
    jobs: int | None = None
    scheduler: str | None = None

    @property
    def limits(self) -> Limits:
        return {"time_limit": self.time_limit, "memory_limit": self.memory_limit}

    @property
    def is_parallel(self) -> bool:
        return (self.jobs or 1) > 1 or bool(self.scheduler)


class Option(click.Option):
    """With `only`, the other kinds' commands lack it, and their call has no such argument."""

    def __init__(self, *names: Any, only: str | None = None, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.only = only


class FormatOption(Option):
    """Its values are the current kind's formats."""

    def formats(self, context: click.Context) -> tuple[str, ...]:
        formats = KINDS[context.obj.kind].FORMATS
        return formats.readable if self.name == "format" else formats.writable

    def get_help_record(self, ctx: click.Context) -> tuple[str, str]:
        return f"{self.opts[0]} FORMAT", f"{self.help}: {', '.join(self.formats(ctx))}."

    def type_cast_value(self, ctx: click.Context, value: object) -> str | None:
        if isinstance(value, str) and value.lower() not in self.formats(ctx):
            raise BadInputError(f"{self.opts[0]}: {value!r} is not one of {', '.join(self.formats(ctx))}")
        return value.lower() if isinstance(value, str) else None


class Value(click.ParamType):  # type: ignore[type-arg]  # It is generic only in newer releases.
    """Unlike click's own types, it reports a bad value on one line, as all bad input is."""

    def __init__(self, name: str, read: Callable[[str], object]) -> None:
        self.name, self._read = name, read

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> object:
        try:
            return self._read(str(value))
        except BadInputError as error:
            raise BadInputError(f"{param.opts[-1] if param else 'option'}: {error}") from None

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name


def whole_number(least: int, most: int = sys.maxsize) -> Value:
    def read(text: str) -> int:
        with suppress(ValueError):
            if least <= int(text) <= most:
                return int(text)
        raise BadInputError(
            f"{text!r} is not a whole number from {least}" + f" to {most}" * (most < sys.maxsize)
        )

    return Value("N", read)


def board_size(text: str) -> tuple[int, int]:
    """Width and height from `WxH` or `N`."""
    if not (match := re.fullmatch(r"(\d{1,18})(?:[xX\u00d7](\d{1,18}))?", text.strip())):
        raise BadInputError(f"{text!r} is not a size such as 10 or 12x8")
    width, height = int(match[1]), int(match[2] or match[1])
    check_size(width, height)
    return width, height


def _memory_size(text: str) -> int:
    match = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) ?([KMGT]?)I?B?", text.strip().upper())
    size = int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " ")) if match else 0
    if size < 1:
        raise BadInputError(f"{text!r} is not a size such as 500M or 8G")
    return size


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise BadInputError(f"{text!r} is not a number of seconds above 0")


BOARD_SIZE, MEMORY_SIZE, SECONDS = (
    Value("WxH", board_size),
    Value("SIZE", _memory_size),
    Value("SECONDS", _seconds),
)


def option(*names: str, cls: type[Option] = Option, **settings: Any) -> Callable[[Verb], Verb]:
    return click.option(*names, cls=cls, **settings)


def _keep(context: click.Context, parameter: click.Parameter, value: object) -> None:
    setattr(context.obj, str(parameter.name), value)


def shared(*names: str, **settings: Any) -> Callable[[Verb], Verb]:
    """An option whose value goes into the `Call`."""
    return option(*names, expose_value=False, callback=_keep, **settings)


def together(*options: Callable[[Any], Any]) -> Callable[[Verb], Verb]:
    def decorate(verb: Verb) -> Verb:
        for add in reversed(options):
            verb = add(verb)
        return verb

    return decorate


doubles_option = shared(
    "--no-doubles",
    "doubles",
    only="meander",
    flag_value=False,
    default=True,
    show_default=False,
    help="Allow no tile 7 or 8.",
)
puzzle_options = together(
    click.argument("puzzle", required=False, expose_value=False, callback=_keep),
    shared("--size", type=BOARD_SIZE, help="A blank board in place of PUZZLE."),
    shared("--from", "format", cls=FormatOption, help="Read this format, in place of detecting one"),
    shared("--width", type=whole_number(1), help="Columns, for a form that has no size."),
    shared(
        "--legend", metavar="TEXT", help="What a grid's symbols mean, as in 'white=W block=B' or 'hole=1'."
    ),
    doubles_option,
)
marks_option = option("--from-marks", is_flag=True, help="Keep only solutions that agree with the marks.")
seed_option = option("--seed", type=int, help="Give the same output again. Random by default.")
json_option = shared("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
limit_options = together(
    shared("--time-limit", type=SECONDS, help="Give up on a puzzle after this long."),
    shared("--memory-limit", type=MEMORY_SIZE, help="Such as 500M or 8G. By default, most of what is free."),
)
worker_options = together(
    shared("--jobs", type=whole_number(1, 1024), help="Work on N cores."),
    shared("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster."),
    click.pass_obj,
)
"""It comes last, since it also passes the `Call`."""

usual_options = together(json_option, limit_options, worker_options)

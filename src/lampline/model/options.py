"""Options, each declared once as a field of a `Request`, and the one check of their values.

    limit: Positive | None = option(None, "Stop after N solutions of a puzzle.")

The command's flag and its help come from the field, and so does what the page may send.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import MISSING, Field, dataclass, field
from math import inf
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)

from lampline.model.errors import BadInputError
from lampline.model.grid import plain
from lampline.model.messages import named

ValueT = TypeVar("ValueT")

Readers = Mapping[object, Callable[[Any], object]]
"""How a front end makes a value of each type from what it was given."""

Help = str | Callable[[Any], str] | dict[str, str] | None
"""A sentence, or what makes one from the genre. A table makes a flag of each of its values. Without any, the
option cannot be typed at a command line."""


class Range(NamedTuple):
    least: float
    most: float = inf


Natural = Annotated[int, Range(0)]
Positive = Annotated[int, Range(1)]
Jobs = Annotated[int, Range(1, 1024)]

LIGHT_UPS, MEANDERS = ("lightup",), ("meander", "simpleloop")

_NOUNS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class Option(NamedTuple):
    """What a field says of itself, besides its type and its default."""

    help: Help
    flags: tuple[str, ...] = ()
    """If not its name. A word in capitals, such as `ANSWER`, makes it an argument."""
    metavar: str | None = None
    genres: tuple[str, ...] | None = None
    """The only ones that have it."""
    read: Callable[[str], object] | None = None
    """Makes its value from the command line's text, where the type does not say how."""
    is_output: bool = False
    """Whether it names a file that may be replaced."""


@dataclass_transform(kw_only_default=True)
class Request:
    """Each subclass is a dataclass of keywords. It has no `==` or `repr`, which would slow start-up."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(cls, kw_only=True, eq=False, repr=False)

    def is_given(self, name: str) -> bool:
        """Whether an option differs from its default."""
        return bool(getattr(self, name) != self.__dataclass_fields__[name].default)


def option(
    default: ValueT,
    help: Help = None,
    *flags: str,
    metavar: str | None = None,
    genres: tuple[str, ...] | None = None,
    read: Callable[[str], object] | None = None,
    is_output: bool = False,
) -> ValueT:
    return field(default=default, metadata={Option: Option(help, flags, metavar, genres, read, is_output)})


def options_of(request: Request | type[Request], genre: str | None = None) -> list[tuple[Field[Any], Option]]:
    """The options that a dataclass has for one genre."""
    declared = [
        (field, field.metadata[Option]) for field in request.__dataclass_fields__.values() if field.metadata
    ]
    return [(field, about) for field, about in declared if about.genres is None or genre in about.genres]


def checked_values(
    request: Request | type[Request], genre: str | None, given: Mapping[str, object], readers: Readers
) -> dict[str, Any]:
    """What a front end was given, as the values of a dataclass's options."""
    types = {field.name: field.type for field, _ in options_of(request, genre)}
    if unknown := given.keys() - types.keys():
        raise BadInputError(f"there is no option {min(unknown)!r:.40} here")
    return {name: checked(name, value, types[name], readers) for name, value in given.items()}


def checked(name: str, value: object, wanted: Any, readers: Readers | None = None) -> Any:
    """The value as its type has it, or an error that says what the option takes."""
    try:
        typed = _typed(value, wanted, readers or {})
    except BadInputError as error:
        raise type(error)(named(name) + ": " + str(error)) from None
    if typed is MISSING:
        raise BadInputError(named(name) + f" takes {_described(wanted)}, not {value!r:.40}")
    return typed


def _typed(value: Any, wanted: Any, readers: Readers) -> Any:
    """The value as that type has it, or `MISSING` if it is of another."""
    origin, parts = get_origin(wanted), get_args(wanted)
    if origin in (Union, UnionType):
        if value is None:
            return None if NoneType in parts else MISSING
        return next(
            (typed for part in parts if (typed := _typed(value, part, readers)) is not MISSING), MISSING
        )
    if origin is Annotated:
        number = _typed(value, parts[0], readers)
        return number if number is not MISSING and parts[1].least <= number <= parts[1].most else MISSING
    if origin is Literal:
        return value if isinstance(value, str) and value in parts else MISSING
    if origin is tuple:
        return _items(value, parts, readers) if isinstance(value, list | tuple) else MISSING
    return _single(value, wanted, readers)


def _items(values: Any, types: tuple[Any, ...], readers: Readers) -> Any:
    types = types[:1] * len(values) if types[-1] is ... else types
    items = tuple(_typed(value, wanted, readers) for value, wanted in zip(values, types, strict=False))
    return items if len(values) == len(types) and MISSING not in items else MISSING


def _single(value: Any, wanted: Any, readers: Readers) -> Any:
    if wanted in readers:
        try:
            return readers[wanted](value)
        except BadInputError:
            raise
        except (ValueError, TypeError):
            return MISSING
    if wanted in (int, float):
        value = plain(value)
        return value if type(value) in (int, wanted) else MISSING
    with suppress(TypeError):  # A protocol cannot be tested for.
        return value if isinstance(value, wanted) else MISSING
    return MISSING


def _described(wanted: Any) -> str:
    origin, parts = get_origin(wanted), get_args(wanted)
    if origin in (Union, UnionType):
        return " or ".join(dict.fromkeys(_described(part) for part in parts if part is not NoneType))
    if origin is Annotated:
        least, most = parts[1]
        return f"{_described(parts[0])} from {least:g}" + (f" to {most:g}" if most < inf else "")
    if origin is Literal:
        return f"one of {', '.join(parts)}"
    return "a list" if origin is tuple else _NOUNS.get(wanted, "another kind of value")

"""Requests that come as JSON, checked against the types of their fields."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from types import UnionType
from typing import Literal, TypeVar, Union, get_args, get_origin, get_type_hints, is_typeddict

from lampline.model.errors import BadInputError
from lampline.model.puzzle import Record

RequestT = TypeVar("RequestT")


def json_object(text: str | bytes) -> Record:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    raise BadInputError("it is not a JSON object")


def request_from(values: Record, form: Callable[..., RequestT]) -> RequestT:
    """`form` is a dataclass or a `TypedDict`. JSON cannot give a field of another type, such as a path."""
    types = get_type_hints(form)
    for field in fields(form) if is_dataclass(form) else ():
        if field.default is MISSING and field.name not in values:
            raise BadInputError(f"the request lacks its {field.name}")
    options = {}
    for name, value in values.items():
        if (option := _typed(value, types[name]) if name in types else MISSING) is MISSING:
            raise BadInputError(f"the request cannot take {value!r:.40} as its {name:.40}")
        options[name] = option
    return form(**options)


def _typed(value: object, wanted: type) -> object:
    """The value as the type has it, or `MISSING`."""
    origin, parts = get_origin(wanted), get_args(wanted)
    if origin in (Union, UnionType):
        return next((typed for part in parts if (typed := _typed(value, part)) is not MISSING), MISSING)
    if origin is Literal:
        return value if value in parts else MISSING
    if origin is tuple and isinstance(value, list):
        parts = parts[:1] * len(value) if parts[-1] is ... else parts
        items = tuple(map(_typed, value, parts))
        return items if len(value) == len(parts) and MISSING not in items else MISSING
    if isinstance(value, dict) and (is_typeddict(wanted) or is_dataclass(wanted)):
        return request_from(value, wanted)
    return value if type(value) is wanted or (wanted is float and type(value) is int) else MISSING

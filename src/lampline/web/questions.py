"""What the page may ask. Each question is a call or two of the Python API, and runs in a worker."""

from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from lampline.model.errors import BadInputError, LimitError
from lampline.service.kinds import KINDS, Kind
from lampline.web import downloads, importing

UNIFORM_SECONDS = 3.0
"""How long a random solution may take before equal chances are given up for speed."""


@dataclass(frozen=True)
class Asked:
    fields: dict[str, Any]
    limits: dict[str, Any]

    @property
    def kind(self) -> Kind:
        return KINDS[self.fields.get("puzzle", self.fields)["kind"]]

    @property
    def puzzle(self) -> Any:
        record = self.fields["puzzle"]
        importing.check_size(len(record["grid"][0]), len(record["grid"]))
        return self.kind.Puzzle(**{name: value for name, value in record.items() if name != "kind"})

    def given(self, *names: str) -> dict[str, Any]:
        return {name: self.fields[name] for name in names if name in self.fields}

    def options(self, *names: str) -> dict[str, Any]:
        """Those of the named options that were given, and the limits."""
        return self.given(*names) | self.limits


def read(asked: Asked) -> object:
    options = asked.given("kind", "width", "prefer")
    return importing.offer(importing.entries_in(b64decode(asked.fields["data"]), **options))


def write(asked: Asked) -> object:
    """The puzzle in every format, or why a format cannot hold it."""
    puzzle = asked.puzzle

    def written(format: str) -> dict[str, str]:
        try:
            return {"text": asked.kind.dumps(puzzle, format=format)}
        except BadInputError as error:
            return {"error": str(error)}

    return {format: written(format) for format in asked.kind.FORMATS.writable}


def count(asked: Asked) -> object:
    # Unlike an int, a Decimal turns into text at any length.
    return {"count": str(Decimal(asked.kind.count(asked.puzzle, **asked.limits)))}


def sample(asked: Asked) -> object:
    hurried = asked.limits | {"time_limit": min(UNIFORM_SECONDS, asked.limits["time_limit"] / 2)}
    try:
        return {"solution": next(asked.kind.sample(asked.puzzle, **hurried)), "uniform": True}
    except LimitError:
        return {
            "solution": next(asked.kind.sample(asked.puzzle, fast=True, **asked.limits)),
            "uniform": False,
        }


def _generated(asked: Asked) -> list[Any]:
    width, height = (
        asked.fields["size"] if isinstance(asked.fields["size"], list) else [asked.fields["size"]] * 2
    )
    importing.check_size(width, height)
    options = asked.options("grade", "count", "blocks", "symmetry", "doubles")
    return list(asked.kind.generate(size=(width, height), **options))


def generate(asked: Asked) -> object:
    made = _generated(asked)[0]
    return {"puzzle": made.puzzle.record(), "grade": made.grade}


QUESTIONS: dict[str, Callable[[Asked], object]] = {
    "read": read,
    "write": write,
    "solve": lambda asked: asked.kind.solve(asked.puzzle, **asked.options("goal", "uniqueness")),
    "check": lambda asked: asked.kind.check(asked.puzzle),
    "analyze": lambda asked: asked.kind.analyze(asked.puzzle, **asked.limits),
    "grade": lambda asked: asked.kind.grade(asked.puzzle, **asked.limits),
    "explain": lambda asked: asked.kind.explain(asked.puzzle, **asked.limits),
    "hint": lambda asked: asked.kind.hint(asked.puzzle, **asked.options("links")),
    "mistakes": lambda asked: asked.kind.hint(asked.puzzle, mistakes_only=True, **asked.options("links")),
    "count": count,
    "sample": sample,
    "generate": generate,
    "draw": lambda asked: downloads.picture(
        asked.puzzle, asked.limits, **asked.given("ending", "solve", "plot")
    ),
    "book": lambda asked: downloads.book(_generated(asked)),
}

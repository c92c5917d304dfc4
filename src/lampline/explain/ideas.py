"""Each technique in a sentence, with a small example. They are kept in each puzzle's `ideas.toml`."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple, NotRequired, Self, TypedDict

from lampline.model.puzzle import AnyPuzzle, Record
from lampline.model.steps import Link, Step, step_record

TAKEN_AS_READ = ("lit-lane", "given-tile")


class Card(TypedDict):
    text: str
    example: str
    doubles: NotRequired[bool]


class Idea(NamedTuple):
    """`step` is the next one in `puzzle`, with its marks and these links."""

    text: str
    puzzle: AnyPuzzle
    links: list[Link]
    step: Step

    @classmethod
    def among(
        cls, steps: Iterable[Step], technique: str, text: str, puzzle: AnyPuzzle, links: list[Link]
    ) -> Self:
        step = next(
            step for step in steps if step.technique == technique or step.technique not in TAKEN_AS_READ
        )
        return cls(text, puzzle, links, step)

    def record(self) -> Record:
        return self._asdict() | {"puzzle": self.puzzle.record(), "step": step_record(self.step)}


@cache
def catalogue(kind: str) -> dict[str, Card]:
    """The techniques of a kind of puzzle, easiest first."""
    return tomllib.loads((files(f"lampline.{kind}") / "ideas.toml").read_text(encoding="utf-8"))

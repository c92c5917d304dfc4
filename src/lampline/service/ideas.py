"""Each technique in a sentence, with a small example. They are kept in each puzzle's `ideas.toml`."""

import tomllib
from importlib.resources import files
from typing import NamedTuple, NotRequired, TypedDict

from lampline import lightup, meander
from lampline.meander.explaining import explain_from_links
from lampline.meander.tiles import HOLE, UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.puzzle import AnyPuzzle, Record
from lampline.model.steps import Link, Step
from lampline.runtime.budget import Budget
from lampline.service.explaining import step_record

PACKAGES = {"lightup": lightup, "meander": meander}
TAKEN_AS_READ = ("lit-lane", "given-tile")


class Entry(TypedDict):
    text: str
    example: str
    doubles: NotRequired[bool]


class Idea(NamedTuple):
    """`step` is the next one in `puzzle`, with its marks and these links."""

    text: str
    puzzle: AnyPuzzle
    links: list[Link]
    step: Step


def catalogue(kind: str) -> dict[str, Entry]:
    """Easiest first."""
    return tomllib.loads((files(PACKAGES[kind]) / "ideas.toml").read_text(encoding="utf-8"))


def idea(kind: str, technique: str) -> Idea:
    if kind not in PACKAGES or not (entry := catalogue(kind).get(technique)):
        raise BadInputError(f"{kind!r:.20} has no technique {technique!r:.30}")
    puzzle: AnyPuzzle
    links: list[Link]
    if kind == "lightup":
        puzzle, links = lightup.Puzzle(entry["example"].split()), []
        steps = lightup.explain(puzzle, from_marks=True).steps
    else:
        puzzle, links = _meander_position(entry["example"], entry.get("doubles", True))
        steps = explain_from_links(puzzle, links, Budget()).steps
    step = next(step for step in steps if step.technique == technique or step.technique not in TAKEN_AS_READ)
    return Idea(entry["text"], puzzle, links, step)


def idea_record(kind: str, technique: str) -> Record:
    text, puzzle, links, step = idea(kind, technique)
    return {"text": text, "puzzle": puzzle.record(), "links": links, "step": step_record(step)}


def _meander_position(picture: str, doubles: bool) -> tuple[meander.Puzzle, list[Link]]:
    """Cells stand four columns and two rows apart."""
    lines, symbols = picture.split("\n"), {"o": UNKNOWN, "#": HOLE}
    grid = [[symbols[s] if s in symbols else int(s) for s in line[::4]] for line in lines[::2]]
    across = [((r, c), (r, c + 1), s) for r, line in enumerate(lines[::2]) for c, s in enumerate(line[2::4])]
    down = [((r, c), (r + 1, c), s) for r, line in enumerate(lines[1::2]) for c, s in enumerate(line[::4])]
    return meander.Puzzle(grid, doubles=doubles), [(a, b, s != "x") for a, b, s in across + down if s != " "]

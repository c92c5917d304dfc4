"""The frame of Janko text: a line `ROWS COLS` above the grid, or the site's sections."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lampline.formats import grids
from lampline.formats.codec import OPENS_JANKO
from lampline.formats.legend import Fields
from lampline.formats.lines import Lines, quoted
from lampline.model.errors import BadInputError

_HEADER = re.compile(r"\s*+([0-9]++)[ \t]++([0-9]++)\s*+")
_JANKO_ALONE = re.compile(r"[\s0-4]*+[-xo][-xo\s0-4]*+")
_SECTION = re.compile(r"\s*+(?:\[(\w++)\]|(begin|problem|solution|moves|end))\s*+", re.IGNORECASE)


class Sections(NamedTuple):
    problem: Fields
    solution: Fields | None = None
    title: str | None = None


def take(first: str, lines: Lines) -> list[str] | None:
    if not re.match(OPENS_JANKO, first.strip()):
        return None
    return lines.gather(
        first, before=lambda line: _section(line) == "begin", through=lambda line: _section(line) == "end"
    )


def _section(line: str) -> str | None:
    heading = _SECTION.fullmatch(line)
    return heading and (heading[1] or heading[2]).lower()


def has_header(text: Sequence[str]) -> bool:
    """Whether two numbers on the first line are a size, and not a row of a grid two cells wide."""
    if len(text) < 2 or not (header := _HEADER.fullmatch(text[0])):
        return False
    if len(text[1].split(maxsplit=2)) != 2:
        return True
    return header.groups() == (str(len(text) - 1), "2") and bool(_JANKO_ALONE.fullmatch(" ".join(text[1:])))


def read(text: Sequence[str], types: str, title: str) -> Sections:
    """`types` is a pattern for the site's names of the puzzle."""
    if _section(text[0]) == "begin":
        return _read_sections(text, types, title)
    header = _HEADER.fullmatch(text[0])
    if header and (has_header(text) or header.groups() == (str(len(text) - 1), "2")):
        return Sections(_rows(text[1:], grids.declared_size(header[2], header[1])))
    return Sections(_rows(text, None))


def _read_sections(text: Sequence[str], types: str, title: str) -> Sections:
    sections: dict[str, list[str]] = {}
    current: list[str] = []
    for line in text:
        if name := _section(line):
            current = sections.setdefault(name, [])
        elif line.strip():
            current.append(line)
    keys = {key.lower(): " ".join(words) for key, *words in map(str.split, sections["begin"])}
    if "puzzle" in keys and not re.fullmatch(types, keys["puzzle"], re.IGNORECASE):
        raise BadInputError(f"the text is for the puzzle type {quoted(keys['puzzle'])}, not {title}")
    if not sections.get("problem"):
        raise BadInputError("the text has no problem section")
    width, height = keys.get("cols", keys.get("size")), keys.get("rows", keys.get("size"))
    size = grids.declared_size(width, height) if width and height else None
    if not size and "end" not in sections:
        raise BadInputError("the text has neither a size nor an end, so it may be cut off")
    problem = _rows(sections["problem"], size)
    solution = sections.get("solution")
    return Sections(
        problem, solution and _rows(solution, (len(problem[0]), len(problem))), keys.get("title") or None
    )


def _rows(text: Sequence[str], size: tuple[int, int] | None) -> Fields:
    rows = grids.unpacked(grids.words(text), ("-",))
    if size:
        grids.check_declared(rows, *size)
    return rows


def write(width: int, height: int, rows: Iterable[Iterable[str]]) -> str:
    return "\n".join([f"{height} {width}", *map(" ".join, rows)])

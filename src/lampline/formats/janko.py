"""The frame of Janko text: a line `ROWS COLS` above the grid, or the site's sections."""

import re
from collections.abc import Iterable, Sequence

from lampline.formats import grids
from lampline.formats.codec import OPENS_JANKO
from lampline.formats.legend import Fields
from lampline.formats.lines import Lines, quoted
from lampline.model.errors import BadInputError

_HEADER = re.compile(r"\s*+([0-9]++)[ \t]++([0-9]++)\s*+")
_JANKO_ALONE = re.compile(r"[\s0-4]*+[-xo][-xo\s0-4]*+")
_SECTION = re.compile(r"\s*+(?:\[(\w++)\]|(begin|problem|solution|moves|end))\s*+", re.IGNORECASE)

Sections = tuple[Fields, Fields | None, str | None]
"""The problem, the solution and the title."""


def take(first: str, lines: Lines) -> list[str] | None:
    if not re.match(OPENS_JANKO, first.strip()):
        return None
    return lines.gather(first, lambda line: _section(line) == "begin", through=r"(?i)^\s*+\[?end]?\s*+$")


def _section(line: str) -> str | None:
    heading = _SECTION.fullmatch(line)
    return heading and (heading[1] or heading[2]).lower()


def has_header(text: Sequence[str]) -> bool:
    """Whether two numbers on the first line are Janko's rows and columns, and no other size or row."""
    if len(text) < 2 or not (header := _HEADER.fullmatch(text[0])) or re.search("[,;|]|\t\t", text[1]):
        return False
    counts_rows, is_janko = header[1] == str(len(text) - 1), bool(_JANKO_ALONE.fullmatch(" ".join(text[1:])))
    if (fields := len(text[1].split(maxsplit=2))) == 2:
        return counts_rows and header[2] == "2" and is_janko
    return counts_rows or (fields > 2 and is_janko)


def read(text: Sequence[str], types: str, title: str) -> Sections:
    """`types` is a pattern for the site's names of the puzzle."""
    if _section(text[0]) == "begin":
        return _read_sections(text, types, title)
    if len(text) > 1 and (header := _HEADER.fullmatch(text[0])):
        return _rows(text[1:], grids.declared_size(header[2], header[1])), None, None
    return _rows(text, None), None, None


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
    problem, answer = _rows(sections["problem"], size), sections.get("solution")
    return problem, answer and _rows(answer, (len(problem[0]), len(problem))), keys.get("title") or None


def _rows(text: Sequence[str], size: tuple[int, int] | None) -> Fields:
    rows = grids.unpacked(grids.words(text), ("-",))
    if size:
        grids.check_declared(rows, *size)
    return rows


def write(width: int, height: int, rows: Iterable[Iterable[str]]) -> str:
    return "\n".join([f"{height} {width}", *map(" ".join, rows)])

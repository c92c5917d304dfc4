"""The frame of a pzprv3 file: the type, the height, the width, and then rows that differ by puzzle."""

import re
from collections.abc import Collection, Iterable
from itertools import takewhile
from urllib.parse import unquote

from lampline.formats import grids, links
from lampline.formats.lines import Lines, quoted
from lampline.formats.pieces import is_blank
from lampline.model.errors import BadInputError
from lampline.model.grid import MAX_CELLS
from lampline.model.puzzle import AnyPuzzle

_TRAILER = re.compile(r"\s*+(?:info:|history:|__HISTORY__|TrialData)")


def take(first: str, lines: Lines) -> list[str]:
    if "/" in unquote(first):
        return [first]
    text = lines.gather(first, before=_ends_section)
    if first.lstrip().startswith("v:"):
        return text + lines.gather(next(lines, ""), before=_ends_section)
    for line in lines:
        if _TRAILER.match(line):
            lines.gather(line, before=_ends_section)
        elif not is_blank(line):
            lines.put_back(line)
            break
    return text


def _ends_section(line: str) -> bool:
    return is_blank(line) or line.lstrip().startswith("pzprv3")


def read(text: list[str], types: Collection[str], title: str) -> tuple[int, int, list[str]]:
    """The width, the height and the rows, without history, trials or metadata."""
    lines = [line.strip() for line in (_unfolded(text[0]) if len(text) == 1 else text)]
    if lines[0].startswith("v:"):
        raise BadInputError("the file is marked as using variant rules, which it does not state")
    if len(lines) < 4 or not re.fullmatch(r"pzprv3(?:\.\d+)?", lines[0]):
        raise BadInputError(
            "a pzprv3 file starts with four lines: pzprv3, the type, the height and the width"
        )
    if lines[1] not in types:
        raise BadInputError(f"the file is for the puzzle type {quoted(lines[1])}, not {title}")
    width, height = grids.declared_size(lines[3], lines[2])
    rows = list(takewhile(lambda line: line and not _TRAILER.match(line) and line[:4] != "http", lines[4:]))
    return width, height, rows


def _unfolded(line: str) -> list[str]:
    """The lines of a file that came on one line, or inside a link."""
    if "%20" not in line and "%2F" not in line:
        return line[max(line.find("pzprv3"), 0) :].split("/", 2 * MAX_CELLS)
    link = links.find(line, "pzprv3")
    if re.search("[?&]variant=", link):
        return ["v:"]
    path = link[link.find("pzprv3") :].partition("&")[0]
    path = re.sub(r"(?<=%20/)\.$", "", path)  # This dot ends a sentence.
    return [unquote(part) for part in (path if "/" in path else unquote(path)).split("/")]


def write(puzzle: AnyPuzzle, type: str, rows: Iterable[Iterable[str]]) -> str:
    lines = ["".join([f"{cell} " for cell in row]) for row in rows]
    return "\n".join(["pzprv3", type, str(puzzle.height), str(puzzle.width), *lines])

"""What a setter's report has found, in sentences. They are shown while it is under way too."""

from collections.abc import Iterator

from lampline.model.grid import Cell, cell_name, cell_names
from lampline.model.puzzle import AnyGrid
from lampline.model.results import Report

MOST_CELLS_SHOWN, MOST_DOUBTFUL_NAMED = 24, 8
NUMBERS = {"none": "no solution", "unique": "exactly one solution", "multiple": "more than one solution"}


def verdict(report: Report[AnyGrid]) -> str:
    return (
        f"The puzzle has {NUMBERS[report.status]}."
        if report.status in NUMBERS
        else "It is not known how many solutions there are."
    )


def sentences(report: Report[AnyGrid]) -> Iterator[str]:
    if report.clash is not None:
        clues = f"These clues cannot all hold, and none is spare: {_listed(report.clash)}."
        alone = f"The clue on {cell_names(report.clash)} cannot hold, even by itself."
        yield from [alone if len(report.clash) == 1 else clues] if report.clash else []
    if report.redundant is not None:
        spare = f"Any one of these clues can go: {_listed(report.redundant)}."
        yield spare if report.redundant else "It needs every one of its clues."
    if report.doubtful:
        yield f"Its solutions differ on {_some(report.doubtful)}."
    if partial := report.partial:
        if partial.clash:
            yield f"These clues cannot all hold, though some may be spare: {_listed(partial.clash)}."
        if partial.redundant:
            yield f"Any one of these clues can go, and perhaps others: {_listed(partial.redundant)}."
        if partial.doubtful:
            yield f"Its solutions differ at least on {_some(partial.doubtful)}."


def _some(cells: tuple[Cell, ...]) -> str:
    if len(cells) <= MOST_DOUBTFUL_NAMED:
        return _listed(cells)
    rows, columns = zip(*cells, strict=True)
    first, last = cell_name((min(rows), min(columns))), cell_name((max(rows), max(columns)))
    return f"{len(cells):,} cells, in the rectangle from {first} to {last}"


def _listed(cells: tuple[Cell, ...]) -> str:
    return cell_names(cells, MOST_CELLS_SHOWN)

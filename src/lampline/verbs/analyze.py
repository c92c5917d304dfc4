"""The verb `analyze`."""

from collections.abc import Iterator
from dataclasses import fields, replace

from lampline.formats.entries import Entry
from lampline.model.grid import Cell, Edit, cell_name, cell_names
from lampline.model.messages import worded
from lampline.model.puzzle import AnyGrid, AnyPuzzle, Record
from lampline.model.report import Report
from lampline.verbs.answers import Answer, outcome_by
from lampline.verbs.job import Job
from lampline.verbs.verb import FROM_MARKS, Question

FIELDS_BY_STATUS = {
    "none": ("clash",),
    "unique": ("forced", "redundant"),
    "multiple": ("forced", "doubtful", "solutions", "fixes"),
    "unknown": ("forced", "doubtful", "solutions", "fixes", "redundant", "clash"),
}
NUMBERS = {"none": "no solution", "unique": "exactly one solution", "multiple": "more than one solution"}
NO_CORRECTION = (
    "No change of one clue leaves one solution. There may be several mistakes, or a stray clue.\n"
    "Take away a clue that you doubt, and analyze again."
)

MOST_FIXES_SHOWN, MOST_CORRECTIONS_SHOWN, MOST_EDITS_SHOWN = 8, 50, 200
MOST_CELLS_SHOWN, MOST_DOUBTFUL_NAMED = 24, 8
MOST_CELLS_DRAWN_AT_A_LIMIT = 10_000


class Analyze(Question[Report[AnyGrid]]):
    """Say where a puzzle is loose, and how to mend it.

    For a puzzle with one solution, name the clues that it can spare; for one with none, the clues that clash.
    """

    FIELDS = ("status", *FIELDS_BY_STATUS["unknown"])

    from_marks: bool = FROM_MARKS

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[Report[AnyGrid]]]:
        report = self.genre.analyze(entry.puzzle, from_marks=self.from_marks, **job.limits)
        found = {name: getattr(report, name) for name in ("status", *FIELDS_BY_STATUS[report.status])}
        if report.fixes:
            found["fixes"] = report.fixes
        if report.cause:
            found["cause"] = report.cause
        if report.limit:
            found |= {"status": "unknown", "limit": report.limit, "partial": _partial_fields(report)}
        note = report.limit and f"{report.limit}, so the report is not complete"
        yield Answer(report, found, outcome_by(report.status, report.limit), note)

    def as_text(self, entry: Entry, result: Report[AnyGrid], job: Job) -> str:
        shown, known = entry.puzzle if self.from_marks else entry.puzzle.bare(), _all_known(result)
        if result.limit and shown.width * shown.height > MOST_CELLS_DRAWN_AT_A_LIMIT:
            top = verdict(result)
        else:
            top = self.genre.draw(shown, report=known).text(job.colour)
        advice = (worded(line, job.spelling) for line in self.genre.advice(shown, known))
        return "\n".join([top, *findings(result), *self._fixes(shown, known), *advice])

    def _fixes(self, puzzle: AnyPuzzle, report: Report[AnyGrid]) -> Iterator[str]:
        if not (fixes := report.fixes):
            if fixes is None and report.clash and not report.limit:
                yield NO_CORRECTION
            return
        most = MOST_CORRECTIONS_SHOWN if report.clash else MOST_FIXES_SHOWN
        if len(fixes) == 1:
            yield from ("This leaves exactly one:", f"  {self._fix(puzzle, fixes[0])}")
        else:
            yield "Each of these fixes leaves exactly one" + (
                ":" if report.clash else ". The first is drawn."
            )
            yield from (f"  {n}. {self._fix(puzzle, fix)}" for n, fix in enumerate(fixes[:most], 1))
        if (more := len(fixes) - most) > 0:
            yield f"  and {more:,} more, which --json lists"

    def _fix(self, puzzle: AnyPuzzle, fix: tuple[Edit, ...]) -> str:
        if len(fix) > MOST_EDITS_SHOWN:
            return f"make {len(fix):,} edits, which --json lists"
        return self.genre.fix_in_words(puzzle, fix)


def _partial_fields(report: Report[AnyGrid]) -> Record:
    known = {name: getattr(report.partial, name, None) for name in FIELDS_BY_STATUS["unknown"]}
    return {"status": report.status} | {name: value for name, value in known.items() if value is not None}


def _all_known(report: Report[AnyGrid]) -> Report[AnyGrid]:
    """The report with what a limit left of the field that was under way."""
    known = {field.name: getattr(report.partial, field.name, None) for field in fields(report)}
    return replace(report, **{name: value for name, value in known.items() if value})


def verdict(report: Report[AnyGrid]) -> str:
    if report.status in NUMBERS:
        return f"The puzzle has {NUMBERS[report.status]}."
    return "It is not known how many solutions there are."


def findings(report: Report[AnyGrid]) -> Iterator[str]:
    """What a report has found, in sentences. A terminal shows them while it is under way too."""
    if report.clash is not None:
        clues = f"These clues cannot all hold, and none is spare: {_listed(report.clash)}."
        alone = f"The clue on {cell_names(report.clash)} cannot hold, even by itself."
        yield from [alone if len(report.clash) == 1 else clues] if report.clash else []
    if report.cause:
        yield f"{report.cause[0].upper()}{report.cause[1:]}."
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

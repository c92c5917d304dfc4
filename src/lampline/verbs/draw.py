"""The verb `draw`."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypedDict

from lampline.formats.entries import Entries, Entry
from lampline.meander.art.line_art import LineArt, Outline
from lampline.model.errors import BadInputError, InputWarning, LimitError, NoSolutionError
from lampline.model.grid import Cell, listed, plural
from lampline.model.messages import joined, named
from lampline.model.options import Positive, option
from lampline.model.puzzle import AnyGrid
from lampline.model.report import Report
from lampline.model.steps import Link, Step
from lampline.render.drawing import CellSide, Drawing, WholeWidth, rendered, styled, warning_of
from lampline.render.formats import PICTURE_FORMATS
from lampline.runtime.budget import Budget
from lampline.runtime.child import within
from lampline.verbs.analyze import Analyze
from lampline.verbs.answers import Answer, Reply
from lampline.verbs.explain import LINKS, TURNS
from lampline.verbs.file_names import ID, NUMBER, file_name, numbered, with_receipt
from lampline.verbs.job import Job
from lampline.verbs.solve import Solve
from lampline.verbs.verb import Question

ENDINGS = listed([f".{ending}" for ending in PICTURE_FORMATS], "or")

TERMINAL_PHOTO = (38, 38)

SUBJECTS = {
    "bare": "bare", "solve": "solve", "report": "report", "step": "step", "hint": "hint",
    "seed": "solve", "photo": "solve", "plot": "solve", "text": "solve", "each_piece": "solve",
}  # fmt: skip
"""What each option asks to see."""

NEEDS = {
    **dict.fromkeys(("paper", "margin", "pen"), ("plot", "photo")),
    "invert": ("image", "photo"),
    "font": ("text",),
    "every_cell": ("photo",),
}
"""Options that mean nothing without one of some others."""


class Shown(TypedDict, total=False):
    """Arguments of the genre's `draw`."""

    solution: Any
    report: Report[Any]
    step: Step | None
    earlier: tuple[Step, ...]
    blamed: tuple[Cell, ...]


class Draw(Question[bytes], LineArt):
    """Draw in the terminal, or as SVG, PNG or PDF.

    It shows the puzzle with its marks, or else a solution, the setter's report, a step or a hint.
    """

    FIELDS = ("file",)

    output: Path | None = option(
        None,
        f"Write {ENDINGS}. For many puzzles, put {NUMBER} or {ID} in the name.",
        "-o",
        "--output",
        metavar="FILE",
        read=Path,
        is_output=True,
    )
    bare: bool = option(False, "Leave out the marks.")
    solve: bool = option(False, "Draw a solution: the record's own, if that is right.")
    report: bool = option(False, "Draw the setter's report.")
    step: Positive | None = option(None, "Draw step N of the explanation.")
    hint: bool = option(False, "Draw the mistakes among the marks, or else the way to the next bulb or tile.")
    print: bool = option(False, "Black ink only, with no margin and no font, for a layout program.")
    cell: CellSide | None = option(None, "The side of a cell. [8 with --print]", metavar="MM")
    across: WholeWidth | None = option(None, "The whole picture's width, in place of --cell.", metavar="MM")
    links: tuple[Link, ...] = LINKS
    turns: tuple[tuple[int, int, int], ...] = TURNS
    title: str = option("")
    ending: str | None = option(None)
    """The page's way to ask for a file."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sources and self._file_ending and any(map(self.is_given, ("paper", "margin", "pen"))):
            self.plot = True
        for name in filter(self.is_given, ("plot", "print", "cell", "across")):
            if not (self.output or self.ending):
                raise BadInputError(named(name) + " is for a file: add " + named("output", "picture.svg"))
        for name, needed in NEEDS.items():
            if self.is_given(name) and not any(map(self.is_given, needed)):
                raise BadInputError(named(name) + " is an option of " + joined(" or ", *map(named, needed)))
        if self.sources and {self.puzzle, self.format, self.width} != {None}:
            others = "PUZZLE, " + named("format") + " or " + named("width")
            raise BadInputError(named(self.sources[0]) + " gives the board, so it takes no " + others)
        if len(asked := self._subjects()) > 1:
            raise BadInputError(
                joined(" and ", *map(named, asked.values())) + " ask for different pictures; give one"
            )
        if self.output and self._file_ending not in PICTURE_FORMATS:
            raise BadInputError(
                f"{self.output}: the name must end in {ENDINGS}; vpype turns an SVG into HPGL or G-code"
            )

    @property
    def _file_ending(self) -> str | None:
        """None for a picture in the terminal."""
        return self.output.suffix[1:].lower() if self.output else self.ending

    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        replies = self._pictures(entries, job)
        return with_receipt(replies) if self.output and job.columns else replies

    def _pictures(self, entries: Entries, job: Job) -> Iterator[Reply]:
        if not self.sources:
            return super().replies(numbered(entries, self.output), job)
        is_in_terminal = self.photo is not None and not (self.size or self.output or job.json)
        verb = replace(self, size=TERMINAL_PHOTO) if is_in_terminal else self
        return Question.replies(verb, iter([self.stand_in()]), job.serial())

    def stand_in(self) -> Entry:
        """The entry for a board that an image, a text or a photograph is yet to give."""
        return Entry(self.genre.blank(1, 1, self.doubles))

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[bytes]]:
        with Budget(**job.limits).shared() as budget:
            answer = self._answer(entry, job, budget)
        yield answer

    def as_text(self, entry: Entry, result: bytes, job: Job) -> str | None:
        return None if self.output else result.decode()

    def _subjects(self) -> dict[str, str]:
        """Each picture that is asked for, with an option that asks for it."""
        # Letters and pieces are filled, unless only their board is wanted. The page plots what is on it.
        idle = ["text", "each_piece"] * self.bare + ["plot"] * bool(self.ending)
        return {
            subject: name for name, subject in SUBJECTS.items() if self.is_given(name) and name not in idle
        }

    def _answer(self, entry: Entry, job: Job, budget: Budget) -> Answer[bytes]:
        puzzle, trimming, line = self._outline(entry, budget)
        subject = next(iter(self._subjects()), None)
        entry = replace(entry, puzzle=puzzle.bare() if subject in ("bare", "step") else puzzle)
        found = (
            Answer[Shown]({"solution": line}, {"solution": line})
            if line
            else self._found(subject, entry, job)
        )
        work = partial(self._drawn, entry.puzzle, found.result, job.colour, budget)
        is_wanted = self._file_ending or not job.json
        picture, warning = within(budget, puzzle.width * puzzle.height, work) if is_wanted else (b"", None)
        name = self.output and file_name(self.output, entry)
        fields, note = {"grid": entry.puzzle.grid, "file": name, **found.fields}, found.note
        if trimming:
            fields["trimmed"] = trimming.cells
            note = trimming.note(self.is_in_pieces) if trimming.cells else note
        if warning:
            fields["warning"] = warning
            note = note + f" Warning: {warning}" if note else f"warning: {warning}"
        files = ((name, picture),) if name else ()
        return Answer(picture, fields, found.outcome, note, self._notice(entry), files)

    def _notice(self, entry: Entry) -> str | None:
        """Says that an option has not done what it may seem to."""
        if self.width not in (None, entry.puzzle.width):
            ignored = named("width") + " is ignored, as it counts the columns of an input that has no size"
            return (
                "warning: " + ignored + "; for a picture's width in mm, give " + named("across", self.width)
            )
        if ID in str(self.output) and entry.puzzle.id is None:
            return f"warning: a puzzle has no id, so {ID} is its number, as it would be in another batch"
        return None

    def _outline(self, entry: Entry, budget: Budget) -> Outline:
        puzzle: Any = entry.puzzle  # Only meanders have the options that shape a board.
        if self.sources:
            return replace(self, doubles=puzzle.doubles).shape(None, budget)
        return self.shape(puzzle, budget) if self.trim else Outline(puzzle)

    def _found(self, subject: str | None, entry: Entry, job: Job) -> Answer[Shown]:
        """What the picture is to show."""
        puzzle, budget = entry.puzzle, Budget(**job.limits)
        if subject == "solve":
            solution, note = self._solution(entry, job, budget)
            return Answer({"solution": solution}, {"solution": solution}, note=note)
        if subject == "report":
            report, _, outcome, note, *_ = next(Analyze(genre=self.genre).answers(entry, job))
            if report.status == "none" and (obstacle := self.genre.obstacle(puzzle, budget)):
                return Answer({"report": report, "blamed": obstacle[0]}, {}, outcome, obstacle[1])
            return Answer({"report": report}, {}, outcome, note)
        if self.step:
            steps = self.genre.explain(puzzle, **job.limits).steps
            if self.step > len(steps):
                raise BadInputError(
                    named("step", self.step) + f": the explanation has {plural(len(steps), 'step')}"
                )
            return Answer({"step": steps[self.step - 1], "earlier": steps[: self.step - 1]}, {})
        if self.hint:
            hint = self.genre.hint(puzzle, **job.limits)
            *earlier, last = hint.step, *hint.further
            way: Shown = {"step": last, "earlier": tuple(filter(None, earlier)), "blamed": hint.mistakes}
            return Answer(way, {}, note=None if hint.step else hint.text)
        return Answer({}, {})

    def _solution(self, entry: Entry, job: Job, budget: Budget) -> tuple[AnyGrid, str | None]:
        """A solution, and what a person should know of it."""
        puzzle: Any = entry.puzzle
        is_random = self.seed is not None
        if not is_random and entry.solution is not None and self.genre.check(puzzle, entry.solution):
            return entry.solution, None
        if self.plot or self.is_in_pieces or (self.fill and is_random):
            return self.line(puzzle, budget), None
        result, _, _, note, *_ = next(Solve(genre=self.genre, uniqueness=not is_random).answers(entry, job))
        if result.solution is None:
            if result.limit:
                raise LimitError(note)
            obstacle = self.genre.obstacle(puzzle, budget)
            raise NoSolutionError(obstacle[1] if obstacle else "the puzzle has no solution")
        if is_random:
            return next(self.genre.sample(puzzle, fast=True, seed=self.seed, **job.limits)), None
        return result.solution, note

    def _drawn(self, puzzle: Any, shown: Shown, colour: bool, budget: Budget) -> tuple[bytes, str | None]:
        """The picture, and a warning if it will not plot well."""
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            drawing = self._drawing(puzzle, shown)
            if self.hint:  # Each of its earlier steps is shown too, on a board of its own.
                steps = shown["earlier"]
                before = [
                    self._drawing(puzzle, {"step": step, "earlier": steps[:n]})
                    for n, step in enumerate(steps)
                ]
                first, *rest = (one.picture for one in (*before, drawing))
                drawing = Drawing(replace(first, further=tuple(rest)))
        if not self._file_ending:
            return drawing.text(colour).encode(), None
        drawing = replace(drawing, title=" ".join(self.title.split()))
        drawing = styled(drawing, print=self.print, cell=self.cell, across=self.across)
        return rendered(drawing, self._file_ending, budget), warning_of(drawing)

    def _drawing(self, puzzle: Any, shown: Shown) -> Drawing:
        if "solution" in shown and (self.is_in_pieces or self.photo is not None):
            return self.of_line(puzzle, shown["solution"])
        own = self.own(self.genre, "links", "turns", "fill", "plot", "paper", "margin", "pen")
        return self.genre.draw(puzzle, **shown, **own)

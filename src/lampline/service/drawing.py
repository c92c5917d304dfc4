"""Pictures: of a position, a solution, the setter's report, a step or a hint."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypedDict

from lampline import meander
from lampline.formats.entries import Entry
from lampline.kinds import KINDS, Limits
from lampline.meander.drawing import art_drawing
from lampline.meander.shape.filling import filled
from lampline.meander.shape.trimming import CUT_OFF, TOO_SMALL, Trimming, trimming
from lampline.meander.tiles import TILES
from lampline.model.errors import BadInputError, InputWarning, LimitError, NoSolutionError
from lampline.model.grid import Cell, plural
from lampline.model.puzzle import AnyGrid, AnyPuzzle, Record
from lampline.model.results import Report
from lampline.model.steps import Link, Step
from lampline.render.drawing import Drawing, Form, rendered, warning_of
from lampline.render.plot import Paper
from lampline.runtime.budget import Budget
from lampline.runtime.child import within
from lampline.service.answers import Answer, Outcome, Question
from lampline.service.solving import Analyze, caveat, solved

Subject = Literal["position", "bare", "solve", "report", "step", "hint"]

FILE_FORMS: dict[str, Form] = {"svg": "svg", "png": "png", "pdf": "pdf"}
"""By the ending of a name."""

NUMBER = "{n}"


class Shown(TypedDict, total=False):
    """Arguments of `draw`. The grids are of the puzzle's own kind."""

    solution: Any
    report: Report[Any]
    step: Step | None
    earlier: tuple[Step, ...]
    blamed: tuple[Cell, ...]


class Look(TypedDict, total=False):
    """The arguments that only a meander's `draw` has."""

    links: tuple[Link, ...]
    turns: tuple[tuple[int, int, int], ...]
    fill: bool
    plot: bool
    paper: str
    margin: float
    pen: float


@dataclass(frozen=True)
class Draw(Question[bytes]):
    FIELDS = ("file",)

    subject: Subject = "position"
    step: int = 1
    seed: int | None = None
    trim: bool = False
    each_piece: bool = False
    look: Look | None = None
    output: Path | None = None
    """A file to write. `NUMBER` in its name stands for the puzzle's number."""
    form: Form | None = None
    """Without one, nothing is drawn, and the answer has only its fields."""
    clues: Literal["tiles", "holes"] = "tiles"
    """What a report's fixes are made of."""
    title: str = ""

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[bytes]]:
        with Budget(**limits).shared() as budget:
            answer = self._answer(entry, limits, budget)
        yield answer

    def _answer(self, entry: Entry, limits: Limits, budget: Budget) -> Answer[bytes]:
        puzzle, trimmed = entry.puzzle, None
        if self.trim and isinstance(puzzle, meander.Puzzle):
            trimmed = trimming(puzzle, budget, self.each_piece)
            puzzle = trimmed.puzzle if trimmed.cells else puzzle
        puzzle = puzzle.bare() if self.subject in ("bare", "step") else puzzle
        shown, fields, outcome, note, *_ = self._shown(replace(entry, puzzle=puzzle), limits)
        picture, warning = within(
            budget, puzzle.width * puzzle.height, partial(self._drawn, puzzle, shown, budget)
        )
        path = self.output and Path(str(self.output).replace(NUMBER, str(entry.number)))
        fields = {"grid": puzzle.grid, "file": path and str(path), **fields}
        if trimmed:
            fields["trimmed"] = trimmed.cells
        if trimmed and trimmed.cells:
            if self.each_piece:  # Only a lost piece shows in the picture.
                trimmed = replace(
                    trimmed, troubles=tuple(t for t in trimmed.troubles if t.startswith(TOO_SMALL))
                )
            note = _told(f"trimmed {plural(len(trimmed.cells), 'cell')}.", trimmed)
        if warning:
            fields["warning"] = warning
            note = f"{note} Warning: {warning}" if note else f"warning: {warning}"
        return Answer(picture, fields, outcome, note, file=(path, picture) if path else None)

    def _drawn(self, puzzle: AnyPuzzle, shown: Shown, budget: Budget) -> tuple[bytes, str | None]:
        """The picture, and a warning if it will not plot well."""
        if self.form is None:
            return b"", None
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            drawing = (self._way if self.subject == "hint" else self._drawing)(puzzle, shown)
        return rendered(replace(drawing, title=" ".join(self.title.split())), self.form, budget), warning_of(
            drawing
        )

    def _way(self, puzzle: AnyPuzzle, shown: Shown) -> Drawing:
        """A hint shows each of its earlier steps too, on a board of its own."""
        steps = shown["earlier"]
        before = [self._drawing(puzzle, {"step": step, "earlier": steps[:n]}) for n, step in enumerate(steps)]
        first, *rest = (drawing.picture for drawing in (*before, self._drawing(puzzle, shown)))
        return Drawing(replace(first, further=tuple(rest)))

    def _drawing(self, puzzle: AnyPuzzle, shown: Shown) -> Drawing:
        look = self.look or {}
        if not isinstance(puzzle, meander.Puzzle):
            return KINDS[puzzle.kind].draw(puzzle, **shown)
        if self.each_piece and "solution" in shown:
            paper = paper_of(look) if look.get("plot") else None
            return art_drawing(puzzle, shown["solution"], look.get("fill", False), paper)
        return meander.draw(puzzle, **shown, **look)

    def _shown(self, entry: Entry, limits: Limits) -> Answer[Shown]:
        puzzle, kind = entry.puzzle, KINDS[entry.puzzle.kind]
        match self.subject:
            case "solve":
                return self._solution(entry, limits)
            case "report":
                report, _, outcome, note, *_ = next(Analyze(clues=self.clues).answers(entry, limits))
                if report.status == "none" and (trouble := _trouble(puzzle, limits)):
                    return Answer({"report": report, "blamed": trouble.cells}, {}, outcome, _advice(trouble))
                return Answer({"report": report}, {}, outcome, note)
            case "step":
                steps = kind.explain(puzzle, **limits).steps
                if self.step > len(steps):
                    raise BadInputError(
                        f"--step {self.step}: the explanation has {plural(len(steps), 'step')}"
                    )
                return Answer({"step": steps[self.step - 1], "earlier": steps[: self.step - 1]}, {})
            case "hint":
                hint = kind.hint(puzzle, **limits)
                note = None if hint.step else hint.text
                *earlier, last = hint.step, *hint.further
                way: Shown = {"step": last, "earlier": tuple(filter(None, earlier)), "blamed": hint.mistakes}
                return Answer(way, {}, Outcome.ANSWERED, note)
        return Answer({}, {})

    def _solution(self, entry: Entry, limits: Limits) -> Answer[Shown]:
        try:
            solution, note = self._found(entry, limits)
        except NoSolutionError as error:
            trouble = _trouble(entry.puzzle, limits, self.each_piece)
            raise NoSolutionError(_advice(trouble) if trouble else str(error)) from None
        fields: Record = {"solution": solution}
        return Answer({"solution": solution}, fields, note=note)

    def _found(self, entry: Entry, limits: Limits) -> tuple[AnyGrid, str | None]:
        puzzle, kind, look = entry.puzzle, KINDS[entry.puzzle.kind], self.look or {}
        if self.seed is None and entry.solution is not None and kind.check(puzzle, entry.solution):
            return entry.solution, None
        if self.seed is None and not look.get("plot") and not self.each_piece:
            solution, result = solved(puzzle, limits)
            return solution, caveat(result)
        # For art any solution will do, and one that looks random is best.
        seed, fill = self.seed or 0, look.get("fill", False)
        if isinstance(puzzle, meander.Puzzle):
            return filled(
                puzzle, Budget(**limits), seed=seed, each_piece=self.each_piece, keep_openings=fill
            ), None
        return next(kind.sample(puzzle, fast=True, seed=seed, **limits)), None


def paper_of(look: Look) -> Paper:
    return Paper(look.get("paper", Paper.name), look.get("margin", Paper.margin), look.get("pen"))


def _trouble(puzzle: AnyPuzzle, limits: Limits, each_piece: bool = False) -> Trimming | None:
    """What keeps a loop out of a shape. None if clues may be to blame, or a limit comes first."""
    if not isinstance(puzzle, meander.Puzzle) or puzzle.cells_with(TILES):
        return None
    try:
        return trimming(puzzle, Budget(**limits), each_piece)
    except LimitError:
        return None


def _advice(trouble: Trimming) -> str:
    return _told(
        "no one loop fills this shape.", trouble, f"--trim removes {plural(len(trouble.cells), 'cell')}."
    )


def _told(opening: str, found: Trimming, *remedies: str) -> str:
    if any(trouble.startswith(CUT_OFF) for trouble in found.troubles):
        remedies += ("--each-piece gives every piece a line of its own.",)
    return " ".join([opening, *found.troubles, *remedies])

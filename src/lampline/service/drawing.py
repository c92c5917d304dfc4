"""Pictures: of a position, a solution, the setter's report, a step or a hint."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypedDict

from lampline import meander
from lampline.formats.entries import Entry
from lampline.kinds import KINDS, Limits
from lampline.meander.shape.image import from_image, most_open
from lampline.meander.shape.trimming import Trimming, trimming
from lampline.meander.tiles import TILES
from lampline.model.errors import BadInputError, LimitError, NoSolutionError
from lampline.model.grid import Cell, plural
from lampline.model.puzzle import AnyGrid, AnyPuzzle, Record
from lampline.model.results import Report
from lampline.model.steps import Step
from lampline.render.drawing import Form, rendered
from lampline.runtime.budget import Budget
from lampline.runtime.child import within
from lampline.runtime.files import replacing
from lampline.service.answers import Answer, Outcome, Question
from lampline.service.solving import Analyze, caveat, solved

Subject = Literal["position", "bare", "solve", "report", "step", "hint"]

FILE_FORMS: dict[str, Form] = {"svg": "svg", "png": "png", "pdf": "pdf"}
"""By the ending of a name."""

NUMBER = "{n}"
FILLED_TRIES = 24


class Shown(TypedDict, total=False):
    """Arguments of `draw`. The grids are of the puzzle's own kind."""

    solution: Any
    report: Report[Any]
    step: Step | None
    earlier: tuple[Step, ...]
    blamed: tuple[Cell, ...]


class Look(TypedDict, total=False):
    """The arguments that only a meander's `draw` has."""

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
    look: Look | None = None
    output: Path | None = None
    """A file to write. `NUMBER` in its name stands for the puzzle's number."""
    form: Form | None = None
    """Without one, nothing is drawn, and the answer has only its fields."""

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[bytes]]:
        with Budget(**limits).shared() as budget:
            answer = self._answer(entry, limits, budget)
        yield answer

    def _answer(self, entry: Entry, limits: Limits, budget: Budget) -> Answer[bytes]:
        puzzle, trimmed = entry.puzzle, None
        if self.trim and isinstance(puzzle, meander.Puzzle):
            trimmed = trimming(puzzle, budget)
            puzzle = trimmed.puzzle if trimmed.cells else puzzle
        puzzle = puzzle.bare() if self.subject in ("bare", "step") else puzzle
        shown, fields, outcome, note = self._shown(replace(entry, puzzle=puzzle), limits)
        picture = within(budget, puzzle.width * puzzle.height, partial(self._drawn, puzzle, shown, budget))
        fields = {"grid": puzzle.grid, "file": self._written(picture, entry.number), **fields}
        if trimmed:
            fields["trimmed"] = trimmed.cells
        if trimmed and trimmed.cells:
            note = " ".join([f"trimmed {plural(len(trimmed.cells), 'cell')}.", *trimmed.troubles])
        return Answer(picture, fields, outcome, note)

    def _drawn(self, puzzle: AnyPuzzle, shown: Shown, budget: Budget) -> bytes:
        if self.form is None:
            return b""
        if isinstance(puzzle, meander.Puzzle):
            return rendered(meander.draw(puzzle, **shown, **self.look or {}), self.form, budget)
        return rendered(KINDS[puzzle.kind].draw(puzzle, **shown), self.form, budget)

    def _shown(self, entry: Entry, limits: Limits) -> Answer[Shown]:
        puzzle, kind = entry.puzzle, KINDS[entry.puzzle.kind]
        match self.subject:
            case "solve":
                return self._solution(entry, limits)
            case "report":
                report, _, outcome, note = next(Analyze().answers(entry, limits))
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
                return Answer({"step": hint.step, "blamed": hint.mistakes}, {}, Outcome.ANSWERED, note)
        return Answer({}, {})

    def _solution(self, entry: Entry, limits: Limits) -> Answer[Shown]:
        try:
            solution, note = self._found(entry, limits)
        except NoSolutionError as error:
            trouble = _trouble(entry.puzzle, limits)
            raise NoSolutionError(_advice(trouble) if trouble else str(error)) from None
        fields: Record = {"solution": solution}
        return Answer({"solution": solution}, fields, note=note)

    def _found(self, entry: Entry, limits: Limits) -> tuple[AnyGrid, str | None]:
        puzzle, kind, look = entry.puzzle, KINDS[entry.puzzle.kind], self.look or {}
        if self.seed is None and entry.solution is not None and kind.check(puzzle, entry.solution):
            return entry.solution, None
        if self.seed is None and not look.get("plot"):
            solution, result = solved(puzzle, limits)
            return solution, caveat(result)
        # For art any solution will do, and one that looks random is best.
        if look.get("fill") and isinstance(puzzle, meander.Puzzle):
            drafts = meander.sample(puzzle, count=FILLED_TRIES, fast=True, seed=self.seed or 0, **limits)
            return most_open(drafts), None
        return next(kind.sample(puzzle, fast=True, seed=self.seed or 0, **limits)), None

    def _written(self, picture: bytes, number: int) -> str | None:
        if self.output is None:
            return None
        path = Path(str(self.output).replace(NUMBER, str(number)))
        with replacing(path) as file:
            file.write(picture)
        return str(path)


def shape_entry(
    path: Path, size: tuple[int, int] | None, invert: bool, doubles: bool, budget: Budget
) -> Entry:
    """A meander board in the shape of an image."""
    try:
        return Entry(
            from_image(path.read_bytes(), budget, size=size, invert=invert, doubles=doubles), "matrix", 1
        )
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None


def _trouble(puzzle: AnyPuzzle, limits: Limits) -> Trimming | None:
    """What keeps a loop out of a shape. None if clues may be to blame, or a limit comes first."""
    if not isinstance(puzzle, meander.Puzzle) or puzzle.cells_with(TILES):
        return None
    try:
        return trimming(puzzle, Budget(**limits))
    except LimitError:
        return None


def _advice(trouble: Trimming) -> str:
    remedy = f"--trim removes {plural(len(trouble.cells), 'cell')}."
    return " ".join(["no one loop fills this shape.", *trouble.troubles, remedy])

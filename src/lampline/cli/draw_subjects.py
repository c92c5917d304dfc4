"""What `draw` is asked to show, worked out for one puzzle."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from lampline.cli import shapes
from lampline.cli.status import Exit
from lampline.formats.entries import Entry
from lampline.meander.shape.image import most_open
from lampline.model.errors import BadInputError, LimitError, NoSolutionError
from lampline.model.grid import plural
from lampline.service.kinds import KINDS, Kind

if TYPE_CHECKING:
    from lampline.meander.shape.trimming import Trimming

SUBJECTS = ("bare", "solve", "report", "step", "hint")
FILLED_TRIES = 24


@dataclass(frozen=True)
class Sitting:
    puzzle: Any
    shown: dict[str, Any] = field(default_factory=dict)
    """The arguments of `draw`."""
    note: str | None = None
    exit: Exit = Exit.ANSWERED
    fields: dict[str, Any] = field(default_factory=dict)
    """What `--json` adds."""


@dataclass(frozen=True)
class Subject:
    name: str
    step: int
    seed: int | None
    is_art: bool
    """Any solution will do, and one that looks random is best."""
    is_filled: bool
    trim: bool | None
    """None for a kind whose boards are never to blame."""
    limits: dict[str, Any]

    def prepared(self, entry: Entry) -> Sitting:
        if not self.trim:
            return self._sitting(entry)
        trimming = shapes.trimming(entry.puzzle, self.limits)
        sitting = self._sitting(replace(entry, puzzle=trimming.puzzle) if trimming.cells else entry)
        note = shapes.trimmed_note(trimming) or sitting.note
        return replace(sitting, note=note, fields=sitting.fields | {"trimmed": trimming.cells})

    def _sitting(self, entry: Entry) -> Sitting:
        if self.name in ("bare", "position"):
            return Sitting(entry.puzzle.bare() if self.name == "bare" else entry.puzzle)
        work = {"solve": self._solution, "report": self._report, "step": self._step, "hint": self._hint}
        return work[self.name](KINDS[entry.puzzle.kind], entry)

    def _solution(self, kind: Kind, entry: Entry) -> Sitting:
        try:
            solution, note = self._found(kind, entry)
        except NoSolutionError:
            trouble = self._trouble(entry.puzzle)
            raise NoSolutionError(
                shapes.trouble_note(trouble) if trouble else "the puzzle has no solution"
            ) from None
        return Sitting(entry.puzzle, {"solution": solution}, note, fields={"solution": solution})

    def _found(self, kind: Kind, entry: Entry) -> tuple[Any, str | None]:
        if self.seed is None and entry.solution is not None and kind.check(entry.puzzle, entry.solution):
            return entry.solution, None
        if self.is_art:
            tries = FILLED_TRIES if self.is_filled else 1
            drafts = kind.sample(entry.puzzle, count=tries, fast=True, seed=self.seed or 0, **self.limits)
            return most_open(drafts) if self.is_filled else next(drafts), None
        result = kind.solve(entry.puzzle, **self.limits)
        if result.solution is None:
            raise LimitError(result.limit) if result.limit else NoSolutionError()
        notes = {"unique": None, "multiple": "this is not the only solution"}
        return result.solution, notes.get(result.status, f"{result.limit}; there may be other solutions")

    def _report(self, kind: Kind, entry: Entry) -> Sitting:
        report = kind.analyze(entry.puzzle, **self.limits)
        if report.status == "none" and (trouble := self._trouble(entry.puzzle)):
            shown = {"report": report, "blamed": trouble.cells}
            return Sitting(entry.puzzle, shown, shapes.trouble_note(trouble), Exit.NO_SOLUTION)
        exit = Exit.LIMIT if report.limit else Exit.NO_SOLUTION if report.status == "none" else Exit.ANSWERED
        return Sitting(entry.puzzle, {"report": report}, report.limit, exit)

    def _step(self, kind: Kind, entry: Entry) -> Sitting:
        steps = kind.explain(entry.puzzle, **self.limits).steps
        if self.step > len(steps):
            raise BadInputError(f"--step {self.step}: the explanation has {plural(len(steps), 'step')}")
        return Sitting(entry.puzzle.bare(), {"step": steps[self.step - 1], "earlier": steps[: self.step - 1]})

    def _hint(self, kind: Kind, entry: Entry) -> Sitting:
        hint = kind.hint(entry.puzzle, **self.limits)
        note = None if hint.step else hint.text
        return Sitting(entry.puzzle, {"step": hint.step, "blamed": hint.mistakes}, note)

    def _trouble(self, puzzle: Any) -> "Trimming | None":
        return None if self.trim is None else shapes.trouble(puzzle, self.limits)


def chosen_subject(options: dict[str, Any], plot: bool, fill: bool) -> Subject:
    asked = {name: f"--{name}" for name in SUBJECTS if options[name]}
    if is_art := plot or options["seed"] is not None:
        asked["solve"] = "--plot" if plot else "--seed"
    if len(asked) > 1:
        raise BadInputError(f"{' and '.join(asked.values())} ask for different pictures; give one")
    limits = {name: options[name] for name in ("time_limit", "memory_limit")}
    name = next(iter(asked), "position")
    return Subject(name, options["step"], options["seed"], is_art, fill, options.get("trim"), limits)

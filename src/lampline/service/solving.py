"""Solving a puzzle, checking an answer, and the setter's report."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from lampline import meander
from lampline.formats.entries import Entry
from lampline.kinds import KINDS, Limits
from lampline.model.errors import LimitError, NoSolutionError
from lampline.model.grid import plural
from lampline.model.puzzle import AnyGrid, AnyPuzzle, Record
from lampline.model.results import Goal, Report, Result, Status, Verdict
from lampline.service.answers import Answer, Outcome, Question
from lampline.solve.goals import result_at

GLANCE_SECONDS = 0.3
REPORT_FIELDS = {
    "none": ("clash",),
    "unique": ("forced", "redundant"),
    "multiple": ("forced", "doubtful", "solutions", "fixes"),
    "unknown": ("forced", "doubtful", "solutions", "fixes", "redundant", "clash"),
}


@dataclass(frozen=True)
class Solve(Question[Result[AnyGrid]]):
    """One solution, and whether it is the only one."""

    FIELDS = ("status", "solution")

    goal: Goal = "any"
    uniqueness: bool = True
    from_marks: bool = False
    percent_of_time: int = 100
    """The page asks for ever more of the time limit, and meanwhile shows what is known."""

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[Result[AnyGrid]]]:
        if self.percent_of_time < 100 and (seconds := limits.get("time_limit")):
            limits = limits | {"time_limit": seconds * self.percent_of_time / 100}
        solve = KINDS[entry.puzzle.kind].solve
        try:
            result = solve(
                entry.puzzle, goal=self.goal, uniqueness=self.uniqueness, from_marks=self.from_marks, **limits
            )
        except KeyboardInterrupt as interrupt:
            if best := result_at(interrupt):
                yield self._answer(entry, best)
            raise
        yield self._answer(entry, result)

    def _answer(self, entry: Entry, result: Result[AnyGrid]) -> Answer[Result[AnyGrid]]:
        fields: Record = {"status": result.status, "solution": result.solution}
        if result.limit:
            fields["limit"] = result.limit
        if result.bounds:
            fields["bounds"] = list(result.bounds)
        # Far down a batch, "No Output." does not say which puzzle it is for.
        is_lost = result.status == "none" and entry.line > 1
        note = "the puzzle has no solution" if is_lost else caveat(result, self.goal)
        return Answer(result, fields, _outcome(result.status, result.limit), note)


@dataclass(frozen=True)
class Check(Question[Verdict]):
    """The rules that an answer breaks."""

    FIELDS = ("ok", "faults")

    answer: bytes | None = None
    """In any form that can hold one. By default it is the record's solution, else the marks."""

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[Verdict]]:
        kind = KINDS[entry.puzzle.kind]
        answer = entry.solution if self.answer is None else kind.FORMATS.read_answer(entry, self.answer)
        verdict = kind.check(entry.puzzle, answer)
        outcome = Outcome.ANSWERED if verdict.ok else Outcome.NO_SOLUTION
        yield Answer(verdict, {"ok": verdict.ok, "faults": verdict.faults}, outcome)


@dataclass(frozen=True)
class Analyze(Question[Report[AnyGrid]]):
    """The setter's report."""

    FIELDS = ("status", *REPORT_FIELDS["unknown"])

    from_marks: bool = False
    clues: Literal["tiles", "holes"] = "tiles"
    glance: bool = False
    """Whether to stop after a moment, with what is known by then. It is for showing while the rest comes."""

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[Report[AnyGrid]]]:
        report = self._report(
            entry.puzzle, limits | {"time_limit": GLANCE_SECONDS} if self.glance else limits
        )
        fields = {name: getattr(report, name) for name in ("status", *REPORT_FIELDS[report.status])}
        if report.fixes:
            fields["fixes"] = report.fixes
        if report.limit:
            fields |= {"status": "unknown", "limit": report.limit, "partial": _partial_fields(report)}
        note = report.limit and f"{report.limit}, so the report is not complete"
        yield Answer(report, fields, _outcome(report.status, report.limit), note)

    def _report(self, puzzle: AnyPuzzle, limits: Limits) -> Report[AnyGrid]:
        if self.clues == "holes" and isinstance(puzzle, meander.Puzzle):
            return meander.analyze(puzzle, clues="holes", from_marks=self.from_marks, **limits)
        return KINDS[puzzle.kind].analyze(puzzle, from_marks=self.from_marks, **limits)


def _partial_fields(report: Report[AnyGrid]) -> Record:
    fields = {name: getattr(report.partial, name, None) for name in REPORT_FIELDS["unknown"]}
    return {"status": report.status} | {name: value for name, value in fields.items() if value is not None}


def solved(puzzle: AnyPuzzle, limits: Limits, *, uniqueness: bool = True) -> tuple[AnyGrid, Result[AnyGrid]]:
    """For work that cannot go on without a solution."""
    result = KINDS[puzzle.kind].solve(puzzle, uniqueness=uniqueness, **limits)
    if result.solution is None:
        raise LimitError(caveat(result)) if result.limit else NoSolutionError("the puzzle has no solution")
    return result.solution, result


def caveat(result: Result[AnyGrid], goal: Goal = "any") -> str | None:
    """What a person who sees only the solution should know."""
    if not result.limit:
        remarks = []
        if result.bounds and result.status != "unique":
            remarks.append(f"the {goal} is {result.bounds.low:,}")
        if result.status == "multiple":
            remarks.append("this is not the only solution")
        return "; ".join(remarks) or None
    if result.solution is None:
        return f"{result.limit} before a solution was found or ruled out"
    if goal == "any":
        return f"{result.limit}; this solution is not proven to be the only one"
    unproven = f"{result.limit}; this is the best solution found, and --{goal} is unproven"
    if not result.bounds:
        return unproven
    low, high = result.bounds
    best, bound, way = (low, high, "more") if goal == "most" else (high, low, "fewer")
    piece = "bulb" if isinstance(result.solution[0], str) else "double tile"
    return f"{unproven}: it has {plural(best, piece)}, and none has {way} than {bound:,}"


def _outcome(status: Status, limit: str | None) -> Outcome:
    return Outcome.LIMIT if limit else Outcome.NO_SOLUTION if status == "none" else Outcome.ANSWERED

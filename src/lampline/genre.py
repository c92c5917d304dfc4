"""The one seam between a puzzle and all else.

A genre supplies its parts and the abstract methods. Everything that can be asked of a puzzle is a method
here, written once on those: `lightup.solve` is `LIGHTUP.solve`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from lampline.model.errors import LimitError, NoSolutionError
from lampline.model.options import Natural, Positive, checked
from lampline.model.puzzle import GridT, PuzzleT
from lampline.model.results import Goal
from lampline.runtime.budget import Budget, Limits
from lampline.runtime.imports import imported
from lampline.solve.goals import solve_cells

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from pathlib import Path
    from random import Random

    from lampline.count.frontier import Frontier
    from lampline.explain.explainer import Explainer
    from lampline.explain.ideas import Idea
    from lampline.explain.primer import Primer
    from lampline.formats.table import Formats
    from lampline.generate.editing import Editor
    from lampline.generate.plan import Size
    from lampline.model.grid import Cell, Edit
    from lampline.model.report import Report
    from lampline.model.results import Result, Verdict
    from lampline.model.steps import Aim, Explanation, Generated, Grade, Hint, Level, Step, Tuned
    from lampline.proof.cnf import Encoding
    from lampline.render.drawing import Drawing
    from lampline.solve.clues import Clues
    from lampline.solve.search import Search

PartT = TypeVar("PartT")


class Part(Generic[PartT]):
    """Something in a genre's package, named by its module and loaded on first use."""

    def __init__(self, home: str) -> None:
        self._home = home

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, genre: AnyGenre | None, owner: type) -> PartT:
        if genre is None:
            raise AttributeError(self._name)
        part: PartT = imported(f"lampline.{genre.kind}.{self._home}")
        setattr(genre, self._name, part)
        return part


class Genre(ABC, Generic[PuzzleT, GridT]):
    """A genre may give a method further keywords, for the options that only it has."""

    name: ClassVar[str]
    """As the command line and the page call it."""
    kind: ClassVar[str]
    """The `kind` of its puzzles and their records."""
    summary: ClassVar[str]
    counted: ClassVar[str]
    """What a solution can have the fewest or the most of."""

    formats: Part[Formats[PuzzleT]] = Part("formats.FORMATS")
    search: Part[Search] = Part("solving.SEARCH")
    frontier: Part[Frontier] = Part("counting.FRONTIER")
    explainer: Part[Explainer[PuzzleT]] = Part("explaining.EXPLAINER")
    encoding: Part[Callable[[PuzzleT], Encoding]] = Part("encoding.PlainEncoding")
    techniques: Part[Mapping[str, Level]] = Part("generating.TECHNIQUES")
    """The level of each technique that its solving paths can use."""

    @abstractmethod
    def blank(self, width: int, height: int, doubles: bool = True) -> PuzzleT: ...

    @abstractmethod
    def to_cells(self, puzzle: PuzzleT, from_marks: bool = False) -> bytes:
        """The board as the engines take it: a byte for each cell, with a bit for each symbol it may hold."""

    @abstractmethod
    def to_solution(self, cells: bytes, width: int) -> GridT: ...

    @abstractmethod
    def to_position(self, cells: bytes, width: int) -> GridT:
        """The grid that shows what is known of each cell."""

    @abstractmethod
    def judge(self, puzzle: PuzzleT, answer: Any = None) -> Verdict:
        """The rule checker, for an answer that is a grid."""

    @abstractmethod
    def clues(self, puzzle: PuzzleT, from_marks: bool, budget: Budget) -> Clues:
        """The board as an analysis sees it."""

    @abstractmethod
    def editor(self, clues: Clues, random: Random) -> Editor:
        """The edits that tuning may make to a board."""

    @abstractmethod
    def canonical_form(self, puzzle: PuzzleT) -> bytes:
        """What two puzzles share just if they are the same: one is the other, perhaps turned or mirrored.

        Marks, an id and the rule on doubles make no difference.
        """

    @abstractmethod
    def fix_in_words(self, puzzle: PuzzleT, fix: Sequence[Edit]) -> str:
        """Some edits as an order, such as `put a 0 on r1c2`."""

    @abstractmethod
    def advice(self, puzzle: PuzzleT, report: Report[GridT]) -> Iterator[str]:
        """What a setter should hear beside a report, in sentences."""

    @abstractmethod
    def idea(self, technique: str) -> Idea:
        """A technique in a sentence, with a small example."""

    @abstractmethod
    def primer(self, puzzle: PuzzleT) -> Primer:
        """How a book teaches the rules of this puzzle."""

    def obstacle(self, puzzle: PuzzleT, budget: Budget) -> tuple[tuple[Cell, ...], str] | None:
        """The cells that leave a board no solution whatever its clues, and what to do about them."""
        return None

    def steps_for_hints(self, puzzle: PuzzleT, limits: Limits) -> Sequence[Step]:
        """A solving path from which a page without a solver can give hints."""
        return self.explain(puzzle, **limits).steps

    @contextmanager
    def _saying_why(self, puzzle: PuzzleT, from_marks: bool, budget: Budget) -> Iterator[None]:
        """Add the reason to an error that there is no solution, if the limits leave time for that."""
        try:
            yield
        except NoSolutionError as error:
            from lampline.solve.clash import why_unsolvable

            clues = self.clues(puzzle, from_marks, budget)
            with suppress(LimitError):
                if not clues.find(clues.cells):  # Else a player's links are to blame.
                    noun = "symbol" if from_marks and puzzle.has_marks else "clue"
                    raise NoSolutionError(f"{error}, since {why_unsolvable(clues, noun)}") from None
            raise

    # The public functions.

    def solve(
        self,
        puzzle: PuzzleT,
        *,
        goal: Goal = "any",
        uniqueness: bool = True,
        from_marks: bool = False,
        proof: str | Path | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Result[GridT]:
        """Find a solution or prove that there is none, and decide whether it is the only one.

        The result's `status` is "unique", "multiple" or "none". It is "solved" with `uniqueness=False`, which
        skips that proof, and "unknown" at a limit. The `goal` may be "first" in reading order, or the
        "fewest" or "most" bulbs or double tiles. With `from_marks`, a solution must agree with the marks.
        `time_limit` is in seconds, and `memory_limit` in bytes.

        `proof` names two files to write, with the endings .cnf and .drat, from which an outside checker
        confirms "unique" or "none". Without one of those answers it raises an error, and writes nothing.
        """
        if goal != "any":
            checked("goal", goal, Goal)
        budget, cells = Budget(time_limit, memory_limit), self.to_cells(puzzle, from_marks)
        result = solve_cells(self.search, cells, puzzle.width, self.to_solution, goal, uniqueness, budget)
        if proof is not None:
            from lampline.proof.refutation import check_options, prove

            check_options(uniqueness, from_marks)
            prove(self.encoding(puzzle), result, budget).save(proof)
        return result

    def solutions(
        self,
        puzzle: PuzzleT,
        *,
        from_marks: bool = False,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Iterator[GridT]:
        """Give every solution once, as it is found."""
        from lampline.solve.enumeration import all_solutions

        budget, cells = Budget(time_limit, memory_limit), self.to_cells(puzzle, from_marks)
        found = all_solutions(self.search, cells, puzzle.width, budget)
        return (self.to_solution(solution, puzzle.width) for solution in found)

    def analyze(
        self,
        puzzle: PuzzleT,
        *,
        from_marks: bool = False,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Report[GridT]:
        """Say where a puzzle is loose and how to mend it, which clues it can spare, or which clash."""
        from lampline.solve.analysis import Analysis

        clues = self.clues(puzzle, from_marks, Budget(time_limit, memory_limit))
        return Analysis(clues, self.to_solution, self.to_position).report()

    def count(
        self,
        puzzle: PuzzleT,
        *,
        from_marks: bool = False,
        checkpoint: str | Path | None = None,
        jobs: int | None = None,
        executor: Executor | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> int:
        """Count the solutions exactly. With a `checkpoint` folder, the work is saved there and resumed.

        Where one count can be shared out, it runs on `jobs` threads (by default all cores), or through an
        `executor`.
        """
        from lampline.count.frontier import Means

        means = Means.of(Budget(time_limit, memory_limit), checkpoint, jobs, executor)
        return self.frontier.count(self.to_cells(puzzle, from_marks), puzzle.width, means)

    def distribution(
        self,
        puzzle: PuzzleT,
        *,
        from_marks: bool = False,
        jobs: int | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> dict[int, int]:
        """Count the solutions exactly for each number of bulbs, or of double tiles, in rising order."""
        from lampline.count.frontier import Means

        means = Means.of(Budget(time_limit, memory_limit), None, jobs, None)
        return self.frontier.distribution(self.to_cells(puzzle, from_marks), puzzle.width, means)

    def sample(
        self,
        puzzle: PuzzleT,
        *,
        count: int = 1,
        seed: int | None = None,
        fast: bool = False,
        from_marks: bool = False,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Iterator[GridT]:
        """Give independent, exactly uniform solutions. `fast` gives up uniformity, to work at any size."""
        budget, cells = Budget(time_limit, memory_limit), self.to_cells(puzzle, from_marks)
        count = checked("count", count, Natural)
        found = self.frontier.sample(cells, puzzle.width, count, seed, fast, budget)
        return (self.to_solution(solution, puzzle.width) for solution in found)

    def explain(
        self,
        puzzle: PuzzleT,
        *,
        from_marks: bool = False,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Explanation:
        """Give a solving path, always by the easiest step there is. It ends where nothing more is forced."""
        with self._saying_why(puzzle, from_marks, budget := Budget(time_limit, memory_limit)):
            return self.explainer.explain(puzzle, from_marks, budget)

    def grade(
        self, puzzle: PuzzleT, *, time_limit: float | None = None, memory_limit: int | None = None
    ) -> Grade:
        """Give the least level that solves a puzzle with one solution, and a finer score."""
        return self.explainer.grade(puzzle, Budget(time_limit, memory_limit))

    def tune(
        self,
        puzzle: PuzzleT,
        *,
        grade: Aim | None = None,
        count: int = 1,
        seed: int | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> list[Tuned[PuzzleT, GridT]]:
        """Give up to `count` choices of a few edits that leave one solution, with the fewest edits first.

        `grade` is a level, or `"harder"` or `"easier"`. Without it, any grade will do. If there is no choice,
        it raises `LimitError`, which says what was reached.
        """
        from random import Random

        from lampline.generate.tuning import Tuner
        from lampline.model.steps import Aim
        from lampline.runtime.seeds import chosen

        budget = Budget(time_limit, memory_limit)
        return Tuner(
            self.editor(self.clues(puzzle, False, budget), Random(chosen(seed))),
            lambda board: self.explainer.deducer(puzzle, board, (), budget),
            checked("grade", grade, Aim | None),
            checked("count", count, Positive),
        ).choices(puzzle.bare(), self.to_solution)

    def dumps(self, puzzle: PuzzleT, *, format: str | None = None) -> str:
        """Write the puzzle as text, by default as a typed grid. It never drops a clue or a rule."""
        return self.formats.write(puzzle, format or self.formats.grid)

    def parse(
        self,
        text: str | bytes | Mapping[str, object],
        *,
        format: str | None = None,
        width: int | None = None,
        legend: str | None = None,
        field: str | None = None,
    ) -> PuzzleT:
        """Read one puzzle, in any format or from the bytes of a picture.

        `format` overrides detection, and `width` sizes a form that has no size.
        `legend` says what a grid's own symbols mean, as in "white=W block=B".
        A record may be a dict, and `field` names the key of a record that holds the puzzle.
        """
        return self.formats.parse(text, format, width, True, legend, field=field)

    def check(self, puzzle: PuzzleT, answer: object = None, *, legend: str | None = None) -> Verdict:
        """Give every rule that `answer` breaks. Without an answer, the puzzle's marks are judged.

        The answer is a grid, text in any form that the command reads, or a list of a Light Up's bulbs.
        """
        grid = None if answer is None else self.formats.read_answer(puzzle, answer, legend)
        return self.judge(puzzle, grid)

    @abstractmethod
    def hint(
        self,
        puzzle: PuzzleT,
        *,
        mistakes_only: bool = False,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Hint: ...

    @abstractmethod
    def generate(
        self,
        *,
        size: Size | None = None,
        grade: str | None = None,
        technique: str | None = None,
        count: int = 1,
        seed: int | None = None,
        exclude: Iterable[PuzzleT] = (),
        executor: Executor | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Iterator[Generated[PuzzleT, GridT]]: ...

    @abstractmethod
    def draw(
        self,
        puzzle: PuzzleT,
        *,
        solution: GridT | None = None,
        report: Report[GridT] | None = None,
        step: Step | None = None,
        earlier: Iterable[Step] = (),
        blamed: Iterable[Cell] = (),
        print: bool = False,
        cell: float | None = None,
        across: float | None = None,
    ) -> Drawing: ...

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        """Another process loads the parts for itself."""
        return type(self), ()


AnyGenre = Genre[Any, Any]

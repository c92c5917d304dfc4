"""Light Up as a `Genre`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from lampline.genre import Genre
from lampline.lightup import cells, rules
from lampline.lightup.puzzle import BLOCK, BULB, NO_BULB, NUMBERS, Grid, Puzzle
from lampline.model.grid import cell_name, listed
from lampline.model.symmetry import canonical_form
from lampline.runtime.budget import Budget, Limits

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from random import Random

    from lampline.explain.ideas import Idea
    from lampline.explain.primer import Primer
    from lampline.generate.editing import Editor
    from lampline.generate.plan import Size
    from lampline.model.grid import Cell, Edit
    from lampline.model.report import Report
    from lampline.model.steps import Generated, Hint, Step
    from lampline.render.drawing import Drawing
    from lampline.solve.clues import Clues

MOST_CELLS_TO_HINT = 2500
"""Each hint starts afresh, so following them all takes time in the square of the area."""


class LightUp(Genre[Puzzle, Grid]):
    name = kind = "lightup"
    summary = "Light Up, or akari: light every white cell with bulbs."
    counted = "bulb"

    to_cells = staticmethod(cells.to_cells)
    to_solution = staticmethod(cells.to_solution)
    to_position = staticmethod(cells.to_position)
    judge = staticmethod(rules.check)

    def blank(self, width: int, height: int, doubles: bool = True) -> Puzzle:
        return Puzzle.blank(width, height)

    def clues(self, puzzle: Puzzle, from_marks: bool, budget: Budget) -> Clues:
        from lampline.lightup.analysis import Numbers

        return Numbers(cells.to_cells(puzzle, from_marks), puzzle.width, budget)

    def editor(self, clues: Clues, random: Random) -> Editor:
        from lampline.lightup.editing import NumberTrader

        return NumberTrader(clues, random)

    def canonical_form(self, puzzle: Puzzle) -> bytes:
        return canonical_form(cells.to_cells(puzzle), puzzle.width)

    def fix_in_words(self, puzzle: Puzzle, fix: Sequence[Edit]) -> str:
        changes, puts = [], []
        for row, column, new in fix:
            old, place = puzzle.grid[row][column], cell_name((row, column))
            if old in NUMBERS and new == BLOCK:
                changes.append(f"remove the {old} from {place}")
            elif old in NUMBERS:
                changes.append(f"change the {old} on {place} to {new}")
            elif old == BLOCK:
                puts.append(f"a {new} on {place}")
            else:
                things = {BULB: "a bulb", NO_BULB: "a no-bulb mark", BLOCK: "a new block"}
                puts.append(f"{things.get(str(new), f'a new block with a {new}')} on {place}")
        return "; ".join([*changes, f"put {listed(puts)}"] if puts else changes)

    def advice(self, puzzle: Puzzle, report: Report[Grid]) -> Iterator[str]:
        if report.fixes and len(report.fixes[0]) > 1:
            yield "To have a fix made, at any grade you choose, use: lampline lightup tune PUZZLE"

    def idea(self, technique: str) -> Idea:
        from lampline.explain.ideas import Idea, catalogue

        entry = catalogue(self.kind)[technique]
        puzzle = Puzzle(entry["example"].split())
        return Idea.among(self.explain(puzzle, from_marks=True).steps, technique, entry["text"], puzzle, [])

    def primer(self, puzzle: Puzzle) -> Primer:
        from lampline.lightup.picture import PRIMER

        return PRIMER

    def steps_for_hints(self, puzzle: Puzzle, limits: Limits) -> Sequence[Step]:
        """Hints go straight for the next bulb, where an explanation also takes steps that can wait."""
        if puzzle.width * puzzle.height > MOST_CELLS_TO_HINT:
            return super().steps_for_hints(puzzle, limits)
        steps: list[Step] = []
        while (hint := self.hint(puzzle, **limits)).step:
            steps += (news := [hint.step, *hint.further])
            puzzle = puzzle.edited([edit for step in news for edit in step.sets])
        return steps

    def solve_masks(self, masks: Sequence[int], *, width: int | None = None) -> list[int]:
        """Give the bulbs for a board without numbers. Both are an integer a row, leftmost cell highest."""
        width = len(masks) if width is None else width
        [solution] = self.search.find(cells.from_masks(masks, width), width, Budget())
        return cells.to_masks(solution, width)

    def hint(
        self,
        puzzle: Puzzle,
        *,
        mistakes_only: bool = False,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Hint:
        """Give the marks that are wrong, or else the steps to the next bulb. Lit cells count as marked."""
        from lampline.explain.explainer import Mark

        position = enumerate(cells.to_cells(puzzle, True))
        marks = [Mark(cell, symbols) for cell, symbols in position if symbols < cells.OPEN]
        return self.explainer.hint(puzzle, marks, mistakes_only, Budget(time_limit, memory_limit))

    def generate(
        self,
        *,
        size: Size | None = None,
        grade: str | None = None,
        technique: str | None = None,
        count: int = 1,
        seed: int | None = None,
        blocks: float | None = None,
        symmetry: str | None = None,
        style: str | None = None,
        digits: str | None = None,
        pattern: Puzzle | Sequence[str] | None = None,
        exclude: Iterable[Puzzle] = (),
        executor: Executor | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Iterator[Generated[Puzzle, Grid]]:
        """Make different puzzles with one solution each.

        `size` is a side (10 by default), or width and height. `grade` is a level or `"any"`; by default it is
        the technique's level, or medium. Both may be ramps, such as `"7..14"` and `"easy..expert"`. `blocks`
        is a percentage, and `digits` the numbers that may appear, such as `"12"`. A `pattern`, as a puzzle or
        its rows, keeps its blocks and numbers, and takes the place of `size`, `blocks`, `symmetry` and
        `style`. None is the same as a puzzle in `exclude`, even turned or mirrored.

        An order that cannot be met is never loosened: it raises `LimitError`, which says what to change.
        """
        from lampline.generate.batches import batch
        from lampline.generate.plan import planned
        from lampline.lightup.generating import orders

        budget = Budget(time_limit, memory_limit)
        size, order_for = orders(size, technique, blocks, symmetry, style, digits, pattern, budget)
        plan = planned(size, grade, count, technique, self.techniques)
        return batch(order_for, plan, self.canonical_form, exclude, seed, executor, budget)

    def draw(
        self,
        puzzle: Puzzle,
        *,
        solution: Sequence[str] | None = None,
        report: Report[Grid] | None = None,
        step: Step | None = None,
        earlier: Iterable[Step] = (),
        blamed: Iterable[Cell] = (),
        print: bool = False,
        cell: float | None = None,
        across: float | None = None,
    ) -> Drawing:
        """Draw the puzzle with its marks, their light and their faults; or a solution, a report or a step.

        `earlier` are the steps that lead from the marks to the position shown. `blamed` cells are flagged.
        `print` draws in black ink for a layout program. `cell` is a cell's side in millimetres, or
        `across` the whole picture's width.
        """
        from lampline.lightup.picture import picture
        from lampline.render.drawing import Drawing, styled

        drawing = Drawing(picture(puzzle, solution, report, step, earlier, blamed))
        return styled(drawing, print=print, cell=cell, across=across)


LIGHTUP = LightUp()

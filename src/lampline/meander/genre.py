"""Meanders as a `Genre`, and Simple Loop: the meander with no doubles whose clues are holes."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from lampline.genre import Genre, Part
from lampline.meander import cells, rules
from lampline.meander.puzzle import Grid, Puzzle, Rows
from lampline.meander.tiles import HOLE, TILES, UNKNOWN
from lampline.model.errors import BadInputError, InputWarning
from lampline.model.grid import cell_name, listed
from lampline.model.messages import named
from lampline.model.options import checked
from lampline.model.symmetry import canonical_form
from lampline.runtime.budget import Budget, Limits

if TYPE_CHECKING:
    from collections.abc import Mapping
    from concurrent.futures import Executor
    from pathlib import Path
    from random import Random

    from lampline.explain.ideas import Idea
    from lampline.explain.primer import Primer
    from lampline.formats.table import Formats
    from lampline.generate.batches import OrderMaker
    from lampline.generate.editing import Editor
    from lampline.generate.plan import Size
    from lampline.meander.marks import Turn
    from lampline.model.grid import Cell, Edit
    from lampline.model.report import Report
    from lampline.model.steps import Aim, Explanation, Generated, Hint, Level, Link, Step, Tuned
    from lampline.render.drawing import Drawing
    from lampline.solve.clues import Clues

ClueKind = Literal["tiles", "holes"]


class Meander(Genre[Puzzle, Grid]):
    name = kind = "meander"
    summary = "Meanders: fill a board with one closed path."
    counted = "double tile"

    to_cells = staticmethod(cells.to_cells)
    to_solution = to_position = staticmethod(cells.to_grid)
    judge = staticmethod(rules.check)

    def blank(self, width: int, height: int, doubles: bool = True) -> Puzzle:
        return Puzzle.blank(width, height, doubles=doubles)

    def clues(self, puzzle: Puzzle, from_marks: bool, budget: Budget) -> Clues:
        from lampline.meander.analysis import Tiles

        board = cells.to_cells(puzzle, from_marks)
        return Tiles(board, puzzle.width, budget, cells.ANY_TILE if puzzle.doubles else cells.ANY_SINGLE)

    def editor(self, clues: Clues, random: Random) -> Editor:
        from lampline.generate.editing import ClueTrader
        from lampline.meander.analysis import Holes
        from lampline.meander.editing import HoleEditor

        return HoleEditor(clues, random) if isinstance(clues, Holes) else ClueTrader(clues, random)

    def canonical_form(self, puzzle: Puzzle) -> bytes:
        board = cells.to_cells(puzzle).replace(bytes([cells.ANY_SINGLE]), bytes([cells.ANY_TILE]))
        return canonical_form(board, puzzle.width, cells.tile_images)

    def fix_in_words(self, puzzle: Puzzle, fix: Sequence[Edit]) -> str:
        parts, puts = [], []
        for row, column, new in fix:
            if (old := puzzle.grid[row][column]) in TILES and new == UNKNOWN:
                parts.append(f"remove the {old} from {cell_name((row, column))}")
            elif old in TILES:
                parts.append(f"change the {old} on {cell_name((row, column))} to {new}")
            elif new in TILES:
                puts.append(f"tile {new} on {cell_name((row, column))}")
        parts += [f"put {listed(puts)}"] if puts else []
        for new, one, several in (
            (HOLE, "put a hole", "put holes"),
            (UNKNOWN, "remove the hole", "remove the holes"),
        ):
            if places := [
                cell_name((r, c)) for r, c, value in fix if value == new and puzzle.grid[r][c] <= 0
            ]:
                parts.append(f"{several if places[1:] else one} on {listed(places)}")
        return "; ".join(parts)

    def advice(self, puzzle: Puzzle, report: Report[Grid]) -> Iterator[str]:
        from lampline.meander.analysis import advice

        return advice(puzzle, report)

    def idea(self, technique: str) -> Idea:
        from lampline.explain.ideas import Idea, catalogue
        from lampline.meander.explaining import example_position

        entry = catalogue(self.kind)[technique]
        puzzle, links = example_position(entry["example"], entry.get("doubles", True))
        steps = self.explain(puzzle, from_marks=True, links=links).steps
        return Idea.among(steps, technique, entry["text"], puzzle, links)

    def primer(self, puzzle: Puzzle) -> Primer:
        from lampline.meander import primers

        return primers.MEANDER if puzzle.doubles else primers.WITHOUT_DOUBLES

    def obstacle(self, puzzle: Puzzle, budget: Budget) -> tuple[tuple[Cell, ...], str] | None:
        from lampline.meander.art.trimming import obstacle

        return obstacle(puzzle, budget)

    def parse(
        self,
        text: str | bytes | Mapping[str, object],
        *,
        format: str | None = None,
        width: int | None = None,
        doubles: bool = True,
        legend: str | None = None,
        field: str | None = None,
    ) -> Puzzle:
        """Read one puzzle, in any format. With `doubles=False` it allows none, whatever the text says.

        `format` overrides detection, and `width` sizes a form that has no size.
        `legend` says what a grid's own symbols mean, as in "unknown=0 hole=1".
        A record may be a dict, and `field` names the key of a record that holds the puzzle.
        """
        return self.formats.parse(text, format, width, doubles, legend, field=field)

    def complete(self, grid: Rows, *, doubles: bool = True) -> list[list[int]] | None:
        """Give a solution of a grid of tiles, or None if it has none."""
        solution = self.solve(Puzzle(grid, doubles=doubles), uniqueness=False).solution
        return list(map(list, solution)) if solution else None

    def analyze(
        self,
        puzzle: Puzzle,
        *,
        clues: ClueKind = "tiles",
        from_marks: bool = False,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Report[Grid]:
        """Say where a puzzle is loose and how to mend it, which clues it can spare, or which clash.

        With `clues="holes"`, a board of holes alone is mended by making and filling holes.
        """
        genre = self._with(clues)
        return Genre.analyze(
            genre, puzzle, from_marks=from_marks, time_limit=time_limit, memory_limit=memory_limit
        )

    def tune(
        self,
        puzzle: Puzzle,
        *,
        grade: Aim | None = None,
        count: int = 1,
        seed: int | None = None,
        clues: ClueKind = "tiles",
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> list[Tuned[Puzzle, Grid]]:
        """Give up to `count` choices of a few edits that leave one solution, with the fewest edits first.

        `grade` is a level, or `"harder"` or `"easier"`. Without it, any grade will do. If there is no choice,
        it raises `LimitError`, which says what was reached.
        With `clues="holes"`, a board of holes alone is tuned by making and filling holes.
        """
        limits: Limits = {"time_limit": time_limit, "memory_limit": memory_limit}
        return Genre.tune(self._with(clues), puzzle, grade=grade, count=count, seed=seed, **limits)

    def count(
        self,
        puzzle: Puzzle,
        *,
        up_to_symmetry: bool = False,
        from_marks: bool = False,
        checkpoint: str | Path | None = None,
        jobs: int | None = None,
        executor: Executor | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> int:
        """Count the solutions exactly. With a `checkpoint` folder, the work is saved there and resumed.

        It runs on `jobs` threads (by default all cores). A blank or sparse board can use an `executor`.
        """
        from lampline.count.frontier import Means
        from lampline.meander.dense.symmetric import count_up_to_symmetry

        board, budget = cells.to_cells(puzzle, from_marks), Budget(time_limit, memory_limit)
        means = Means.of(budget, checkpoint, jobs, executor)
        total = self.frontier.count(board, puzzle.width, means)
        if not up_to_symmetry:
            return total
        return count_up_to_symmetry(
            board, puzzle.width, total, budget, checkpoint=means.folder, jobs=jobs, executor=executor
        )

    def explain(
        self,
        puzzle: Puzzle,
        *,
        from_marks: bool = False,
        links: Iterable[Link] = (),
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Explanation:
        """Give a solving path, always by the easiest step there is. It ends where no more tiles are forced.

        It starts from any `links` that a player has drawn or crossed out.
        """
        from lampline.meander.explaining import link_marks

        with self._saying_why(puzzle, from_marks, budget := Budget(time_limit, memory_limit)):
            return self.explainer.explain(puzzle, from_marks, budget, link_marks(puzzle, links))

    def hint(
        self,
        puzzle: Puzzle,
        *,
        links: Iterable[Link] = (),
        turns: Iterable[Turn] = (),
        mistakes_only: bool = False,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Hint:
        """Give the marks that are wrong, or else the steps to the next tile.

        `links` are those drawn or crossed out. `turns` are arcs whose cells may still become doubles.
        """
        from lampline.meander.explaining import link_marks, tile_marks, turn_marks

        marks, budget = tile_marks(puzzle) + link_marks(puzzle, links), Budget(time_limit, memory_limit)
        # A turn can be a mistake, but no technique starts from one.
        if arcs := turn_marks(puzzle, turns):
            verdict = self.explainer.hint(puzzle, marks + arcs, True, budget)
            if verdict.mistakes or mistakes_only:
                return verdict
        return self.explainer.hint(puzzle, marks, mistakes_only, budget)

    def generate(
        self,
        *,
        size: Size | None = None,
        grade: str | None = None,
        technique: str | None = None,
        count: int = 1,
        seed: int | None = None,
        doubles: bool = True,
        clues: ClueKind = "tiles",
        exclude: Iterable[Puzzle] = (),
        executor: Executor | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Iterator[Generated[Puzzle, Grid]]:
        """Make different puzzles with one solution each, that give at most half their tiles.

        With `clues="holes"` they are Simple Loops: they give holes alone, and have no doubles.
        None is the same as a puzzle in `exclude`, even turned or mirrored.

        `size` is a side (10 by default), or width and height. `grade` is a level or `"any"`; by default it is
        the technique's level, or medium. Both may be ramps, such as `"6..12"` and `"easy..hard"`. An order
        that cannot be met is never loosened: it raises `LimitError`, which says what to change.
        """
        from lampline.generate.batches import batch
        from lampline.generate.plan import planned

        genre = self._with(clues)
        order_for = genre._orders(technique, checked("doubles", doubles, bool))
        plan = planned(size, grade, count, technique, genre.techniques, genre._fits)
        budget = Budget(time_limit, memory_limit)
        return batch(order_for, plan, self.canonical_form, exclude, seed, executor, budget)

    def draw(
        self,
        puzzle: Puzzle | None = None,
        *,
        solution: Rows | None = None,
        report: Report[Grid] | None = None,
        step: Step | None = None,
        earlier: Iterable[Step] = (),
        blamed: Iterable[Cell] = (),
        print: bool = False,
        cell: float | None = None,
        across: float | None = None,
        links: Iterable[Link] = (),
        turns: Iterable[Turn] = (),
        fill: bool = False,
        plot: bool = False,
        paper: str | None = "a4",
        margin: float = 15,
        pen: float | None = None,
        photo: bytes | None = None,
        every_cell: bool = False,
        image: bytes | None = None,
        invert: bool = False,
        text: str | None = None,
        font: str | Path | None = None,
        each_piece: bool = False,
        trim: bool = False,
        size: int | tuple[int, int] | None = None,
        doubles: bool = True,
        seed: int = 0,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Drawing:
        """Draw the puzzle with its marks and their faults; or a solution, a report or a step; or line art.

        `earlier` are the steps that lead from the marks to the position shown. `blamed` cells are flagged.
        `links` and `turns` are a player's, as in `hint`. `fill` colours the loop's inside. `plot` gives a
        solution's curve alone, on `paper` (a name, or `"WxH"`), with all lengths in millimetres.
        `print` draws in black ink for a layout program. `cell` is a cell's side in millimetres, or
        `across` the whole picture's width.

        For line art, give a `photo`, an `image` or a `text` in place of the puzzle, within `size` cells; or a
        puzzle with `each_piece` or `trim`. The line is then found here, and `seed` picks it.
        """
        from pathlib import Path

        from lampline.meander.art.line_art import LineArt
        from lampline.meander.picture import picture
        from lampline.render.drawing import styled, warning_of

        art = LineArt(
            fill=fill, plot=plot, paper=paper, margin=margin, pen=pen, photo=photo, every_cell=every_cell,
            image=image, invert=invert, text=text, font=Path(font) if font else None, each_piece=each_piece,
            trim=trim, size=(size, size) if isinstance(size, int) else size, doubles=doubles, seed=seed,
        )  # fmt: skip
        if puzzle is not None and not (art.sources or each_piece or trim):
            drawing = art.of_position(
                puzzle, picture(puzzle, solution, report, step, earlier, blamed, fill, links, turns)
            )
        elif solution or report or step:
            raise BadInputError("line art finds its own line, so it takes no solution, report or step")
        else:
            budget = Budget(time_limit, memory_limit)
            shape = art.shape(puzzle, budget)
            drawing = art.of_line(shape.puzzle, shape.line or art.line(shape.puzzle, budget))
        if warning := warning_of(drawing):
            warnings.warn(warning, InputWarning, stacklevel=2)
        return styled(drawing, print=print, cell=cell, across=across)

    def _with(self, clues: ClueKind) -> Meander:
        return SIMPLE_LOOP if checked("clues", clues, ClueKind) == "holes" else self

    def _fits(self, width: int, height: int) -> bool:
        """Whether a ramp of sizes should stop at this one."""
        return width * height % 2 == 0

    def _orders(self, technique: str | None, doubles: bool) -> OrderMaker[Puzzle, Grid]:
        from lampline.meander.generating import NEED_DOUBLES, Order

        if technique in NEED_DOUBLES and not doubles:
            raise BadInputError(f"{technique} needs double tiles: allow them, or ask for another technique")
        return lambda width, height, level: Order(width, height, level, doubles)


class SimpleLoop(Meander):
    name = "simpleloop"
    summary = "Simple Loop: a meander with no doubles, whose clues are holes."

    formats: Part[Formats[Puzzle]] = Part("formats.SIMPLE_LOOP_FORMATS")
    techniques: Part[Mapping[str, Level]] = Part("generating.SIMPLE_LOOP_TECHNIQUES")

    def holds(self, puzzle: Puzzle) -> bool:
        """Whether a meander is a Simple Loop."""
        return not puzzle.doubles and not puzzle.cells_with(TILES)

    def blank(self, width: int, height: int, doubles: bool = False) -> Puzzle:
        return Puzzle.blank(width, height, doubles=False)

    def clues(self, puzzle: Puzzle, from_marks: bool, budget: Budget) -> Clues:
        """Holes can mend only a board of holes alone. One with tiles or marks is mended by tiles."""
        from lampline.meander.analysis import Holes

        board = cells.to_cells(puzzle, from_marks)
        if puzzle.doubles:
            raise BadInputError("a Simple Loop has no double tiles: give " + named("doubles", False))
        if set(board) <= {0, cells.ANY_SINGLE}:
            return Holes(board, puzzle.width, budget, cells.ANY_SINGLE)
        return super().clues(puzzle, from_marks, budget)

    def primer(self, puzzle: Puzzle) -> Primer:
        from lampline.meander import primers

        return primers.SIMPLE_LOOP

    def _fits(self, width: int, height: int) -> bool:
        return True

    def _orders(self, technique: str | None, doubles: bool) -> OrderMaker[Puzzle, Grid]:
        from lampline.meander.generating import SimpleLoopOrder

        return SimpleLoopOrder


MEANDER, SIMPLE_LOOP = Meander(), SimpleLoop()

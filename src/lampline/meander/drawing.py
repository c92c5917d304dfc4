"""Pictures, plots and line art of meanders."""

from collections.abc import Iterable

from lampline.meander.picture import picture
from lampline.meander.puzzle import Grid, Puzzle, Rows
from lampline.meander.tiles import UNKNOWN
from lampline.model.errors import BadInputError
from lampline.model.grid import Cell
from lampline.model.puzzle import check_kind
from lampline.model.results import Report
from lampline.model.steps import Step
from lampline.render.drawing import Drawing
from lampline.render.plot import Plot


def draw(
    puzzle: Puzzle,
    *,
    solution: Rows | None = None,
    report: Report[Grid] | None = None,
    step: Step | None = None,
    earlier: Iterable[Step] = (),
    blamed: Iterable[Cell] = (),
    fill: bool = False,
    plot: bool = False,
    paper: str = "a4",
    margin: float = 15,
    pen: float | None = None,
) -> Drawing:
    """The puzzle with its marks and their faults; or a solution, a report or a step.

    `earlier` are the steps that lead from the marks to the position shown. `blamed` cells are flagged.
    `fill` colours the loop's inside. `plot` gives a solution's curve alone, on `paper` (a name, or `"WxH"`),
    with all lengths in millimetres.
    """
    check_kind(puzzle, Puzzle.kind)
    shown = picture(puzzle, solution, report, step, earlier, blamed, fill)
    if not plot:
        return Drawing(shown)
    tiled = {arc[:2] for arc in shown.arcs}
    if shown.has_rulers or not tiled or not tiled.issuperset(puzzle.cells_with([UNKNOWN])):
        raise BadInputError("a plot is the one closed path of a solution, and this is no solution")
    return Drawing(shown, Plot.fitting(shown, paper, margin, pen))

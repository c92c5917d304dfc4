"""Pictures, plots and line art of meanders."""

import warnings
from collections.abc import Iterable
from pathlib import Path

from lampline.meander.marks import Turn
from lampline.meander.picture import picture, unchecked_picture
from lampline.meander.puzzle import Grid, Puzzle, Rows
from lampline.meander.tiles import UNKNOWN
from lampline.model.errors import BadInputError, InputWarning
from lampline.model.grid import Cell
from lampline.model.puzzle import check_kind
from lampline.model.results import Report
from lampline.model.steps import Link, Step
from lampline.render.drawing import Drawing, warning_of
from lampline.render.plot import LETTER_PEN_SHARE, PEN_SHARE, PHOTO_PEN_SHARE, Paper, Plot
from lampline.render.shapes import CENTRE, Picture
from lampline.runtime.budget import Budget


def draw(
    puzzle: Puzzle | None = None,
    *,
    solution: Rows | None = None,
    report: Report[Grid] | None = None,
    step: Step | None = None,
    earlier: Iterable[Step] = (),
    blamed: Iterable[Cell] = (),
    links: Iterable[Link] = (),
    turns: Iterable[Turn] = (),
    fill: bool = False,
    plot: bool = False,
    paper: str = "a4",
    margin: float = 15,
    pen: float | None = None,
    photo: bytes | None = None,
    every_cell: bool = False,
    image: bytes | None = None,
    text: str | None = None,
    font: str | Path | None = None,
    each_piece: bool = False,
    trim: bool = False,
    size: int | tuple[int, int] | None = None,
    seed: int = 0,
) -> Drawing:
    """The puzzle with its marks and their faults; or a solution, a report or a step; or line art.

    `earlier` are the steps that lead from the marks to the position shown. `blamed` cells are flagged.
    `links` and `turns` are a player's, as in `hint`.
    `fill` colours the loop's inside. `plot` gives a solution's curve alone, on `paper` (a name, or `"WxH"`),
    with all lengths in millimetres.

    For line art, give a `photo`, an `image` or a `text` in place of the puzzle, within `size` cells; or a
    puzzle with `each_piece` or `trim`. The line is then found here, and `seed` picks it.
    """
    sheet = Paper(paper, margin, pen) if plot or photo is not None else None
    if sum(source is not None for source in (puzzle, photo, image, text)) != 1:
        raise BadInputError("expected a meander.Puzzle, a photo, an image or a text, and just one of them")
    if puzzle is not None:
        check_kind(puzzle, Puzzle.kind)
    if puzzle is not None and not (each_piece or trim):
        shown = picture(puzzle, solution, report, step, earlier, blamed, fill, links, turns)
        return _warned(_position(puzzle, shown, sheet))
    if solution or report or step:
        raise BadInputError("line art finds its own line, so it takes no solution, report or step")
    from lampline.meander.shape import filling, image as images, photo as photos, trimming

    budget, room = Budget(), (size, size) if isinstance(size, int) else size
    if sheet and photo is not None:
        tiles = photos.portrait(photo, budget, size=room, paper=sheet, every_cell=every_cell, seed=seed)
        return _warned(photo_drawing(tiles, fill, sheet))
    if text is not None:
        room = room or (sheet.cells(LETTER_PEN_SHARE, sideways=True) if sheet else None)
        puzzle = images.from_text(text, budget, font=Path(font) if font else None, size=room)
        each_piece = trim = True
    shape = puzzle or images.from_image(image or b"", budget, size=room)
    shape = trimming.trimming(shape, budget, each_piece).puzzle if trim else shape
    tiles = filling.filled(shape, budget, seed=seed, each_piece=each_piece, keep_openings=fill)
    return _warned(art_drawing(shape, tiles, fill, sheet))


def _position(puzzle: Puzzle, shown: Picture, paper: Paper | None) -> Drawing:
    if paper is None:
        return Drawing(shown)
    tiled = {arc[:2] for arc in shown.arcs if CENTRE not in arc[2:]}
    if shown.has_rulers or not tiled.issuperset(puzzle.cells_with([UNKNOWN])):
        raise BadInputError("a plot is the one closed path of a solution, and this is no solution")
    return Drawing(shown, Plot.fitting(shown, paper))


def art_drawing(
    shape: Puzzle, tiles: Grid, fill: bool, paper: Paper | None, pen_share: float = PEN_SHARE
) -> Drawing:
    """The tiles are not checked, since they may make a loop in each piece."""
    shown = unchecked_picture(shape, tiles, fill)
    return Drawing(shown, Plot.fitting(shown, paper, pen_share) if paper else None)


def photo_drawing(tiles: Grid, fill: bool, paper: Paper | None) -> Drawing:
    """A cell that the line leaves out is white, unlike a hole."""
    return art_drawing(Puzzle.blank(len(tiles[0]), len(tiles)), tiles, fill, paper, PHOTO_PEN_SHARE)


def _warned(drawing: Drawing) -> Drawing:
    if warning := warning_of(drawing):
        warnings.warn(warning, InputWarning, stacklevel=3)
    return drawing

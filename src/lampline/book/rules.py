"""How a book shows a puzzle, and the rules that it follows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

from lampline.explain.primer import Primer
from lampline.genres import genre_of
from lampline.model.puzzle import AnyGrid, AnyPuzzle
from lampline.render.shapes import Emphasis, Fill, Frames, Labels, Picture, Shape, Tone


def rules_for(puzzle: AnyPuzzle) -> Primer:
    return genre_of(puzzle).primer(puzzle)


def example_pictures(rules: Primer) -> Iterator[Picture]:
    """The example after each stage. All but the last have their news framed."""
    example = rules.example
    for before, after in pairwise([example.grid, *rules.stages]):
        cells = product(range(example.height), range(example.width))
        news = tuple((r, c) for r, c in cells if before[r][c] != after[r][c] and after != rules.stages[-1])
        yield printable(picture_of(example.marked(after)), Frames(news, Emphasis.EVIDENCE))


def picture_of(puzzle: AnyPuzzle, solution: AnyGrid | None = None, **look: Any) -> Picture:
    """With every number bright, since a dimmed one is hard to read in small print."""
    picture = genre_of(puzzle).draw(puzzle, solution=solution, **look).picture
    shapes = (
        shape._replace(tone=Tone.PAPER) if isinstance(shape, Labels) else shape for shape in picture.board
    )
    return replace(picture, board=tuple(shapes))


def printable(picture: Picture, *more: Shape) -> Picture:
    """In black ink a lit cell would be the darker one, so beams show the light by themselves."""
    kept = (shape for shape in picture.board if not (isinstance(shape, Fill) and shape.tone is Tone.LIGHT))
    return replace(picture, board=(*kept, *more))

"""How a book shows a puzzle, and the rules that it follows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

from lampline.explain.primer import Primer
from lampline.genres import genre_of
from lampline.model.puzzle import AnyGrid, AnyPuzzle
from lampline.render.print_style import in_black
from lampline.render.shapes import Emphasis, Frames, Picture


def rules_for(puzzle: AnyPuzzle) -> Primer:
    return genre_of(puzzle).primer(puzzle)


def example_pictures(rules: Primer) -> Iterator[Picture]:
    """The example after each stage. All but the last have their news framed."""
    example = rules.example
    for before, after in pairwise([example.grid, *rules.stages]):
        cells = product(range(example.height), range(example.width))
        news = tuple((r, c) for r, c in cells if before[r][c] != after[r][c] and after != rules.stages[-1])
        picture = in_black(picture_of(example.marked(after)))
        yield replace(picture, board=(*picture.board, Frames(news, Emphasis.EVIDENCE)))


def solved_example(rules: Primer) -> Picture:
    """Without the crosses of its last stage, which only the worked example explains."""
    example = rules.example
    return in_black(picture_of(example, genre_of(example).solve(example).solution))


def picture_of(puzzle: AnyPuzzle, solution: AnyGrid | None = None, **look: Any) -> Picture:
    return genre_of(puzzle).draw(puzzle, solution=solution, **look).picture

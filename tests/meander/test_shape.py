from io import BytesIO
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageDraw

from lampline import BadInputError, NoSolutionError, meander
from lampline.meander.art.filling import filled, most_open, pieces_of
from lampline.meander.art.image import from_image, from_text
from lampline.meander.art.trimming import Shape, trimming as trimming_within
from lampline.runtime.budget import Budget
from support.brute_force import meander_solutions


def trimming(puzzle):
    return trimming_within(puzzle, Budget())


def png(image):
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def shape(rows, doubles=True):
    return meander.Puzzle([[-(cell == "#") for cell in row] for row in rows.split("/")], doubles=doubles)


def speckled(rng, side, doubles):
    rows = [[-(rng.random() < 0.12) for _ in range(side)] for _ in range(side)]
    return meander.Puzzle([[0, 0, *row[2:]] for row in rows[:2]] + rows[2:], doubles=doubles)


@pytest.mark.parametrize(
    ("mode", "paper", "ink"),
    [("1", 1, 0), ("RGB", "ivory", "navy"), ("RGBA", (0, 0, 0, 0), "black"), ("I;16", 60000, 9000)],
)
def test_a_small_image_gives_a_cell_for_each_pixel(mode, paper, ink):
    image = Image.new(mode, (3, 2), paper)
    ImageDraw.Draw(image).point([(0, 0), (1, 1)], ink)
    assert from_image(png(image)).grid == ((0, -1, -1), (-1, 0, -1))


def test_a_large_image_is_cropped_and_fitted():
    image = Image.new("L", (900, 900), 0)
    image.paste(255, (100, 100, 500, 300))
    assert from_image(png(image), invert=True) == meander.Puzzle.blank(80, 40)
    assert from_image(png(image), size=(10, 10), invert=True) == meander.Puzzle.blank(10, 5)


@pytest.mark.parametrize(
    "data", [b"", b"<svg/>", png(Image.new("L", (9, 9), 255)), png(Image.new("L", (90, 90)))[:50]]
)
def test_an_image_without_a_shape_is_bad_input(data):
    with pytest.raises(BadInputError, match="the image"):
        from_image(data)


@pytest.mark.parametrize(
    ("puzzle", "trouble"),
    [
        (shape("..#./..##"), "Cut off from the main part: r1c4."),
        (shape("..../..##"), "No way both in and out: r1c3 and r1c4."),
        (shape("....#../......./....###"), "No way both in and out: r1c6, r1c7, r2c5, r2c6 and r2c7."),
        (shape(".../.#./.../#.#"), "No way both in and out: r4c2."),
    ],
)
def test_the_trouble_is_named(puzzle, trouble):
    assert trimming(puzzle).told("Found.").startswith(f"Found. {trouble}")
    assert len(trimming(puzzle).troubles) == 1


@pytest.mark.parametrize(("side", "doubles", "cause"), [(3, True, "Too tight"), (15, False, "chessboard")])
def test_an_odd_square_loses_one_cell(side, doubles, cause):
    found = trimming(meander.Puzzle.blank(side, side, doubles=doubles))
    assert len(found.cells) == 1
    assert cause in next(iter(found.troubles))


@pytest.mark.parametrize("doubles", [True, False])
def test_only_a_shape_without_a_solution_is_trimmed_and_then_it_has_one(doubles):
    rng = Random(1)
    for puzzle in (speckled(rng, rng.randint(3, 5), doubles) for _ in range(40)):
        found = trimming(puzzle)
        assert bool(found.cells) != bool(meander_solutions(puzzle))
        assert meander_solutions(found.puzzle)


@pytest.mark.parametrize("doubles", [True, False])
def test_the_cells_of_a_grown_loop_have_a_solution(doubles):
    rng = Random(2)
    for _ in range(10):
        board = Shape(speckled(rng, 12, doubles), Budget())
        assert meander.solve(board.board(board.grown(board.trunk())), uniqueness=False).solution


def test_a_ring_can_keep_its_opening():
    solutions = meander_solutions(shape("...../...../..#../...../....."))
    texts = {s: meander.draw(meander.Puzzle(s), fill=True).text() for s in solutions}
    assert any("░███░" in text for text in texts.values())
    assert "░███" not in texts[most_open(solutions)]


def test_what_cannot_be_trimmed_is_refused():
    with pytest.raises(NoSolutionError, match="too thin"):
        trimming(shape("...."))
    with pytest.raises(BadInputError, match="given tiles"):
        trimming(meander.Puzzle([[0, 6], [0, 0]]))


def test_no_clock_decides_a_trimming(clock):
    puzzle = speckled(Random(3), 16, False)
    found = trimming(puzzle)
    clock.tick = 3600
    assert trimming(puzzle) == found


@pytest.mark.parametrize(
    ("opening", "size"), [('width="40" height="20"', (80, 40)), ('width="20mm" height="80mm"', (20, 80))]
)
def test_an_svg_is_a_shape(opening, size):
    svg = f'\ufeff<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" {opening}>'
    svg += '<rect fill="orange" width="100%" height="100%"/></svg>'
    assert from_image(svg.encode()) == meander.Puzzle.blank(*size)


@pytest.mark.parametrize("doubles", [True, False])
def test_each_piece_gets_one_loop(doubles):
    rng = Random(4)
    for seed in range(8):
        rows = [[-(rng.random() < 0.1 or 6 in (r, c)) for c in range(14)] for r in range(12)]
        board = trimming_within(meander.Puzzle(rows, doubles=doubles), Budget(), each_piece=True).puzzle
        tiles = filled(board, Budget(), seed=seed, each_piece=True, keep_openings=False)
        pieces = pieces_of(board, board.cells_with([0]))
        assert len(pieces) >= 4
        assert [fault.rule for fault in meander.check(board, tiles).faults] == ["several-loops"] * (
            len(pieces) - 1
        )


def test_a_part_beyond_a_neck_becomes_a_piece():
    found = trimming_within(
        shape("....###..../.........../....###..../....###...."), Budget(), each_piece=True
    )
    assert found.cells == ((1, 4), (1, 5), (1, 6))


@pytest.mark.parametrize(("text", "loops"), [("LOVE", 4), ("i\nZoe\u0308", 7)])
def test_each_letter_is_one_closed_path(text, loops):
    (path,) = ElementTree.fromstring(meander.draw(text=text, size=60, plot=True).svg())
    assert path.get("d").count("M") == path.get("d").count("Z") == loops


@pytest.mark.parametrize(
    ("text", "options", "complaint"),
    [(" ", {}, "1 to 200"), ("a☃", {}, r"U\+2603"), ("a", {"font": Path(__file__)}, "not a TrueType")],
)
def test_words_that_cannot_be_drawn_are_refused(text, options, complaint):
    with pytest.raises(BadInputError, match=complaint):
        from_text(text, Budget(), **options)


@pytest.mark.parametrize(
    ("background", "parts", "invert", "row"),
    [
        ("white", ["black", "orange", "yellow", "pink", "ivory"], False, (-1, 0, 0, 0, 0, -1, -1)),
        ((0, 0, 0, 0), ["gold", "white"], False, (-1, 0, -1, -1)),
        ("yellow", ["black", "white", "cyan"], False, (-1, 0, -1, 0, -1)),
        ("black", ["white", "blue"], True, (-1, 0, 0, -1)),
        ("white", ["black", "orange"], True, (0, -1, -1, 0)),
    ],
)
def test_a_colour_stands_out_from_the_background(background, parts, invert, row):
    image = Image.new("RGBA", (len(row), 3), background)
    for column, part in enumerate(parts, 1):
        image.paste(part, (column, 1, column + 1, 2))
    assert from_image(png(image), invert=invert).grid[1] == row

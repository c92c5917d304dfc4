from io import BytesIO
from random import Random
from statistics import correlation

import pytest
from PIL import Image, ImageDraw, ImageFilter

from lampline import BadInputError, InputWarning, LimitError, meander
from lampline._kernel.halftone import Annealer
from lampline.meander.art.cutting import cut_out
from lampline.meander.art.photo import portrait
from lampline.meander.cells import to_grid
from lampline.render.plot import Paper
from lampline.runtime import progress
from lampline.runtime.budget import Budget
from support.pictures import plotted_points

INK = {-1: 0, 1: 162, 2: 162, 3: 128, 4: 128, 5: 128, 6: 128, 7: 255, 8: 255}


@pytest.fixture(scope="module")
def face():
    image = Image.linear_gradient("L").resize((300, 200))
    pen = ImageDraw.Draw(image)
    pen.ellipse((80, 20, 220, 180), 230)
    for box in ((105, 60, 135, 85), (165, 60, 195, 85), (115, 130, 185, 150)):
        pen.ellipse(box, 20)
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def tiles_of(photo, size=(60, 60), paper=None, every_cell=False, seed=0, budget=None, **more):
    return portrait(
        photo, budget or Budget(), size=size, paper=paper or Paper(), every_cell=every_cell, seed=seed, **more
    )


def is_one_loop(tiles):
    return meander.check(meander.Puzzle([[min(tile, 0) for tile in row] for row in tiles]), tiles).ok


def likeness(tiles, photo):
    ink = Image.frombytes("L", (len(tiles[0]), len(tiles)), bytes(INK[tile] for row in tiles for tile in row))
    grey = Image.open(BytesIO(photo)).resize(ink.size)
    return -correlation(*(image.filter(ImageFilter.GaussianBlur(1.4)).tobytes() for image in (ink, grey)))


@pytest.mark.kernel
@pytest.mark.parametrize("every_cell", [False, True])
def test_the_line_is_one_loop_at_every_stage(every_cell):
    rng = Random(1)
    for width, height in [(w, h) for w in range(6, 11) for h in range(6, 11)] + [(31, 40)]:
        tones = rng.choice([bytes(width * height), rng.randbytes(width * height)])
        annealer = Annealer(tones, width, every_cell, rng.getrandbits(64), Budget())
        for temperature in (5, 0.3, 0, None):
            tiles = to_grid(annealer.tiles(), width)
            assert is_one_loop(tiles)
            assert not every_cell or min(map(min, tiles)) > 0
            for _ in range(10 * (temperature is not None)):
                annealer.sweep(temperature, Budget())


@pytest.mark.kernel
@pytest.mark.parametrize(("tones", "width"), [(b"", 1), (bytes(12), 3), (bytes(17), 4), (bytes(16), -4)])
def test_the_kernel_refuses_what_is_no_board(tones, width):
    with pytest.raises(ValueError, match="board"):
        Annealer(tones, width, False, 0, Budget())


@pytest.mark.parametrize("every_cell", [False, True])
def test_the_ink_follows_the_picture(face, every_cell):
    tiles = tiles_of(face, (90, 90), every_cell=every_cell)
    assert (len(tiles[0]), len(tiles)) == (90, 60)
    assert is_one_loop(tiles)
    assert likeness(tiles, face) > 0.9


def test_inverted_ink_follows_the_light(face):
    assert likeness(tiles_of(face, invert=True), face) < -0.85


@pytest.mark.parametrize(
    ("mode", "ground", "invert"), [("LA", (0, 0), False), ("LA", (0, 0), True), ("L", 255, False)]
)
def test_a_background_stays_blank_but_for_a_lane_between_pieces(mode, ground, invert):
    image = Image.new(mode, (60, 30), ground)
    for box in ((3, 3, 22, 27), (38, 3, 57, 27)):
        ImageDraw.Draw(image).ellipse(box, (90, 255)[: len(mode)])
    image.save(file := BytesIO(), "PNG")
    tiles = tiles_of(file.getvalue(), invert=invert)
    columns = [sum(row[column] > 0 for row in tiles) for column in range(60)]
    assert is_one_loop(tiles)
    assert (columns[:3], columns[26:35], columns[58:]) == ([0] * 3, [2] * 9, [0] * 2)
    assert min(columns[12], columns[47]) > 12


def test_any_cut_leaves_one_loop(face):
    rng, tiles = Random(2), tiles_of(face, (36, 36))
    for _ in range(40):
        rows, columns = rng.sample(range(24), 3), rng.sample(range(36), 4)
        blank = {
            (r, c) for r in range(24) for c in range(36) if r in rows or c in columns or rng.random() < 0.02
        }
        assert is_one_loop(cut_out(tiles, blank, rng, Budget()))


def test_a_picture_that_is_all_clear_is_refused():
    Image.new("LA", (20, 20)).save(file := BytesIO(), "PNG")
    with pytest.raises(BadInputError, match="all background"):
        tiles_of(file.getvalue(), (20, 20))


def test_at_the_usual_pen_the_arcs_of_a_double_stand_apart(face):
    plot = meander.draw(photo=face, size=20).plot
    assert plot.cell * (2**0.5 - 1) - plot.pen > plot.pen / 2


def test_a_seed_repeats_the_line(face):
    assert (
        tiles_of(face, (20, 20), seed=1)
        == tiles_of(face, (20, 20), seed=1)
        != tiles_of(face, (20, 20), seed=2)
    )


def test_without_a_size_the_cells_suit_the_pen(face, recwarn):
    drawing = meander.draw(photo=face, paper="a6", pen=1)
    assert (drawing.picture.width, drawing.picture.height) == (27, 18)
    assert len(plotted_points(drawing.svg())) > 27 * 18 / 2
    assert not recwarn
    with pytest.warns(InputWarning, match="merges lines"):
        meander.draw(photo=face, paper="a6", pen=1, size=60)


def test_a_limit_ends_the_annealing(face, clock):
    class SecondPerSweep:
        def pulse(self):
            pass

        def report(self, task, done, total):
            clock.now = clock.START + done

    with progress.listening(SecondPerSweep()), pytest.raises(LimitError, match="time limit"):
        tiles_of(face, budget=Budget(10))
    assert clock.now == clock.START + 11


def test_what_cannot_be_drawn_is_refused(face):
    with pytest.raises(LimitError, match="memory limit"):
        tiles_of(face, (2000, 2000), budget=Budget(memory_limit=1 << 30))
    with pytest.raises(BadInputError, match="would get 4x3"):
        tiles_of(face, (4, 4))

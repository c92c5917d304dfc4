import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import ImageChops, ImageStat

from lampline import BadInputError, LimitError, Report, Step, lightup, meander
from lampline.render.drawing import Drawing, rendered
from lampline.render.shapes import Emphasis, Frames, Picture
from lampline.runtime.budget import Budget
from support.pictures import grey, needs_poppler, pdf_image, poppler

BOARD = lightup.Puzzle(["*.#", "+1."])
LOOP = meander.Puzzle([[0, 6, 0, 0], [4, 0, 0, 0], [0, 0, 0, 2], [0, 3, 0, 0]])
SOLVED = [[5, 6, 5, 6], [4, 8, 3, 2], [5, 7, 6, 2], [4, 3, 4, 3]]


def test_a_drawing_is_a_value_that_shows_itself():
    drawing = lightup.draw(BOARD)
    assert pickle.loads(pickle.dumps(drawing)) == drawing
    assert drawing._repr_svg_() == drawing.svg()
    assert drawing.pdf() == lightup.draw(BOARD).pdf()


def test_sentences_stay_text():
    step = Step("any", "easy", '<b> & "\x01" </text>', ((0, 0),), ())
    svg = ElementTree.fromstring(lightup.draw(BOARD, step=step).svg())
    assert '<b> & " " </text>' in [element.text for element in svg]


def test_a_terminal_gets_escape_codes_only_on_request():
    drawing = lightup.draw(BOARD)
    assert "\x1b" not in drawing.text()
    assert all(row.endswith("\x1b[0m│") for row in drawing.text(colour=True).splitlines() if "\x1b" in row)
    assert "\x1b[" in drawing.text(colour=True)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (Emphasis.FAULT, Emphasis.EVIDENCE),
        (Emphasis.FAULT, Emphasis.CONCLUSION),
        (Emphasis.EVIDENCE, Emphasis.CONCLUSION),
    ],
)
def test_frames_differ_in_black_and_white(first, second):
    drawings = [Drawing(Picture(1, 1, (Frames(((0, 0),), emphasis),))) for emphasis in (first, second)]
    one, other = (grey(drawing.png()).point(lambda level: 255 * (level > 170)) for drawing in drawings)
    assert ImageChops.difference(one, other).histogram()[255] > 200
    assert drawings[0].text() != drawings[1].text()


def test_a_png_has_its_digits():
    numbered, plain = (grey(lightup.draw(lightup.Puzzle([block])).png()) for block in "4#")
    assert ImageChops.difference(numbered, plain).getextrema()[1] > 200


@needs_poppler
@pytest.mark.parametrize("drawing", [lightup.draw(BOARD), meander.draw(LOOP, solution=SOLVED, fill=True)])
def test_pdf_and_png_show_the_same_picture(drawing, tmp_path):
    (path := tmp_path / "drawing.pdf").write_bytes(drawing.pdf())
    difference = ImageChops.difference(pdf_image(path, dpi=192).reduce(4), grey(drawing.png()).reduce(4))
    assert ImageStat.Stat(difference).mean[0] < 4
    assert all(row.split()[-5] == b"yes" for row in poppler("pdffonts", path).splitlines()[2:])


def test_a_long_board_fits_in_a_png():
    assert grey(lightup.draw(lightup.Puzzle.blank(20_000, 1)).png()).width == 30_000


def test_svg_and_text_need_no_extra():
    script = """
import sys
sys.modules.update(dict.fromkeys(["PIL", "reportlab", "resvg_py", "font_source_sans_pro"]))
from lampline import MissingExtraError, lightup
drawing = lightup.draw(lightup.Puzzle([".1"]))
print(drawing.svg()[:4], "1" in drawing.text())
for method in (drawing.png, drawing.pdf):
    try:
        method()
    except MissingExtraError as error:
        print("lampline[print]" in str(error))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.split() == ["<svg", "True", "True", "True"], run.stderr


def test_a_drawing_shows_one_thing_of_its_own_board():
    with pytest.raises(BadInputError, match="one of"):
        lightup.draw(BOARD, solution=BOARD.grid, report=Report("unique"))
    with pytest.raises(BadInputError, match="r9c9 is off"):
        lightup.draw(BOARD, step=Step("any", "easy", "", ((8, 8),), ()))


def test_a_png_that_cannot_fit_is_refused_before_it_is_painted(monkeypatch):
    monkeypatch.delattr("lampline.render.raster.to_svg")
    poster = meander.draw(LOOP, solution=SOLVED, plot=True, paper="a0")
    with pytest.raises(LimitError, match="memory limit"):
        rendered(poster, "png", Budget(memory_limit=300 << 20))

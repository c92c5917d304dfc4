import re
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageStat

from lampline import BadInputError, lightup, meander
from lampline.genres import genre_of
from lampline.lightup.picture import PRIMER as LIGHT_UP
from lampline.meander.primers import MEANDER, SIMPLE_LOOP
from lampline.render.drawing import styled
from support.pictures import grey, needs_poppler, pdf_image, poppler

PRIMERS = (LIGHT_UP, MEANDER, SIMPLE_LOOP)


def answer(rules, cell):
    genre = genre_of(rules.example)
    drawing = genre.draw(rules.example, solution=genre.solve(rules.example).solution)
    return styled(drawing, print=True, cell=cell)


@pytest.mark.parametrize("rules", PRIMERS, ids=lambda rules: rules.name)
def test_a_single_is_grey_to_size_and_needs_no_font(rules):
    drawing, side = answer(rules, 6), 6 * rules.example.width + 0.45
    svg, png = drawing.svg(), Image.open(BytesIO(drawing.png()))
    assert ElementTree.fromstring(svg).get("width") == f"{side}mm"
    assert "font" not in svg
    assert all(colour == colour[:2] * 3 for colour in re.findall('"#(.{6})"', svg))
    assert (png.mode, round(png.info["dpi"][0]), png.width) == ("L", 600, round(side / 25.4 * 600))
    assert png.getpixel((2, png.height // 2)) == 0


@needs_poppler
def test_the_pdf_has_no_font_and_looks_like_the_png(tmp_path):
    drawing = styled(lightup.draw(lightup.Puzzle(["0.1.2", ".3.4."])), print=True, cell=5)
    (path := tmp_path / "a.pdf").write_bytes(drawing.pdf())
    assert not poppler("pdffonts", path).splitlines()[2:]
    images = [image.resize((120, 48)) for image in (pdf_image(path, dpi=600), grey(drawing.png()))]
    assert ImageStat.Stat(ImageChops.difference(*images)).mean[0] < 5


def test_an_answer_has_solid_bulbs_on_white_and_bright_digits():
    image = grey(answer(LIGHT_UP, 4).png())
    cell = image.width / 5
    assert image.getpixel((0.5 * cell, 0.45 * cell)) == 0
    assert image.getpixel((1.5 * cell, 2.5 * cell)) == 255
    assert image.crop((1.2 * cell, 0.2 * cell, 1.8 * cell, 0.8 * cell)).getextrema() == (0, 255)


def test_the_screen_style_takes_a_size_too():
    drawing = lightup.draw(LIGHT_UP.example)
    width = ElementTree.fromstring(styled(drawing, print=False, cell=10).svg()).get("width")
    assert width == f"{int(ElementTree.fromstring(drawing.svg()).get('width')) // 4}mm"


def test_a_plot_is_black_in_print_and_takes_no_cell():
    plot = meander.draw(MEANDER.example, solution=MEANDER.stages[-1], plot=True)
    assert 'stroke="#000000"' in styled(plot, print=True, cell=None).svg()
    with pytest.raises(BadInputError, match="takes no cell="):
        styled(plot, print=False, cell=5)


def test_a_title_loses_only_what_the_font_lacks():
    drawing = lightup.draw(LIGHT_UP.example)
    assert replace(drawing, title="For 💛 Mum 美").png() == replace(drawing, title="For Mum").png()
    assert "💛" in replace(drawing, title="💛").svg()


def test_boards_of_one_width_share_their_lines_which_are_solid():
    edges = set()
    for puzzle in (lightup.Puzzle.blank(5, 5), lightup.Puzzle.blank(14, 9), meander.Puzzle.blank(10, 10)):
        drawing = genre_of(puzzle).draw(puzzle, print=True, across=54)
        assert ElementTree.fromstring(drawing.svg()).get("width") == "54mm"
        assert set(re.findall('"#(.{6})"', drawing.svg())) == {"000000", "ffffff"}
        image = grey(drawing.png())
        edges.add(image.crop((0, 30, 30, 31)).tobytes())
    assert len(edges) == 1


@pytest.mark.parametrize("print", [False, True])
def test_a_picture_with_words_takes_a_whole_width_too(print):
    report = lightup.analyze(LIGHT_UP.example)
    drawing = lightup.draw(LIGHT_UP.example, report=report, print=print, across=90)
    assert ElementTree.fromstring(drawing.svg()).get("width") == "90mm"


@pytest.mark.parametrize(
    ("sizes", "complaint"), [({"across": 54, "cell": 5}, "give one"), ({"across": 20}, "least across=25")]
)
def test_a_width_that_cannot_be_kept_is_refused(sizes, complaint):
    with pytest.raises(BadInputError, match=complaint):
        lightup.draw(lightup.Puzzle.blank(25, 25), print=True, **sizes)

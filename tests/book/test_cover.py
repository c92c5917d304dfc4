import re
from random import Random

import pytest
from PIL import Image

from lampline.book.cover import _stranger
from lampline.book.design import Design, trim_size
from lampline.book.language import Language, language
from lampline.book.making import book, proven
from lampline.book.palette import contrast, palette
from lampline.book.rules import rules_for
from lampline.lightup.picture import PRIMER as LIGHT_UP
from lampline.meander.primers import MEANDER, SIMPLE_LOOP
from lampline.render.pdf import Typeface
from lampline.render.shapes import Colour, Tone
from support.pictures import needs_poppler, pdf_image, poppler

pytestmark = needs_poppler
DPI = 144


@pytest.fixture
def cover(tmp_path):
    def made(rules=LIGHT_UP, **design):
        design = Design(**{"title": "Ágypéj Lamps", "author": "Jay Éy", **design})
        path = tmp_path / "cover.pdf"
        path.write_bytes(book([proven(rules.example, {})], design, Typeface(), {}, with_cover=True).files[1])
        return path

    return made


def levels(image: Image.Image, *inches):
    return image.crop([round(place * DPI) for place in inches]).getextrema()


@pytest.mark.parametrize(("paper", "thickness"), [("white", 0.002252), ("cream", 0.0025)])
def test_the_size_follows_the_page_count(cover, paper, thickness):
    size = re.search(
        rb"Page size: +([\d.]+) x ([\d.]+)", poppler("pdfinfo", cover(min_pages=99, paper=paper))
    )
    assert [float(side) / 72 for side in size.groups()] == pytest.approx(
        [12.25 + 100 * thickness, 9.25], abs=1e-4
    )


@pytest.mark.parametrize(("pages", "has_text"), [(80, False), (130, True), (300, True)])
def test_the_spine_has_text_only_if_it_is_legible_and_clear_of_its_folds(cover, pages, has_text):
    image, left, right = pdf_image(cover(min_pages=pages), dpi=DPI), 6.125, 6.125 + pages * 0.002252
    assert (levels(image, left, 0, right, 9)[1] > 128) == has_text
    assert max(levels(image, fold - 0.055, 0, fold + 0.055, 9)[1] for fold in (left, right)) < 64


@pytest.mark.parametrize(("trim", "rules"), [("4x6", LIGHT_UP), ("6x9", MEANDER), ("8.25x6", LIGHT_UP)])
def test_the_barcode_and_the_edges_are_clear(cover, trim, rules):
    path = cover(
        rules, trim=trim_size(trim), language=language("de"), title="Lichter in der Nacht " * 3, volume=999
    )
    image, (width, height) = pdf_image(path, dpi=DPI), map(float, trim.split("x"))
    assert levels(image, width - 2.115, height - 1.315, width - 0.135, height - 0.135) == (255, 255)
    left, top, right, bottom = (
        image.crop((0, 0, image.width - 1, image.height - 1)).point(lambda level: level > 64).getbbox()
    )
    assert min(left, top, image.width - right, image.height - bottom) >= 0.37 * DPI


def test_any_ground_gets_legible_colours():
    rng = Random(1)
    for ground in (Colour(tuple(rng.randbytes(3))) for _ in range(200)):
        colours = palette(ground, Tone.BEAM)
        assert min(contrast(ground, colours.ink), contrast(ground, colours.accent)) >= 4.5
        assert contrast(colours.boards[Tone.BLOCK], Tone.PAPER) >= 12


def test_a_title_breaks_only_where_its_author_says(cover):
    text = poppler("pdftotext", cover(title=r"Lamps for a Long Night\nVolume 2"), "-").decode()
    assert text.count("Lamps for a Long Night\nVolume 2\n") == 2


def test_the_cover_names_the_puzzle_and_keeps_paragraphs_apart(cover):
    say = Language({**language().phrases, "back_cover": ("One.", "Two.")})
    lines = poppler("pdftotext", cover(language=say), "-").decode().splitlines()
    assert (lines.count("Light Up"), lines.count("One."), lines.count("Two.")) == (2, 1, 1)


@pytest.mark.parametrize("rules", [LIGHT_UP, MEANDER, SIMPLE_LOOP])
def test_the_solved_puzzle_is_of_the_books_kind_and_not_in_it(rules):
    puzzles = [proven(rules.example, {})]
    puzzles.append(_stranger(puzzles))
    shown = _stranger(puzzles).puzzle
    assert rules_for(shown) is rules
    assert shown not in [one.puzzle for one in puzzles]


def test_a_volume_has_its_number_on_the_back_and_the_spine_and_large_on_the_front(cover):
    path = cover(title="Lamps", volume=27, min_pages=200)
    assert poppler("pdftotext", path, "-").count(b"Lamps 27") == 2
    words = poppler("pdftotext", "-bbox", path, "-")
    spans = re.findall(rb'yMin="([\d.]+)"[^>]*yMax="([\d.]+)">27<', words)
    assert max(float(bottom) - float(top) for top, bottom in spans) > 60

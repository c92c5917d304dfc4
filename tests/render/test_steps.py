"""A step's letters, numbers and arrows reach every kind of picture."""

from xml.etree import ElementTree

from lampline import Step, lightup, meander
from lampline.genres import GENRES
from lampline.meander.phrases import between
from lampline.render.shapes import Emphasis, Frames, Labels, Tags, Tone
from lampline.render.terminal import Screen
from support.command import lampline
from support.pictures import grey, needs_poppler, pdf_pages


def drawn(kind, technique):
    _, puzzle, links, step = GENRES[kind.Puzzle.kind].idea(technique)
    return kind.draw(puzzle, step=step, earlier=[Step("given", "easy", "", (), (), tuple(links))])


def words(drawing):
    return [element.text for element in ElementTree.fromstring(drawing.svg()) if element.text]


def boards(drawing):
    return [line.split("│")[1].split() for line in drawing.text().splitlines() if line.count("│") == 2]


def test_groups_are_lettered():
    drawing = drawn(lightup, "fish")
    assert [word for word in words(drawing) if word in "AB"] == list("AABB")
    assert [cell for row in boards(drawing) for cell in row if cell[-1] in "AB"] == ["·A", "·A", "·B", "·B"]


@needs_poppler
def test_a_pdf_has_the_letters_and_the_parts(tmp_path):
    (tmp_path / "fish.pdf").write_bytes(drawn(lightup, "fish").pdf())
    [page] = pdf_pages(tmp_path / "fish.pdf")
    assert all(part.text in page for part in GENRES["lightup"].idea("fish").step.parts)


def test_a_chain_shows_its_supposed_bulb_with_numbers_and_arrows():
    assert [" ".join(row) for row in boards(drawn(lightup, "chain"))] == [
        "(1) - ← [○]¹",
        "↓ ↓",
        "○² \u00d7 ·",
        "↓ ↓",
        "- !1! -",
    ]


def test_a_number_of_a_chain_stands_apart_from_a_clue():
    shapes = [
        Labels((((0, 0), "1"),), Tone.INK),
        Tags((((0, 0), "3"),)),
        Frames(((0, 0),), Emphasis.EVIDENCE),
    ]
    assert Screen(1, 1, shapes).rows(False) == ["(1)³ "]


def test_a_meander_chain_numbers_its_supposed_link_and_has_a_key_to_each_mark():
    step = GENRES["meander"].idea("what-if").step
    [(one, other, _)] = step.chain[0].links
    assert step.picture[0].labels == (("1", between(one, other)),)
    said = words(drawn(meander, "what-if"))
    assert {"supposed line", "supposed closed", "one strand", "the sentence with this number"} <= set(said)


def test_a_key_names_only_what_is_drawn():
    text = drawn(lightup, "room-counting").text()
    assert "supposed no bulb" in text
    assert "supposed bulb" not in text


def test_a_supposed_bulb_is_hollow_where_a_real_one_is_solid():
    def socket(drawing, column):
        return grey(drawing.png()).getpixel((int(64 + 80 * (column + 0.5)), int(64 + 80 * 0.78)))

    assert socket(drawn(lightup, "chain"), 2) > 200 > 100 > socket(drawn(lightup, "lit-lane"), 0)


def test_each_case_of_an_either_way_has_boards_of_its_own():
    panels = drawn(meander, "either-way").text().split("\n\n")
    first_lines = [
        next(line for line in panel.splitlines() if line[:1].isdigit() and ". " in line[:4])
        for panel in panels
    ]
    assert "Suppose that" in first_lines[0]
    assert "Now suppose instead" in first_lines[1]
    assert "both cases" in panels[-1]


def test_a_long_chain_goes_on_over_several_boards_and_loses_no_part():
    puzzle = lightup.parse("8x8:BbBcBa3d1eBe0d11d1e1e1d2a0c1bB")
    steps = lightup.explain(puzzle).steps
    at = max(range(len(steps)), key=lambda at: len(steps[at].parts) * bool(steps[at].chain))
    drawing = lightup.draw(puzzle, step=steps[at], earlier=steps[:at])
    said = " ".join(drawing.text().split())
    assert len(drawing.picture.panels) > 1
    assert all(f"{number}. {part.text}" in said for number, part in enumerate(steps[at].parts, 1))


def test_a_drawn_hint_goes_on_to_its_bulb():
    puzzle = lightup.parse(".2./.../#.#")
    hint = lightup.hint(puzzle)
    panels = lampline("lightup", "draw", "--hint", ".2./.../#.#").out.split("\n\n")
    assert len(panels) == 1 + len(hint.further) > 1
    assert "[●]" in panels[-1]

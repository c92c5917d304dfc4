"""Seeded properties that hold for every format of both kinds. `FUZZ=100` tries 100 times as many inputs."""

import os
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from lampline import BadInputError, lightup, meander
from lampline.formats.entries import Entry
from lampline.formats.penpa import packed, parameter
from lampline.genres import read_any
from support.reading import KNOWN_CASES, formats_of

pytestmark = pytest.mark.parametrize("kind", [lightup, meander], ids=["lightup", "meander"])
seeded = settings(
    max_examples=200 * int(os.environ.get("FUZZ", "1")),
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

UNLIKELY_BOARD = "a board to a line|which symbol is white"

SCRAPS = [
    *"\n\r\t ,;|/[](){}\"'#*+-.:?&=%_0123456789abBlxoz\0\u2026\uff11\u00b2\u0663\u2500\u00b7\ufeff\ud800",
    *("\n\n", "-1", "%2F", "%20", "null", "1e9", "9" * 30, "9" * 5000),
    *("[[", "```", "v:", "end", "Title\n", "[]", "{}"),
]  # fmt: skip


@st.composite
def grids(draw, cells):
    width, height = draw(st.sampled_from([1, 2, 3, 5, 30])), draw(st.integers(1, 6))
    codes = draw(st.binary(min_size=width * height, max_size=width * height))
    return [[cells[code % len(cells)] for code in codes[row::height]] for row in range(height)]


@st.composite
def puzzles(draw, kind):
    if kind is lightup:
        symbols = draw(st.sampled_from(["..#", "." * 40 + "#2", "...#01234", "...#1*+", "01"]))
        return lightup.Puzzle(list(map("".join, draw(grids(symbols)))))
    tiles, doubles = draw(st.sampled_from([((0, 0, -1), False), (range(-1, 9), True), (range(7), False)]))
    grid = draw(grids(tiles))
    grid[0][0] = max(grid[0][0], 0)
    return meander.Puzzle(grid, doubles=doubles)


@st.composite
def inputs(draw, kind):
    if kind is lightup and draw(st.booleans()):
        return draw(st.sampled_from([case["input"] for case in KNOWN_CASES]))
    puzzle = draw(puzzles(kind))
    try:
        return kind.dumps(puzzle, format=draw(st.sampled_from(formats_of(kind).writable)))
    except BadInputError:
        cells = [list(map(str, row)) for row in puzzle.grid]
        return draw(st.sampled_from([str(cells), *("\n".join(map(gap.join, cells)) for gap in ",;\t ")]))


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 3, 20, len(text)]))
        text = text[:start] + draw(st.sampled_from(["", text[end : end + 9], *SCRAPS])) + text[end:]
    return text


@st.composite
def damaged_inputs(draw, kind):
    text = draw(inputs(kind))
    if "penpa-edit" in text and draw(st.booleans()):
        return "#m=edit&p=" + packed(draw(damaged(parameter(text, "p"))))
    text = draw(damaged(text + draw(st.just("") | inputs(kind).map("\n{}".format))))
    return draw(st.sampled_from([text, text.encode("utf-8", "replace"), text.encode("utf-16", "replace")]))


def assert_round_trips(kind, puzzle):
    """Each format either refuses the puzzle or gives its board back."""
    for name in [name for name in formats_of(kind).writable if name in formats_of(kind).readable]:
        try:
            text = kind.dumps(puzzle, format=name)
        except BadInputError:
            continue
        told = {"format": name, "width": puzzle.width} if formats_of(kind).caveat(puzzle, name) else {}
        for options in told, told | {"format": name}:
            back = formats_of(kind).read_one(text, **options)
            assert back.puzzle.bare().record() | {"id": 0} == puzzle.bare().record() | {"id": 0}, (name, text)
            assert all(re.search(UNLIKELY_BOARD, warning) for warning in back.warnings), (name, text)


@seeded
@given(st.data())
def test_every_format_refuses_a_puzzle_or_gives_it_back(kind, data):
    assert_round_trips(kind, data.draw(puzzles(kind)))


@seeded
@given(st.data())
def test_damaged_input_is_refused_cleanly_or_round_trips(kind, data):
    source = data.draw(damaged_inputs(kind) | st.binary())
    format = data.draw(st.sampled_from([None] * 30 + [*formats_of(kind).readable]))
    entries = list(
        formats_of(kind).read(source, format, data.draw(st.sampled_from([None, None, None, 2, 5])))
    )
    assert entries and list(read_any(source))
    for entry in entries:
        if not isinstance(entry, Entry):
            assert len(entry.error) < 300 and "\n" not in entry.error, entry.error
        elif entry.puzzle.width * entry.puzzle.height < 1000:
            assert_round_trips(kind, entry.puzzle)
    try:
        formats_of(kind).read_answer(kind.Puzzle.blank(5, 3), source)
    except BadInputError as error:
        assert "\n" not in str(error)


def test_the_manual_has_an_example_of_every_format(kind):
    page = (Path(__file__).parents[1] / "docs/formats.md").read_text(encoding="utf-8")
    examples = re.findall(rf"```{kind.Puzzle.kind}\n(.*?)```", page, re.DOTALL)
    assert {formats_of(kind).read_one(text).format for text in examples} == set(formats_of(kind).readable)

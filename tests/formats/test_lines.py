import io
import random

import pytest

from lampline import lightup
from lampline.formats import lines
from support.reading import formats_of, readings

GRID = ("..#", "1.*")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end(encoding, end):
    assert readings(lightup, end.join(["Rätsel für Sonntag", *GRID, ""]).encode(encoding)) == [GRID]


@pytest.mark.parametrize(
    "text",
    [
        b"..#\r\r\n1.*\r\r\n",
        "..#\r\r\n1.*\r\r\n",
        b"..#\n1.*\n\x1a",
        "\uff0e\uff0e\uff03\n\uff11\uff0e\uff0a",
        ".\u00a0\u2013\u00a0#\u200b\n1\u3000.\u3000*",
    ],
)
def test_what_editors_do_is_undone(text):
    assert readings(lightup, text) == [GRID]


def test_an_ellipsis_in_a_grid_is_three_dots():
    assert readings(lightup, "\u2026\n.1.") == [("...", ".1.")]


def test_a_workbook_is_refused_in_one_line():
    assert readings(lightup, b"PK\x03\x04" + bytes(range(256))) == [
        "the input is not text: save the sheet as CSV"
    ]


@pytest.mark.parametrize(
    "data",
    [
        b"%PDF-1.3\n%\x93\x8c\x8b\x9e\n1 0 obj\n<<\n/F1 2 0 R\n>>\n\nxref\n0 9\n",
        b"\0\0\0\x18ftypmp42" + bytes(range(256)),
        b"\0\1\0\0" + bytes(100),
        random.Random(1).randbytes(100_000),
        "..\n".encode("utf-16")[:-1],
    ],
    ids=["pdf", "video", "font", "noise", "cut UTF-16"],
)
def test_a_binary_file_gets_one_refusal(data):
    assert readings(lightup, data) == ["the input is not text"]


@pytest.mark.parametrize(
    "head", [b"GIF89a\1\0\1\0", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", b"\xff\xd8\xff\xe0\0\x10JFIF"]
)
def test_a_picture_is_known_by_its_first_bytes(head):
    assert lines.is_picture(head)


@pytest.mark.parametrize("title", ["BMW für alle", "GIFT", "% a comment"])
def test_a_title_that_starts_like_a_file_type_is_text(title):
    assert list(lines.Lines(f"{title}\n..".encode("cp1252"))) == [title, ".."]


def test_windows_text_keeps_its_letters_and_dots():
    assert readings(lightup, "\u00b7\u2013#".encode("cp1252")) == [("..#",)]
    assert lightup.parse('{"id": "R\u00e4tsel", "grid": ["."]}'.encode("cp1252")).id == "R\u00e4tsel"


class Endless(io.RawIOBase):
    def __init__(self, unit):
        self.unit = unit

    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[: len(self.unit)] = self.unit
        return len(self.unit)


@pytest.mark.parametrize("unit", [b"....", b"....\n", b"[[[[\n"])
def test_a_puzzle_without_end_is_refused(unit, monkeypatch):
    monkeypatch.setattr(lines, "MAX_CHARACTERS", 1000)
    assert readings(lightup, Endless(unit)) == ["a puzzle is past the limit of 1,000 characters"]


@pytest.mark.parametrize(
    "unit", [b'{"grid": [".."]}\n', b"[1, 2]\n", b"2x2:d\n", b"akari/2/2/j\n", b"..\n..\n\n"]
)
def test_a_batch_without_end_streams(unit):
    entries = formats_of(lightup).read(Endless(unit))
    assert [next(entries).puzzle.width for _ in range(50)] == [2] * 50


class Trickle(io.RawIOBase):
    """Gives one of its parts to each read. A read past them would be left waiting."""

    def __init__(self, *parts):
        self.parts = list(parts)

    def readable(self):
        return True

    def readinto(self, buffer):
        part = self.parts.pop(0)
        buffer[: len(part)] = part
        return len(part)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_read_may_end_within_a_letter_or_a_line_end(encoding):
    data = "Rätsel\r\n\r\n€ 1\r..#\n\n1.*".encode(encoding)
    for cut in range(4, len(data)):
        found = list(lines.Lines(Trickle(data[:cut], data[cut:], b"")))
        assert found == ["Rätsel", "", "€ 1", "..#", "", "1.*"]


@pytest.mark.parametrize("after", [b"", b"\n", b'{"gri', b'{\n"grid":\n', b"# more to come\n"])
def test_no_record_waits_for_the_next(after):
    entries = formats_of(lightup).read(Trickle(b'{"grid": ["."]}\n' * 3 + after))
    assert [next(entries).line for _ in range(3)] == [1, 2, 3]

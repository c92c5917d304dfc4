import re
import zlib
from base64 import a85decode
from pathlib import Path

import pytest
import reportlab
from PIL import ImageOps

from lampline import lightup
from lampline.book.language import MODEL, language
from lampline.lightup.picture import PRIMER as LIGHT_UP
from lampline.meander.primers import MEANDER, SIMPLE_LOOP
from support.command import json_lines, lampline
from support.pictures import needs_poppler, pdf_image, pdf_pages, poppler

TITLE = "Żółć & <b>Ωμέγα</b> (Жук) \\"
EXAMPLES = [rules.example for rules in (LIGHT_UP, MEANDER, SIMPLE_LOOP)]
PUZZLES = json_lines([*EXAMPLES, lightup.Puzzle([".3.", "..."], id="(a) <i>")] * 3)
ONE = json_lines(EXAMPLES[:1])

pytestmark = needs_poppler


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.pdf"
    run = lampline("book", "-o", path, "--title", TITLE, "--per-page", 2, stdin=PUZZLES)
    assert run.status == 0, run.err
    return path


def test_the_parts_come_in_order(book):
    pages = pdf_pages(book)
    assert TITLE in pages[0]
    assert re.search("12 (easy )?puzzles", pages[0])
    assert all("A worked example" in page for page in pages[2:5])
    assert all(part in pages[6] for part in ("3 Simple Loop", "4 Light Up", "(a) <i>", "Answer on page 13"))
    assert pages[12].startswith("Answers")
    assert len(pages) == 24
    assert all(str(number) in page.split() for number, page in enumerate(pages[1:], 2))


def test_the_file_suits_a_press(book):
    data = book.read_bytes()
    assert all(row.split()[-5] == b"yes" for row in poppler("pdffonts", book).splitlines()[2:])
    assert not re.search(rb"/(Annots|Outlines|ExtGState|SMask|Title|Author|Producer|CreationDate)", data)
    streams = re.findall(rb"ASCII85Decode /FlateDecode[^>]*>>\s*stream\s(.*?)~>", data, re.S)
    content = b"".join(zlib.decompress(a85decode(stream)) for stream in streams).decode("latin-1")
    assert min(map(float, re.findall(r"([\d.]+) w ", content))) >= 0.75
    assert min(map(float, re.findall(r"([\d.]+) Tf", content))) >= 7
    assert max(level for level in map(float, re.findall(r"([\d.]+) [gG]\s", content)) if level < 1) <= 0.9
    assert not re.search(r"\d (rg|RG)\s", content)


@pytest.mark.parametrize(
    ("width", "height", "least_type"), [(4, 6, 7), (5, 8, 7), (8.5, 11, 7), (9, 6, 7), (6, 9, 16)]
)
def test_ink_keeps_out_of_the_mirrored_margins(tmp_path, width, height, least_type):
    path, design = tmp_path / "book.pdf", ("--trim", f"{width}x{height}", "--title", TITLE * 4)
    lampline(
        "book", "-o", path, "--min-pages", 0, "--min-type", least_type, *design, stdin=json_lines(EXAMPLES)
    )
    for page in range(1, len(pdf_pages(path)) + 1):
        image = pdf_image(path, page)
        if not (inked := ImageOps.invert(image).getbbox()):
            continue
        left, top, right, bottom = inked
        inner, outer = (left, image.width - right) if page % 2 else (image.width - right, left)
        assert image.size == (72 * width, 72 * height)
        assert inner >= 54
        assert min(outer, top, image.height - bottom) >= 36


@pytest.mark.parametrize(
    ("stdin", "options", "status", "complaint"),
    [
        (ONE + '{"kind": "lightup", "grid": ["..", ".."]}', [], 1, "line 2: the puzzle has more than one"),
        (ONE + '{"kind": "lightup", "id": "x", "grid": ["4."]}', [], 1, "line 2 ('x'): the puzzle has no"),
        (ONE + '{"kind": "lightup", "grid": [".5."]}', [], 2, "r1c2"),
        ("", [], 2, "empty"),
        (ONE, ["--title", "美術館"], 2, "U+7F8E"),
        (json_lines([lightup.Puzzle(["."], id="☃")]), [], 2, "(U+2603) in the ID at standard input, line 1"),
        (ONE, ["--title", "חידות"], 2, "cannot set it in any font"),
        (ONE, ["--author", "कि"], 2, "cannot set it in any font"),
        (ONE, ["--colour", "reddish"], 2, "not a colour"),
        (ONE, ["--worksheet", "--cover", "cover.pdf"], 2, "a worksheet has no --cover"),
        (ONE, ["--daily", "2027-01-01"], 2, "for a book to play"),
        (ONE, ["--font", __file__], 2, "not a TrueType font"),
        (ONE, ["--margin", "3"], 2, "too little of the page"),
        (ONE, ["--language", "xx"], 2, "none of de, en, es, fr"),
        (ONE, ["--front", __file__], 2, "U+"),
        (ONE, ["--cover", "no/such/folder.pdf"], 2, "folder.pdf"),
        (ONE, ["--min-line", "nan"], 2, "--min-line"),
    ],
)
def test_a_failure_leaves_the_earlier_book(tmp_path, stdin, options, status, complaint):
    (path := tmp_path / "book.pdf").write_text("earlier")
    run = lampline("book", "-o", path, *options, stdin=stdin)
    assert (run.status, path.read_text(), list(tmp_path.iterdir())) == (status, "earlier", [path])
    assert complaint in run.err


def test_another_font_and_trim(tmp_path):
    font, path = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf", tmp_path / "book.pdf"
    run = lampline("book", "-o", path, "--font", font, "--trim", "a4", "--min-pages", 0, stdin=ONE)
    assert run.status == 0, run.err
    assert b"Vera" in poppler("pdffonts", path)
    assert b"(A4)" in poppler("pdfinfo", path)
    assert len(pdf_pages(path)) == 6


def test_jobs_change_nothing(book, tmp_path):
    lampline("book", "-o", tmp_path / "b.pdf", "--title", TITLE, "--per-page", 2, "--jobs", 2, stdin=PUZZLES)
    assert (tmp_path / "b.pdf").read_bytes() == book.read_bytes()


def test_a_failure_late_in_the_work_leaves_both_earlier_files(tmp_path):
    (front := tmp_path / "front.txt").write_text("line\n" * 200)
    files = [tmp_path / "book.pdf", tmp_path / "cover.pdf"]
    for file in files:
        file.write_text("earlier")
    run = lampline("book", "-o", files[0], "--cover", files[1], "--front", front, stdin=ONE)
    assert (run.status, [file.read_text() for file in files]) == (2, ["earlier"] * 2)
    assert "too long for one page" in run.err


def test_front_matter_is_set_as_typed(tmp_path):
    texts = [
        "© 2026 Söhne & <Töchter> {name}\n\nISBN 978-3\nAll rights reserved.",
        "Preface\n\n" + "word " * 300,
    ]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text, "cp1252", newline="\r\n")
    lampline(
        "book",
        "-o",
        (path := tmp_path / "b.pdf"),
        "--front",
        tmp_path / "0.txt",
        "--front",
        tmp_path / "1.txt",
        stdin=ONE,
    )
    assert poppler("pdftotext", "-layout", "-f", 2, "-l", 2, path, "-").decode().strip() == texts[0]
    assert pdf_pages(path)[2] == " ".join(texts[1].split())
    assert pdf_pages(path)[4].startswith("Contents")


def test_every_printed_word_comes_from_the_table(tmp_path):
    def greek(match):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda part: part[1] or "λ", match[0])

    (table := tmp_path / "greek.toml").write_text(re.sub('".*"', greek, MODEL.read_text("utf-8")), "utf-8")
    files = [tmp_path / "book.pdf", tmp_path / "cover.pdf"]
    medium = lampline("lightup", "generate", "--json", "--grade", "medium", "--size", 6, "--seed", 1).out
    run = lampline(
        "book",
        "-o",
        files[0],
        "--cover",
        files[1],
        "--language",
        table,
        "--sort",
        stdin=json_lines(EXAMPLES) + medium,
    )
    assert run.status == 0, run.err
    assert not re.findall("[A-Za-z]+", " ".join(page for file in files for page in pdf_pages(file)))


def test_a_loose_board_without_numbers_may_be_a_simple_loop(tmp_path):
    assert "`no doubles`" in lampline("book", "-o", tmp_path / "book.pdf", stdin="...\n.#.\n...").err


@pytest.mark.parametrize("name", ["book.pdf", "book.html"])
def test_a_mirrored_repeat_is_named(tmp_path, name):
    mirrored = lightup.Puzzle([row[::-1] for row in LIGHT_UP.example.grid])
    run = lampline("book", "-o", tmp_path / name, stdin=json_lines([*EXAMPLES, mirrored]))
    assert "(puzzle 4 repeats 1)" in run.err


@pytest.mark.parametrize(("code", "trim"), [("en", "a4"), ("de", "letter"), ("es", "letter"), ("fr", "a4")])
def test_a_worksheet_has_six_a_side_with_their_rules_and_then_a_key(tmp_path, code, trim):
    path, say = tmp_path / "sheet.pdf", language(code)
    options = "--worksheet", "--title", "Class 5b", "--language", code, "--trim", trim
    run = lampline("book", "-o", path, *options, stdin=json_lines(EXAMPLES * 2 + EXAMPLES[:1]))
    assert "printers" not in run.err
    first, second, key = pdf_pages(path)
    aim, loop = (say(f"{name}.rules").split(". ")[0] for name in ("lightup", "meander"))
    assert all("Class 5b" in sheet and say("pupils_name")[:3] in sheet for sheet in (first, second))
    assert [aim in sheet for sheet in (first, second, key)] == [True, True, False]
    assert (loop in first, loop in second) == (True, False)
    assert ("6" in first.split(), "7" in second.split(), key.startswith(say("answers"))) == (True,) * 3


def test_large_print_has_no_small_type_and_its_cover_says_so(tmp_path):
    files = [tmp_path / "book.pdf", tmp_path / "cover.pdf"]
    lampline("book", "-o", files[0], "--cover", files[1], "--large-print", "--min-pages", 0, stdin=PUZZLES)
    for file in files:
        fonts = poppler("pdftohtml", "-xml", "-stdout", "-i", "-zoom", 1, file)
        assert min(map(int, re.findall(rb'<fontspec [^>]*size="(\d+)"', fonts))) >= 16
    assert b"(letter)" in poppler("pdfinfo", files[0])
    assert "Large print" in pdf_pages(files[1])[0]


def test_a_table_of_an_earlier_release_is_asked_only_for_what_is_printed(tmp_path):
    older = re.sub("(?m)^(pupils_name|large_print) .*", "", MODEL.read_text("utf-8"))
    (table := tmp_path / "older.toml").write_text(older, "utf-8")
    command = "book", "-o", tmp_path / "book.pdf", "--language", table, "--min-pages", 0
    assert lampline(*command, "--large-print", stdin=ONE).status == 0
    assert "lacks the phrase pupils_name" in lampline(*command, "--worksheet", stdin=ONE).err


@pytest.mark.parametrize(("options", "is_listed"), [(["--trim", "letter"], True), (["--cell", 12.6], False)])
def test_a_worksheets_rules_take_a_line_each_unless_that_costs_a_sheet(tmp_path, options, is_listed):
    path = tmp_path / "sheet.pdf"
    lampline("book", "-o", path, "--worksheet", *options, stdin=ONE * 6)
    assert len(pdf_pages(path)) == 2
    assert (b"\nDiagonals do not count.\n" in poppler("pdftotext", path, "-")) == is_listed


def test_a_colour_may_be_named(tmp_path):
    command = "book", "-o", tmp_path / "book.pdf", "--cover", (cover := tmp_path / "cover.pdf"), "--colour"
    assert "is not a colour such as teal" in lampline(*command, "tael", stdin=ONE).err
    lampline(*command, "Teal", stdin=ONE)
    assert poppler("pdftoppm", "-r", 10, cover).count(bytes((0, 128, 128))) > 3000

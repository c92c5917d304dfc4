from io import BytesIO
from random import Random

import pillow_heif
import pytest
from PIL import Image, ImageDraw, ImageFont

from lampline import BadInputError, InputWarning, LimitError, lightup, meander
from lampline.genres import read_any
from lampline.lightup.formats.screenshot import read
from support.command import lampline
from support.screenshots import FONTS, QUIRKS, box, picture, position, sample

PUZZLE = lightup.parse("#.....#/..2.3../..#..##/...#.../0#..1../..4.2../#.....#")
BULBS = lightup.Puzzle(lightup.solve(PUZZLE).solution).cells_with("*")
STARTED = PUZZLE.edited([(4, 2, "*"), (5, 1, "*"), (0, 1, "+")])


def saved(image, form="PNG", **options):
    image.save(file := BytesIO(), form, **options)
    return file.getvalue()


def drawn(puzzle):
    return Image.open(BytesIO(lightup.draw(puzzle).png())).convert("RGB")


def test_many_looks_are_read_and_none_is_misread_in_silence():
    exact = 0
    for seed in range(15):
        data, puzzle = sample(seed, largest=9)
        entry = read(data)
        assert entry.puzzle == puzzle or entry.warnings, seed
        exact += not entry.warnings
    assert exact >= 13


@pytest.mark.parametrize("quirk", QUIRKS)
def test_each_quirk_of_a_program_is_read(quirk):
    entry = read(picture(STARTED, Random(3), quirks={quirk}))
    assert entry.puzzle == STARTED
    assert not entry.warnings or (quirk, entry.doubtful) == ("cursor", ((2, 3),))


def board_of(puzzle, fills, faces):
    """Each symbol is drawn as a fill, and perhaps a letter."""

    def cell(r, c):
        return fills.get(puzzle.grid[r][c], "white"), faces.get(puzzle.grid[r][c], "")

    return grid_of(cell, puzzle.width)


@pytest.mark.parametrize("letters", ["WKEPM", "MPWKE"])
def test_the_solver_names_numerals_that_it_has_never_seen(letters):
    data = board_of(PUZZLE, dict.fromkeys("#01234", "grey"), dict(zip("01234", letters, strict=True)))
    entry = read(data)
    assert (entry.puzzle, entry.warnings) == (PUZZLE, ())


def test_numerals_with_two_namings_are_doubted():
    puzzle = lightup.parse("#..1./..#../...../..3../.3..#")
    entry = read(board_of(puzzle, dict.fromkeys("#13", "grey"), {"1": "W", "3": "K"}))
    assert entry.doubtful
    assert set(entry.doubtful) <= set(puzzle.cells_with("13"))


def test_bulbs_may_be_only_a_colour():
    solved = PUZZLE.edited((*cell, "*") for cell in BULBS)
    fills = {**dict.fromkeys("#01234", "grey"), ".": "yellow", "*": "red"}
    entry = read(board_of(solved, fills, {number: number for number in "01234"}))
    assert (entry.puzzle, entry.warnings) == (solved, ())


@pytest.mark.parametrize("for_print", [False, True], ids=["screen", "print"])
@pytest.mark.parametrize("seed", range(4))
def test_our_own_pictures_read_back(seed, for_print):
    made = next(lightup.generate(size=6 + seed, seed=seed))
    solved = made.puzzle.edited((*cell, "*") for cell in lightup.Puzzle(made.solution).cells_with("*"))
    puzzle = solved if seed % 2 else position(Random(seed + 108), 9)
    entry = read(lightup.draw(puzzle, print=for_print).png())
    assert (entry.puzzle.grid, entry.warnings) == (puzzle.grid, ())


def test_a_picture_is_a_puzzle_like_any_other(tmp_path):
    (path := tmp_path / "shot.png").write_bytes(picture(STARTED, Random(1)))
    run = lampline("lightup", "hint", path, "--json")
    [record] = run.records
    assert (run.status, record["grid"], run.err) == (0, list(STARTED.grid), "")


def test_a_board_without_one_solution_is_shown_with_its_doubtful_cells():
    data = saved(drawn(PUZZLE.edited([(4, 0, "3")])))
    run = lampline("lightup", "convert", "--json", stdin=data)
    assert run.status == 0
    assert "  5  3? #  .  .  1  .  ." in run.err
    assert "has no solution, so it may be misread, or need cropping or turning: check r5c1" in run.err
    with pytest.warns(InputWarning, match="several solutions.*check r1c1"):
        assert lightup.parse(saved(drawn(lightup.parse("...../...../..2../...../.....")))).height == 5


@pytest.mark.parametrize(("radius", "fill"), [(0.36, None), (0.1, (249, 249, 249))], ids=["ring", "spot"])
def test_a_mark_too_faint_to_read_is_warned_of(radius, fill):
    image, font = Image.new("RGB", (380, 380), "white"), ImageFont.truetype(FONTS[0], 24)
    pen = ImageDraw.Draw(image)
    for r, c in PUZZLE.cells_with(".#01234"):
        x, y, symbol = 44 + 48 * c, 44 + 48 * r, PUZZLE.grid[r][c]
        pen.rectangle(box(x, y, 24), "white" if symbol == "." else "black", "grey")
        pen.text((x, y), symbol.strip(".#"), "white", font, "mm")
    pen.ellipse(box(92, 188, 48 * radius), fill, fill or (247, 247, 247), 2)
    entry = read(saved(image))
    assert (entry.puzzle.bare(), entry.doubtful) == (PUZZLE, ((3, 1),))


@pytest.mark.parametrize(
    ("seed", "largest", "quirks"),
    [
        pytest.param(7141, 14, None, id="every cross is on a bulb of the solution"),
        pytest.param(7205, 14, None, id="blur makes a 2 of a 3"),
        pytest.param(8152, 14, None, id="a cross on a beam is as large as a bulb"),
        pytest.param(8380, 14, None, id="only the base of a bulb shows, far from the middle"),
        pytest.param(8438, 14, None, id="a row of other colours could be buttons"),
        pytest.param(8505, 14, None, id="only the base of a bulb is dark"),
        pytest.param(8516, 14, None, id="a part of the board has one solution too"),
        pytest.param(8723, 14, None, id="nearly every cell is marked"),
        pytest.param(20293, 18, None, id="blocks could be lit floor"),
        pytest.param(21771, 18, None, id="two beams meet in a dot"),
        pytest.param(22069, 18, None, id="a ripple on a block looks like a 1"),
        pytest.param(30317, 18, None, id="a letter looks a little like a 1"),
        pytest.param(60138, 18, None, id="every dot on unlit floor is a wrong mark"),
        pytest.param(60149, 18, None, id="a star's outline touches the frame"),
        pytest.param(60674, 18, None, id="beams meet in a dot twice"),
        pytest.param(60708, 18, None, id="one wrong digit makes up for another"),
        pytest.param(80977, 18, None, id="a ripple has the shape of the marks"),
        pytest.param(50032, 10, {"numerals"}, id="a dim face could be a ripple"),
        pytest.param(50292, 10, {"numerals"}, id="four small bars look like a 2"),
        pytest.param(50862, 10, {"numerals"}, id="a G looks like a 0"),
        pytest.param(50879, 10, {"numerals"}, id="a thick cross looks like the bulbs"),
    ],
)
def test_a_misleading_picture_is_read_or_warned_of(seed, largest, quirks):
    data, puzzle = sample(seed, largest=largest, quirks=quirks)
    entry = read(data)
    assert entry.puzzle == puzzle or entry.warnings


RAISED = {"numerals", "chequered", "raised blocks"}


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(110287, id="numerals lean far from the middle"),
        pytest.param(110397, id="a pip is as round as a 0"),
    ],
)
def test_numerals_on_raised_blocks_are_read_without_doubt(seed):
    data, puzzle = sample(seed, largest=18, quirks=RAISED)
    entry = read(data)
    assert (entry.puzzle, entry.warnings) == (puzzle, ())


def test_a_draft_is_not_given_up_for_a_tiny_board_within_it():
    rng, blank = Random(60), lightup.Puzzle.blank(20, 20)
    draft = blank.edited((*cell, rng.choice("0123")) for cell in rng.sample(blank.cells_with("."), 20))
    entry = read(picture(draft, rng, quirks=RAISED))
    assert entry.puzzle.cells_with("#01234") == draft.cells_with("0123")
    assert entry.warnings


@pytest.mark.parametrize("size", [0.45, 0.6, 0.8])
def test_a_caption_is_no_row(size):
    board = Image.open(BytesIO(lightup.draw(PUZZLE, print=True).png()))
    page = Image.new("RGB", (board.width + 100, board.height + 200), "white")
    page.paste(board, (50, 20))
    font = ImageFont.truetype(FONTS[0], size * board.width / 7)
    ImageDraw.Draw(page).text((55, 20 + board.height), "Fill it: light all the little cells", "black", font)
    assert read(saved(page)).puzzle == PUZZLE


def test_beams_that_cross_make_no_mark():
    puzzle, font = PUZZLE.edited([(3, 1, "*"), (0, 2, "*"), (6, 5, "*")]), ImageFont.truetype(FONTS[0], 24)
    image = Image.new("RGB", (380, 380), "black")
    pen = ImageDraw.Draw(image, "RGBA")
    for r, c in puzzle.cells_with(".*#01234"):
        x, y, symbol = 44 + 48 * c, 44 + 48 * r, puzzle.grid[r][c]
        pen.rectangle(box(x, y, 24), "black" if symbol in ".*" else "purple", "grey")
        pen.text((x, y), symbol.strip(".#*"), "white", font, "mm")
    for top, left, bottom, right in (3, 0, 3, 2), (0, 1, 3, 1), (0, 1, 0, 5):
        across, down = (20, 4) if top == bottom else (4, 20)
        ends = (
            44 + 48 * left - across,
            44 + 48 * top - down,
            44 + 48 * right + across,
            44 + 48 * bottom + down,
        )
        pen.rectangle(ends, (0, 255, 255, 100))
    for r, c in puzzle.cells_with("*"):
        pen.ellipse(box(44 + 48 * c, 44 + 48 * r, 13), "white")
    assert read(saved(image)).puzzle == puzzle


def test_a_second_board_is_warned_of():
    board = drawn(PUZZLE)
    page = Image.new("RGB", (2 * board.width + 90, board.height), "white")
    page.paste(board)
    page.paste(board, (board.width + 90, 0))
    entry = read(saved(page))
    assert entry.puzzle == PUZZLE
    assert "crop it" in entry.warnings[0]


SMALL = lightup.parse("...1./#..../..4../....#/.1...")


@pytest.mark.parametrize("is_first", [False, True])
@pytest.mark.parametrize(
    "other",
    [SMALL, lightup.Puzzle.blank(3, 3), lightup.Puzzle.blank(5, 5), lightup.Puzzle.blank(9, 9)],
    ids=["smaller board", "tiny grid", "empty grid", "larger empty grid"],
)
def test_the_largest_board_is_read_beside_another_grid(other, is_first):
    left, right = map(drawn, (PUZZLE, other) if is_first else (other, PUZZLE))
    page = Image.new("RGB", (left.width + right.width + 130, max(left.height, right.height) + 60), "white")
    page.paste(left)
    page.paste(right, (left.width + 130, 37))
    entry = read(saved(page))
    assert entry.puzzle == PUZZLE
    assert other != SMALL or "crop it" in entry.warnings[0]


def test_turned_clear_deep_and_other_files():
    board = drawn(PUZZLE)
    (tags := Image.Exif())[0x0112] = 6
    clear = Image.new("RGBA", board.size)
    clear.putalpha(board.convert("L").point(lambda level: 255 - level))
    deep = board.convert("L").convert("I").point(lambda level: level * 256).convert("I;16")
    turned = saved(board.rotate(90, expand=True), "JPEG", exif=tags)
    pillow_heif.from_pillow(board.resize((320, 320))).save(heic := BytesIO())
    for data in turned, saved(clear), saved(deep), saved(board, "GIF"), heic.getvalue():
        assert read(data).puzzle == PUZZLE


def test_a_bad_tag_does_not_stop_a_photograph():
    orientation, text_as_unit = b"\1\x12\0\3\0\0\0\1\0\3\0\0", b"\1\x28\0\2\0\0\0\2x\0\0\0"
    tags = b"Exif\0\0MM\0*\0\0\0\x08\0\2" + orientation + text_as_unit + bytes(4)
    assert read(saved(drawn(PUZZLE).rotate(180), "JPEG", exif=tags)).puzzle == PUZZLE


def test_a_phones_largest_photograph_is_within_the_limit():
    page = Image.new("L", (8160, 6144), "white")
    page.paste(drawn(PUZZLE).convert("L").resize((3000, 3000)), (2000, 1500))
    assert read(saved(page, "JPEG")).puzzle == PUZZLE


@pytest.mark.parametrize("look", ["shaded blocks", "numbers on discs", "beams"])
def test_ornaments_are_no_clues(look):
    puzzle = PUZZLE.edited([(3, 1, "*")] if look == "beams" else [])
    image, font = Image.new("RGB", (380, 380), "white"), ImageFont.truetype(FONTS[0], 24)
    pen = ImageDraw.Draw(image)
    if look == "beams":
        pen.line((20, 188, 164, 188), "orange", 5)
        pen.line((92, 20, 92, 212), "orange", 5)
        pen.ellipse((78, 174, 106, 202), "gold", "black")
    for r, c in puzzle.cells_with(".*#01234"):
        x, y, symbol = 44 + 48 * c, 44 + 48 * r, puzzle.grid[r][c]
        for step in range(48 * (symbol not in ".*")):
            pen.line(
                (x - 24, y - 24 + step, x + 24, y - 24 + step), (2 * step * (look == "shaded blocks"),) * 3
            )
        pen.rectangle((x - 24, y - 24, x + 24, y + 24), None, "grey")
        if symbol.isdigit():
            on_disc = look == "numbers on discs"
            pen.ellipse((x - 17, y - 17, x + 17, y + 17), "white" if on_disc else None, width=0)
            pen.text((x, y), symbol, "black" if on_disc else "white", font, "mm")
    entry = read(saved(image))
    assert (entry.puzzle, entry.warnings) == (puzzle, ())


def grid_of(cell, side=8):
    image, font = Image.new("RGB", (400, 400), "white"), ImageFont.truetype(FONTS[0], 26)
    pen = ImageDraw.Draw(image)
    for r in range(side):
        for c in range(side):
            fill, text = cell(r, c)
            pen.rectangle((40 * c + 40, 40 * r + 40, 40 * c + 80, 40 * r + 80), fill, "black")
            pen.text((40 * c + 60, 40 * r + 60), text, "black", font, "mm")
    return saved(image)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (grid_of(lambda r, c: ("white", str((r * 3 + c) % 9 + 1) * (r * c % 3 == 1))), "no Light Up"),
        (grid_of(lambda r, c: ("tan" if (r + c) % 2 else "white", "")), "no Light Up"),
        (saved(Image.effect_noise((300, 200), 40)), "no Light Up"),
        (saved(Image.new("L", (1, 1))), "no Light Up"),
        (saved(Image.new("1", (12000, 11000))), "120,000,000 pixels"),
        (grid_of(lambda r, c: ("white", ""))[:500], "damaged"),
    ],
    ids=["sudoku", "chessboard", "noise", "pixel", "huge", "cut off"],
)
def test_refusals(data, cause):
    with pytest.raises(BadInputError, match=cause):
        read(data)


def test_a_limit_holds_and_meanders_take_no_picture(clock):
    clock.tick = 0.001
    data = saved(drawn(PUZZLE))
    with pytest.raises(LimitError):
        next(read_any(data, limits={"time_limit": 0.001}))
    with pytest.raises(BadInputError, match="only a Light Up"):
        meander.parse(data)

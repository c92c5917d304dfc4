from lampline import Step, meander
from support.pictures import grey

PUZZLE = meander.Puzzle([[0, 6, 0, 0], [4, 0, 0, 0], [0, 0, 0, 2], [0, 3, 0, 0]])
SOLVED = [[5, 6, 5, 6], [4, 8, 3, 2], [5, 7, 6, 2], [4, 3, 4, 3]]


def level(drawing, x, y):
    """The grey at a point of the board, in cells."""
    return grey(drawing.png()).getpixel((24 + int(80 * x), 24 + int(80 * y)))


def test_the_terminal_draws_given_tiles_heavy():
    lines = meander.draw(PUZZLE, solution=SOLVED).text().splitlines()
    assert [line[1:-1] for line in lines[1:-1]] == [
        " ╭━┓ ╭─╮ ",
        " ┗━\u2572─╯ │ ",
        " ╭─\u2571─╮ ┃ ",
        " ╰━┛ ╰─╯ ",
    ]


def test_a_turn_is_a_quarter_circle_and_given_ones_are_darker():
    drawing = meander.draw(PUZZLE, solution=SOLVED)
    found, given = level(drawing, 0.646, 0.646), level(drawing, 1.354, 0.646)
    assert given + 40 < found < 128
    assert level(drawing, 0.5, 0.5) == level(drawing, 0.8, 0.8) == 255


def test_fill_colours_the_inside_alone():
    drawing = meander.draw(PUZZLE, solution=SOLVED, fill=True)
    assert level(drawing, 0.85, 0.85) == level(drawing, 3.1, 2.1) < 230
    assert level(drawing, 0.9, 2.1) == level(drawing, 0.2, 0.2) == 255


def test_marks_are_judged_as_far_as_they_go():
    blank = meander.Puzzle.blank(4, 2)
    assert "!" not in meander.draw(blank.marked([[5, 1, 0, 0], [0, 0, 0, 0]])).text()
    assert "cut off" in meander.draw(blank.marked([[5, 6, 0, 0], [4, 3, 0, 0]])).text()


def test_a_step_draws_its_links():
    links = ((0, 0), (0, 1), True), ((0, 1), (1, 1), False)
    text = meander.draw(meander.Puzzle.blank(3, 2), step=Step("any", "easy", "", ((1, 2),), (), links)).text()
    assert [line.split("│")[1] for line in text.splitlines() if "│" in line] == [
        " ·─═─·   · ",
        "     ⊗     ",
        " ·   ·  (·)",
    ]


def test_two_links_make_no_corner_until_the_player_turns_there():
    blank, links = meander.Puzzle.blank(3, 3), [((1, 1), (1, 2), True), ((1, 1), (2, 1), True)]
    assert level(meander.draw(blank, links=links), 1.9, 1.5) < 128
    assert level(meander.draw(blank, links=links), 1.62, 1.62) == 255
    assert level(meander.draw(blank, links=links, turns=[(1, 1, 5)]), 1.62, 1.62) < 128

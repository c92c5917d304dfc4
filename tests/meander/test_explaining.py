from itertools import pairwise

import pytest

from lampline import BadInputError, meander

pytestmark = pytest.mark.kernel
BLANK = meander.Puzzle.blank(3, 2)


def test_links_that_a_player_has_drawn_are_not_hinted_again():
    made = next(meander.generate(size=8, grade="expert", seed=1, doubles=False))
    links = []
    while (step := meander.hint(made.puzzle, links=links).step) and step.links:
        assert not set(step.links) & set(links)
        links += step.links
    assert len(links) > 10
    assert step is None


def test_a_drawn_loop_is_solved_without_crosses():
    ring = [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (0, 0)]
    links = [(a, b, True) for a, b in pairwise(ring)]
    assert (
        meander.hint(meander.Puzzle.blank(3, 2, doubles=False), links=links).text == "The puzzle is solved."
    )


def test_a_wrong_link_is_a_mistake():
    hint = meander.hint(BLANK, links=[((1, 1), (0, 1), True), ((0, 0), (0, 1), True)])
    assert hint.mistakes == ((0, 1), (1, 1))
    assert hint.wrong_links == (((0, 1), (1, 1), True),)


def test_marks_against_the_puzzle_are_mistakes():
    puzzle = meander.Puzzle([[5, 0, -1], [0, 0, -1]], doubles=False, marks=[[6, 7, 1], [4, 0, 0]])
    assert meander.hint(puzzle).mistakes == ((0, 0), (0, 1), (0, 2))


@pytest.mark.parametrize(("joined", "mistakes"), [(True, ((0, 0), (0, 1))), (False, ())])
def test_a_link_into_a_hole(joined, mistakes):
    puzzle = meander.Puzzle([[-1, 0, 0], [-1, 0, 0]])
    assert meander.hint(puzzle, links=[((0, 0), (0, 1), joined)]).mistakes == mistakes


@pytest.mark.parametrize(
    "link", [((0, 0), (1, 1), True), ((0, 2), (0, 3), True), ((-1, 0), (0, 0), False), ((0, 0),), 5, "link"]
)
def test_a_link_must_join_neighbours_on_the_board(link):
    with pytest.raises(BadInputError, match="neighbouring cells"):
        meander.hint(BLANK, links=[link])


def test_a_turn_may_be_half_of_a_double():
    puzzle = meander.Puzzle([[-1, 0, 0], [0, 0, 0], [0, 0, -1]])
    wrong = [tile for tile in range(3, 7) if meander.hint(puzzle, turns=[(1, 1, tile)]).mistakes == ((1, 1),)]
    assert wrong == [4, 6]
    assert meander.hint(puzzle, turns=[(1, 1, 3)]) == meander.hint(puzzle)


@pytest.mark.parametrize("turn", [(0, 0, 7), (0, 3, 3), (0, 0), (0.5, 0, 3), "abc", 5])
def test_a_turn_must_be_an_arc_on_the_board(turn):
    with pytest.raises(BadInputError, match="a turn is"):
        meander.hint(BLANK, turns=[turn])

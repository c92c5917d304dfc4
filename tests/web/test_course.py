"""Holds each position of the page's course against the library."""

import pytest

from lampline.genres import GENRES
from lampline.model.steps import LEVELS
from lampline.web import course

LESSONS = [(name, technique) for name, genre in GENRES.items() for technique in course.taught(genre)]


def steps_from(genre, puzzle, made):
    """A fresh explanation, which knows only the marks on the board."""
    edits = [edit for step in made for edit in step.sets]
    if genre.kind == "lightup":
        return genre.explain(puzzle.edited(edits), from_marks=True).steps
    marks = [[0] * puzzle.width for _ in range(puzzle.height)]
    for row, column, tile in edits:
        marks[row][column] = tile
    links = [link for step in made for link in step.links]
    return genre.explain(puzzle.marked(marks), from_marks=True, links=links).steps


def conclusions(steps):
    return {fact for step in steps for fact in step.links or step.sets}


@pytest.mark.parametrize(("name", "technique"), LESSONS)
def test_a_lesson_has_five_positions_in_which_nothing_easier_helps(name, technique):
    genre = GENRES[name]
    level = genre.techniques[technique]
    exercises = course.exercises(genre, technique)
    assert len({exercise.puzzle for exercise in exercises}) >= course.POSITIONS
    for puzzle, steps, start, end in exercises:
        assert genre.solve(puzzle).status == "unique"
        assert steps[start].technique == technique
        fresh = [
            step for step in steps_from(genre, puzzle, steps[:start]) if step.technique not in course.ON_SHOW
        ]
        assert fresh[0].level == level
        harder = [at for at, step in enumerate(fresh) if LEVELS.index(step.level) > LEVELS.index(level)]
        follows = conclusions(fresh[: min(harder, default=None)])
        # No move that follows at this level is called lucky.
        assert not follows & conclusions(steps[end:])


def test_each_course_goes_from_easy_to_expert():
    for genre in GENRES.values():
        levels = [entry["level"] for entry in course.syllabus(genre)]
        assert levels == sorted(levels, key=LEVELS.index)
        assert set(levels) == set(LEVELS[:-1])

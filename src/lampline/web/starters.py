"""The puzzles that come with the site, to be played before its solver has loaded."""

from lampline.book.design import Design
from lampline.book.web_pages import contents_module, page_for
from lampline.genres import GENRES

SIZE = 6
"""That of a first puzzle, as in static/store/opening.js."""

COUNTS = {"easy": 4, "medium": 2, "hard": 1}


def starters_module() -> str:
    """A few puzzles of each genre, as the contents of a playable book."""
    pages = [
        page_for({}, made)
        for genre in GENRES.values()
        for grade, count in COUNTS.items()
        for made in genre.generate(size=SIZE, grade=grade, count=count, seed=1)
    ]
    return contents_module(pages, Design())

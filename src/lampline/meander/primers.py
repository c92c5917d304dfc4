"""The worked examples with which a book teaches meanders and Simple Loop."""

from dataclasses import replace

from lampline.explain.primer import Primer
from lampline.meander.puzzle import Grid, Puzzle
from lampline.meander.tiles import HOLE


def _tiles(rows: str) -> Grid:
    return tuple(tuple(HOLE if tile == "#" else int(tile) for tile in row) for row in rows.split())


def _solved(rows: str) -> Puzzle:
    tiles = _tiles(rows)
    return Puzzle.blank(len(tiles[0]), len(tiles)).marked(tiles)


MEANDER = Primer(
    "meander.name",
    "meander",
    Puzzle(_tiles("0600 4000 0002 0300")),
    tuple(
        map(
            _tiles,
            ["5606 4000 0002 4303", "5656 4002 5002 4343", "5656 4802 5702 4343", "5656 4832 5762 4343"],
        )
    ),
    _solved(
        "5651651656 4876225873 5788347786 2488657732 4134873413"
        " 5165786516 2577348862 4877658873 5783224786 4341341343"
    ),
    accent="inside",
    further_rules=("given_tiles",),
    look={"fill": True},
)

SIMPLE_LOOP = Primer(
    "simpleloop.name",
    "simpleloop",
    Puzzle(_tiles("0000 0000 0000 #00#"), doubles=False),
    tuple(
        map(
            _tiles,
            ["5006 0000 4003 #43#", "5006 2002 4653 #43#", "5006 2432 4653 #43#", "5656 2432 4653 #43#"],
        )
    ),
    _solved("51656516 46434353 53565646 41322413 51622516 46434353 53565646 41343413"),
    accent="inside",
    look={"fill": True},
)

WITHOUT_DOUBLES = replace(
    SIMPLE_LOOP, name="meander.name_without_doubles", further_rules=("given_tiles",), order={"doubles": False}
)
"""A meander with given tiles, and else a Simple Loop's rules."""

"""The eight tiles, and the sides of a cell that their arcs join."""

HOLE, UNKNOWN = -1, 0
TILES = range(1, 9)
DOUBLES = (7, 8)

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
ALL_SIDES = NORTH | EAST | SOUTH | WEST
SIDE_NAMES = {NORTH: "north", EAST: "east", SOUTH: "south", WEST: "west"}
STEPS = {NORTH: (-1, 0), EAST: (0, 1), SOUTH: (1, 0), WEST: (0, -1)}
OPPOSITE = {NORTH: SOUTH, EAST: WEST, SOUTH: NORTH, WEST: EAST}

ARCS: dict[int, tuple[int, ...]] = {
    HOLE: (),
    UNKNOWN: (),
    1: (WEST | EAST,),
    2: (NORTH | SOUTH,),
    3: (WEST | NORTH,),
    4: (NORTH | EAST,),
    5: (EAST | SOUTH,),
    6: (SOUTH | WEST,),
    7: (WEST | NORTH, EAST | SOUTH),
    8: (NORTH | EAST, SOUTH | WEST),
}
"""Each arc is the pair of sides that it joins."""

SIDES = {tile: sum(arcs) for tile, arcs in ARCS.items()}
SINGLE_OF_SIDES = {SIDES[tile]: tile for tile in TILES if tile not in DOUBLES}

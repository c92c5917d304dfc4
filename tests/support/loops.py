"""A meander's solution as the cells that its line passes, in order."""

from lampline.meander.tiles import ARCS, OPPOSITE, STEPS


def loop_of(solution):
    """A double's cell comes twice."""
    cell = next((r, c) for r, row in enumerate(solution) for c, tile in enumerate(row) if tile > 0)
    cells, side = [], next(side for side in STEPS if side & ARCS[solution[cell[0]][cell[1]]][0])
    while cell not in cells[:1]:
        cells.append(cell)
        cell = cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]
        [arc] = [arc for arc in ARCS[solution[cell[0]][cell[1]]] if arc & OPPOSITE[side]]
        side = arc ^ OPPOSITE[side]
    return cells

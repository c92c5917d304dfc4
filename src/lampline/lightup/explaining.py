"""A Light Up as the explainer takes it."""

from lampline._kernel.deduce import Deducer
from lampline.explain.explainer import Explainer
from lampline.lightup.cells import BULB_BIT, to_cells
from lampline.lightup.solving import SEARCH
from lampline.lightup.wording import Wording

EXPLAINER = Explainer(
    SEARCH,
    to_cells,
    deducer=lambda puzzle, cells, _links, budget: Deducer.for_lightup(cells, puzzle.width, budget),
    narrator=lambda puzzle, _cells: Wording(puzzle),
    noun=lambda mark: "bulb" if mark.symbols == BULB_BIT else "mark",
)

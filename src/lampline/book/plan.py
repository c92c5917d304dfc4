"""Which puzzles and answers share a page, and how the pages are numbered.

The gutter depends on the number of pages, and that on the room which the gutter leaves. So the book is
planned again until the two agree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from lampline.book.design import INCH, MM, Design, least_gutter
from lampline.book.rules import Rules, rules_for
from lampline.model.errors import BadInputError
from lampline.model.puzzle import AnyGrid, AnyPuzzle
from lampline.model.steps import Generated
from lampline.render.board import LABEL_SIZE

Proven = Generated[AnyPuzzle, AnyGrid]
"""A puzzle with its only solution and its grade."""

FOOTER = 26
HEADING = 44
FRONT_PAGES = 2
"""The title and the contents."""

INSET = 1.5
"""Keeps the outer half of a thick line out of the margins."""

LEAST_AREA = 190
WRITABLE_CELL = 5 * MM
MOST_NAMED = 5


class Slot(NamedTuple):
    """The room that a board needs beside its cells."""

    above: float
    below: float
    gap: float
    largest_cell: float


PUZZLE_SLOT = Slot(above=25, below=16, gap=24, largest_cell=13 * MM)
ANSWER_SLOT = Slot(above=15, below=2, gap=13, largest_cell=4.2 * MM)

PUZZLES_A_PAGE, ANSWERS_A_PAGE = (6, 4, 2, 1), (20, 12, 9, 6, 4, 3, 2, 1)
ROOMY_CELL = 7.5 * MM


@dataclass(frozen=True)
class Table:
    """The boards of one page, in rows and columns of equal places."""

    numbers: range
    columns: int
    rows: int
    width: float
    height: float
    slot: Slot

    @property
    def place(self) -> tuple[float, float]:
        gap = self.slot.gap
        return (self.width + gap) / self.columns - gap, (self.height + gap) / self.rows - gap

    def cell(self, proven: Proven) -> float:
        width, height = self.place
        room = height - self.slot.above - self.slot.below
        return float(min(width / proven.puzzle.width, room / proven.puzzle.height, self.slot.largest_cell))


@dataclass(frozen=True)
class Plan:
    design: Design
    puzzles: dict[int, Proven]
    """By their numbers, from 1."""
    gutter: float
    a_page: tuple[int, ...]
    """The numbers of puzzles that a page may take, the largest first."""

    @property
    def width(self) -> float:
        return self.design.trim[0] - self.design.margin - self.gutter - 2 * INSET

    @property
    def height(self) -> float:
        return self.design.trim[1] - 2 * (self.design.margin + INSET) - FOOTER

    @cached_property
    def rule_pages(self) -> dict[int, Rules]:
        """By their pages, as are the tables below."""
        rule_pages = dict.fromkeys(rules_for(proven.puzzle) for proven in self.puzzles.values())
        return dict(enumerate(rule_pages, FRONT_PAGES + 1))

    @cached_property
    def puzzle_pages(self) -> dict[int, Table]:
        return dict(enumerate(self._tables(PUZZLE_SLOT, self.a_page, ROOMY_CELL), max(self.rule_pages) + 1))

    @cached_property
    def answer_pages(self) -> dict[int, Table]:
        """They start on a right-hand page."""
        choices = (self.design.answers_per_page,) if self.design.answers_per_page else ANSWERS_A_PAGE
        legible = max(self.design.min_type, 7) / LABEL_SIZE
        slot = ANSWER_SLOT._replace(largest_cell=max(ANSWER_SLOT.largest_cell, legible))
        tables = self._tables(slot, choices, legible, HEADING)
        return dict(zip(count((max(self.puzzle_pages) + 1) | 1), tables))

    @cached_property
    def answer_page_of(self) -> dict[int, int]:
        return {number: page for page, table in self.answer_pages.items() for number in table.numbers}

    @cached_property
    def pages(self) -> int:
        """An even number, since a leaf has two sides."""
        pages = max(*self.answer_pages, self.design.min_pages)
        return pages + pages % 2

    @property
    def is_padded(self) -> bool:
        return max(self.answer_pages) + 1 < self.pages

    def _tables(
        self, slot: Slot, choices: Sequence[int], wanted: float, heading: float = 0
    ) -> Iterator[Table]:
        """Each page takes the most boards that leave all its cells as large as `wanted`."""
        first = 1
        while first in self.puzzles:
            height = self.height - heading * (first == 1)
            tables = (self._best_table(first, places, height, slot) for places in choices)
            for table in tables:
                if self.least_cell(table) >= wanted:
                    break
            yield table
            first = table.numbers.stop

    def _best_table(self, first: int, places: int, height: float, slot: Slot) -> Table:
        numbers = range(first, min(first + places, len(self.puzzles) + 1))
        shapes = [(columns, -(-places // columns)) for columns in range(1, places + 1)]
        return max(
            (Table(numbers, *shape, self.width, height, slot) for shape in shapes), key=self.least_cell
        )

    def least_cell(self, table: Table) -> float:
        return min(table.cell(self.puzzles[number]) for number in table.numbers)


def planned(design: Design, puzzles: Sequence[Proven]) -> Plan:
    """A book that is too thin spreads its puzzles out before it takes pages for notes."""
    choices = (design.per_page,) if design.per_page else PUZZLES_A_PAGE
    for start in range(len(choices)):
        plan = _settled(Plan(design, dict(enumerate(puzzles, 1)), design.gutter_for(0), choices[start:]))
        if not plan.is_padded:
            break
    return plan


def _settled(plan: Plan) -> Plan:
    while True:
        if min(plan.width, plan.height) < LEAST_AREA:
            raise BadInputError("the margin and the gutter leave too little of the page")
        if (gutter := plan.design.gutter_for(plan.pages)) <= plan.gutter:
            return plan
        plan = replace(plan, gutter=gutter)


def warnings(plan: Plan) -> Iterator[str]:
    """What a book's maker should hear before it goes to print."""
    design = plan.design
    puzzles, answers = _cells(plan, plan.puzzle_pages), _cells(plan, plan.answer_pages)
    if min(*puzzles.values(), *answers.values()) <= 0:
        raise BadInputError("that many boards do not fit on a page of this size")
    if cramped := [number for number, cell in puzzles.items() if cell < WRITABLE_CELL]:
        size = f"{int(10 * min(puzzles.values()) / MM) / 10} mm"
        yield f"cells as small as {size} are hard to write in ({_named(cramped)}); {_remedy(design.per_page)}"
    legible = design.min_type / LABEL_SIZE
    if tiny := [number for number in answers if min(answers[number], puzzles[number]) < legible]:
        chosen = design.answers_per_page or design.per_page
        yield f"cells are too small for {design.min_type:g} pt type ({_named(tiny)}); {_remedy(chosen)}"
    if plan.gutter < least_gutter(plan.pages):
        yield f"printers ask for a gutter of {least_gutter(plan.pages) / INCH:g} in for {plan.pages} pages"
    if twins := _repeated(plan):
        yield f"the book holds a puzzle more than once ({_named(twins)})"
    if plan.is_padded:
        yield f"pages for notes bring the book up to {plan.pages} pages; --min-pages 0 leaves them out"


def _cells(plan: Plan, pages: dict[int, Table]) -> dict[int, float]:
    return {number: table.cell(plan.puzzles[number]) for table in pages.values() for number in table.numbers}


def _repeated(plan: Plan) -> list[int]:
    first: dict[object, int] = {}
    return [n for n, proven in plan.puzzles.items() if first.setdefault(proven.puzzle.grid, n) != n]


def _named(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - MOST_NAMED:,} more" * (len(numbers) > MOST_NAMED)
    return f"puzzle{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:MOST_NAMED]))}{more}"


def _remedy(a_page: int | None) -> str:
    return "try a larger --trim" + " or fewer a page" * ((a_page or 1) > 1)

"""Which puzzles and answers share a page, and how the pages are numbered.

The gutter depends on the number of pages, and that on the room which the gutter leaves. So the book is
planned again until the two agree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, groupby
from math import inf
from typing import NamedTuple

from lampline.book.design import Design
from lampline.book.printer import LEAST_TYPE, MM
from lampline.book.rules import rules_for
from lampline.explain.primer import Primer
from lampline.model.errors import BadInputError
from lampline.model.puzzle import AnyGrid, AnyPuzzle
from lampline.model.steps import Generated, Level
from lampline.render.board import LABEL_SIZE

Proven = Generated[AnyPuzzle, AnyGrid]
"""A puzzle with its only solution and its grade."""

FOOTER = 26
HEADING = 44

INSET = 1.5
"""Keeps the outer half of a thick line out of the margins."""

LEAST_AREA = 190

USUAL_TYPE = 9
"""Slots and the footer have room for type of this size, and grow with any that is larger."""

MOST_TYPE_FOR_ONE_PAGE = 12
"""In larger type, the worked example has a page of its own."""


class Section(NamedTuple):
    """A run of puzzles of one grade, and of one kind unless `rules` is None."""

    numbers: range
    rules: Primer | None
    grade: Level


class Slot(NamedTuple):
    """The room that a board needs beside its cells."""

    above: float
    below: float
    gap: float
    largest_cell: float

    def grown(self, points: float) -> "Slot":
        """With room for type that is so much larger than usual."""
        below = self.below and self.below + points
        return self._replace(above=self.above + points, below=below, gap=self.gap + points)


PUZZLE_SLOT = Slot(above=25, below=16, gap=24, largest_cell=25 * MM)
ANSWER_SLOT = Slot(above=15, below=0, gap=15, largest_cell=4.2 * MM)

PUZZLES_A_PAGE, ANSWERS_A_PAGE = (6, 4, 2, 1), (20, 12, 9, 6, 4, 3, 2, 1)
SMALL_PUZZLES_A_PAGE = (12, 9, *PUZZLES_A_PAGE)
"""For a maker who names the size of a cell."""

LARGE_ANSWERS_A_PAGE = (4, 2, 1)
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
class BookPlan:
    design: Design
    puzzles: dict[int, Proven]
    """By their numbers, from 1."""
    gutter: float
    a_page: tuple[int, ...]
    """The numbers of puzzles that a page may take, the largest first."""

    @property
    def numbers(self) -> range:
        return range(1, len(self.puzzles) + 1)

    @property
    def width(self) -> float:
        return self.design.page_size[0] - self.design.margin - self.gutter - 2 * INSET

    @property
    def height(self) -> float:
        return self.design.page_size[1] - 2 * (self.design.margin + INSET) - self.footer

    @property
    def footer(self) -> float:
        return FOOTER + self.growth

    @property
    def growth(self) -> float:
        return max(self.design.least_type - USUAL_TYPE, 0)

    @property
    def legible_cell(self) -> float:
        """The least whose digit is no smaller than any type may be."""
        return self.design.least_type / LABEL_SIZE

    @property
    def has_example_pages(self) -> bool:
        return self.design.least_type > MOST_TYPE_FOR_ONE_PAGE

    @property
    def contents_page(self) -> int:
        """It waits for a right-hand page after front matter, and so that rules face their example's page."""
        return (2 + len(self.design.front)) | (bool(self.design.front) or self.has_example_pages)

    @cached_property
    def rule_pages(self) -> dict[int, Primer]:
        """By their pages, as are the tables below."""
        return dict(zip(count(self.contents_page + 1, 1 + self.has_example_pages), self.kinds))

    @cached_property
    def example_pages(self) -> dict[int, Primer]:
        return {page + 1: rules for page, rules in self.rule_pages.items() if self.has_example_pages}

    @cached_property
    def kinds(self) -> list[Primer]:
        return list(dict.fromkeys(rules_for(proven.puzzle) for proven in self.puzzles.values()))

    @cached_property
    def sections(self) -> list[Section]:
        """Each has an opening page. A book of one grade has none, nor has one whose grades are mixed."""
        for runs in (self.runs(by_kind=True), self.runs(by_kind=False)):
            if len({run[1:] for run in runs}) == len(runs) > 1:
                return runs
        return []

    def runs(self, by_kind: bool) -> list[Section]:
        def key(number: int) -> tuple[Primer | None, Level]:
            return rules_for(self.puzzles[number].puzzle) if by_kind else None, self.puzzles[number].grade

        groups = [(list(numbers), name) for name, numbers in groupby(self.puzzles, key)]
        return [Section(range(numbers[0], numbers[-1] + 1), *name) for numbers, name in groups]

    @cached_property
    def puzzle_pages(self) -> dict[int, Table]:
        """A section's puzzles follow its opening, which is on a right-hand page."""
        pages: dict[int, Table] = {}
        # A wider gutter shrinks the cells a little. Fewer a page would thicken the book, and widen it again.
        roomy = ROOMY_CELL * self.width / (self.width + self.gutter - self.design.gutter_for(0))
        for numbers in [section.numbers for section in self.sections] or [self.numbers]:
            free = max(pages or self.example_pages or self.rule_pages) + 1
            tables = self.puzzle_tables(numbers, PUZZLE_SLOT, roomy, self.height)
            pages.update(enumerate(tables, (free | 1) + 1 if self.sections else free))
        return pages

    @cached_property
    def opening_pages(self) -> dict[int, Section]:
        return {self.page_of[section.numbers[0]] - 1: section for section in self.sections}

    @cached_property
    def answer_pages(self) -> dict[int, Table]:
        """They start on a right-hand page."""
        fills = self.design.large_print or bool(self.design.answers_per_page)
        tables = self.answer_tables(ANSWERS_A_PAGE, fills, self.height, HEADING)
        return dict(zip(count((max(self.puzzle_pages) + 1) | 1), tables))

    @cached_property
    def puzzle_cells(self) -> dict[int, float]:
        return self._cells(self.puzzle_pages)

    @cached_property
    def answer_cells(self) -> dict[int, float]:
        return self._cells(self.answer_pages)

    @cached_property
    def page_of(self) -> dict[int, int]:
        return {number: page for page, table in self.puzzle_pages.items() for number in table.numbers}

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

    def check_room(self) -> None:
        if min(self.width, self.height) < LEAST_AREA:
            raise BadInputError("the margin and the gutter leave too little of the page")

    def _cells(self, pages: dict[int, Table]) -> dict[int, float]:
        """The side of each board's cells.

        Boards of one size take the least that any has room for, and a page takes the least of its boards.
        """
        sizes = {number: (one.puzzle.width, one.puzzle.height) for number, one in self.puzzles.items()}
        least: dict[tuple[int, int], float] = {}
        for table in pages.values():
            for number in table.numbers:
                least[sizes[number]] = min(least.get(sizes[number], inf), table.cell(self.puzzles[number]))
        cells: dict[int, float] = {}
        for table in pages.values():
            cells |= dict.fromkeys(table.numbers, min(least[sizes[number]] for number in table.numbers))
        return cells

    def puzzle_tables(self, numbers: range, slot: Slot, roomy: float, height: float) -> Iterator[Table]:
        """`roomy` is the cell to aim for, unless the maker names one."""
        wanted = max(roomy, self.legible_cell)
        if self.design.cell:
            wanted = self.design.cell * MM
            slot = slot._replace(largest_cell=wanted)
        elif self.design.large_print:
            slot = slot._replace(largest_cell=inf)
        return self._tables(numbers, slot.grown(self.growth), self.a_page, wanted, height)

    def answer_tables(
        self, choices: Sequence[int], fills: bool, height: float, heading: float = 0
    ) -> Iterator[Table]:
        """If it `fills` its place, an answer may be as large as a puzzle."""
        if self.design.answers_per_page:
            choices = (self.design.answers_per_page,)
        elif self.design.large_print:
            choices = LARGE_ANSWERS_A_PAGE
        legible = max(self.legible_cell, LEAST_TYPE / LABEL_SIZE)
        largest = max((PUZZLE_SLOT if fills else ANSWER_SLOT).largest_cell, legible)
        slot = ANSWER_SLOT._replace(largest_cell=largest).grown(self.growth)
        return self._tables(self.numbers, slot, choices, legible, height, heading)

    def _tables(
        self,
        numbers: range,
        slot: Slot,
        choices: Sequence[int],
        wanted: float,
        height: float,
        heading: float = 0,
    ) -> Iterator[Table]:
        """Each page takes the most boards that leave all its cells as large as `wanted`."""
        while numbers:
            for places in choices:
                table = self._best_table(numbers[:places], places, height - heading, slot)
                if self.least_cell(table) >= wanted:
                    break
            yield table
            numbers, heading = numbers[len(table.numbers) :], 0

    def _best_table(self, numbers: range, places: int, height: float, slot: Slot) -> Table:
        shapes = [(columns, -(-places // columns)) for columns in range(1, places + 1)]
        return max(
            (Table(numbers, *shape, self.width, height, slot) for shape in shapes), key=self.least_cell
        )

    def least_cell(self, table: Table) -> float:
        return min(table.cell(self.puzzles[number]) for number in table.numbers)


def puzzles_a_page(design: Design) -> tuple[int, ...]:
    if design.per_page:
        return (design.per_page,)
    if design.cell:
        return SMALL_PUZZLES_A_PAGE
    return (1,) if design.large_print else PUZZLES_A_PAGE


def planned(design: Design, puzzles: Sequence[Proven]) -> BookPlan:
    """A book that is too thin spreads its puzzles out before it takes pages for notes."""
    choices = puzzles_a_page(design)
    for start in range(len(choices)):
        plan = _settled(BookPlan(design, dict(enumerate(puzzles, 1)), design.gutter_for(0), choices[start:]))
        if not plan.is_padded:
            break
    return plan


def _settled(plan: BookPlan) -> BookPlan:
    while True:
        plan.check_room()
        if (gutter := plan.design.gutter_for(plan.pages)) <= plan.gutter:
            return plan
        plan = replace(plan, gutter=gutter)

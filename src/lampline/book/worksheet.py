"""Loose sheets for a class, each with a title, a line for a name and the rules; and then the key."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lampline.book.design import Design
from lampline.book.language import plain
from lampline.book.pages import answer_page, page_numbers, puzzle_page
from lampline.book.plan import HEADING, PUZZLE_SLOT, BookPlan, Proven, Table, puzzles_a_page
from lampline.book.printer import MM
from lampline.book.rules import rules_for, solved_example
from lampline.book.typesetting import Setter, Style
from lampline.explain.primer import Primer
from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.render.pdf import Typeface
from lampline.render.shapes import Tone
from lampline.render.vector import Group, Item, Page, Path, circle, line
from lampline.runtime.budget import Budget

SHEET_CELL = 5.5 * MM
"""Enough for a pencil, and it lets six boards of 10x10 share a side of letter paper."""

MOST_ANSWERS = 24
TITLE_SHARE = 0.55
LEAST_ROOM = 100
EXAMPLE_SIDE = 7
"""In sizes of the rules' type."""

_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


@dataclass(frozen=True)
class SheetPlan(BookPlan):
    """Its gutter is just a margin, and its pages have no footer."""

    head: float = 0
    """The height of all that stands above the puzzles."""
    is_tight: bool = False
    """Whether the rules run on as a paragraph, without their example."""

    @property
    def footer(self) -> float:
        return 0

    @cached_property
    def puzzle_pages(self) -> dict[int, Table]:
        has_ids = any(one.puzzle.id is not None for one in self.puzzles.values())
        slot = PUZZLE_SLOT._replace(below=PUZZLE_SLOT.below * has_ids, gap=18)
        return dict(enumerate(self.puzzle_tables(self.numbers, slot, SHEET_CELL, self.height - self.head), 1))

    @cached_property
    def answer_pages(self) -> dict[int, Table]:
        choices = range(min(len(self.puzzles), MOST_ANSWERS), 0, -1)
        tables = self.answer_tables(choices, fills=True, height=self.height - HEADING)
        return dict(enumerate(tables, len(self.puzzle_pages) + 1))

    @cached_property
    def pages(self) -> int:
        return max(self.answer_pages)


def planned_sheets(design: Design, puzzles: Sequence[Proven], face: Typeface) -> SheetPlan:
    """A few puzzles share the whole sheet. Each sheet leaves room for the longest rules that any has."""
    a_page = tuple(min(places, len(puzzles)) for places in puzzles_a_page(design))
    plan = SheetPlan(design, dict(enumerate(puzzles, 1)), design.margin, a_page)
    plan.check_room()
    airy, tight = (_with_head(replace(plan, is_tight=is_tight), face) for is_tight in (False, True))
    if tight.height - tight.head < LEAST_ROOM:
        raise BadInputError("the title and the rules fill the sheet: choose a larger " + named("trim"))
    return tight if _crowds(airy, tight) else airy


def _with_head(plan: SheetPlan, face: Typeface) -> SheetPlan:
    return replace(plan, head=_head(Setter(plan, face), plan.numbers, plan.is_tight)[1])


def _crowds(airy: SheetPlan, tight: SheetPlan) -> bool:
    """Whether its taller head costs a sheet, or makes cells too small."""
    if airy.height - airy.head < LEAST_ROOM or airy.pages > tight.pages:
        return True
    wanted = max(SHEET_CELL, airy.legible_cell, (airy.design.cell or 0) * MM)
    return any(cell < min(wanted, tight.puzzle_cells[number]) for number, cell in airy.puzzle_cells.items())


def sheets(plan: SheetPlan, face: Typeface, budget: Budget) -> Iterator[Page]:
    setter = Setter(plan, face)
    for page in page_numbers(plan, budget):
        if table := plan.puzzle_pages.get(page):
            head, _ = _head(setter, table.numbers, plan.is_tight)
            boards = Group(0, plan.head, 1, list(puzzle_page(setter, table)))
        else:
            head = setter.heading(
                " \u2013 ".join(filter(None, (setter.say("answers"), plain(plan.design.title))))
            )
            boards = Group(0, HEADING, 1, list(answer_page(setter, plan.answer_pages[page])))
        yield setter.page(plan.gutter, [*head, boards])


def _head(setter: Setter, numbers: range, is_tight: bool) -> tuple[list[Item], float]:
    """What stands above those puzzles, and its height."""
    plan, design, say = setter.plan, setter.plan.design, setter.say
    kinds = dict.fromkeys(rules_for(plan.puzzles[number].puzzle) for number in numbers)
    style, width = setter.style(10.5), plan.width * TITLE_SHARE
    title = replace(setter.largest(design.shown_title, 22, width, 60), anchor="start")
    items: list[Item] = [*title.block(0, -4, design.shown_title, width)]
    y = len(items) * title.leading
    items += _name_line(setter, width + 12, title.size - 4)
    for text in filter(None, (design.subtitle, design.author)):
        items += (lines := style.block(0, y, text, plan.width))
        y += len(lines) * style.leading
    for rules in kinds:
        y += style.size * 0.4
        items.append(replace(style, weight="bold").at(0, y + style.size, say(rules.name)))
        if is_tight:
            items += (lines := style.block(0, y + style.leading, " ".join(say.rules(rules)), plan.width))
            y += (len(lines) + 1) * style.leading
        else:
            listed, height = _listed_rules(setter, rules, style)
            items.append(Group(0, y + style.leading, 1, listed))
            y += style.leading + height
    return items, y + style.size


def _listed_rules(setter: Setter, rules: Primer, style: Style) -> tuple[list[Item], float]:
    """A line for each sentence and a bullet for each rule, beside the solved example; and their height."""
    side, indent = EXAMPLE_SIDE * style.size, style.size
    left = setter.plan.width - side
    solved = solved_example(rules)
    items: list[Item] = [setter.illustration(solved, left, 0, side / solved.width)]
    y = 0.0
    for rule in setter.say.rules(rules):
        lines = style.block(indent, y, _SENTENCE_END.sub("\n", rule), left - 2 * indent)
        items += [Path([circle(indent / 4, y + style.size * 0.72, indent / 6)], fill=Tone.INK), *lines]
        y += len(lines) * style.leading + style.size * 0.2
    return items, max(y, side)


def _name_line(setter: Setter, left: float, baseline: float) -> list[Item]:
    style, label = setter.style(11), setter.say("pupils_name")
    start = left + style.width(label) + 5
    blank = line(start, baseline + 1, max(setter.plan.width - start, 0), 0)
    return [style.at(left, baseline, label), Path([blank], stroke=Tone.INK, width=0.75, rounded=False)]

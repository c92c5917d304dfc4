"""Loose sheets for a class, each with a title, a line for a name and the rules; and then the key."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lampline.book.design import Design
from lampline.book.language import plain
from lampline.book.pages import answer_page, page_numbers, puzzle_page
from lampline.book.plan import HEADING, PUZZLE_SLOT, BookPlan, Proven, Table, puzzles_a_page
from lampline.book.printer import MM
from lampline.book.rules import rules_for
from lampline.book.typesetting import Setter
from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.render.pdf import Typeface
from lampline.render.shapes import Tone
from lampline.render.vector import Group, Item, Page, Path, line
from lampline.runtime.budget import Budget

SHEET_CELL = 5.5 * MM
"""Enough for a pencil, and it lets six boards of 10x10 share a side of letter paper."""

MOST_ANSWERS = 24
TITLE_SHARE = 0.55
LEAST_ROOM = 100


@dataclass(frozen=True)
class SheetPlan(BookPlan):
    """Its gutter is just a margin, and its pages have no footer."""

    head: float = 0
    """The height of all that stands above the puzzles."""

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
    plan = replace(plan, head=_head(Setter(plan, face), plan.numbers)[1])
    if plan.height - plan.head < LEAST_ROOM:
        raise BadInputError("the title and the rules fill the sheet: choose a larger " + named("trim"))
    return plan


def sheets(plan: SheetPlan, face: Typeface, budget: Budget) -> Iterator[Page]:
    setter = Setter(plan, face)
    for page in page_numbers(plan, budget):
        if table := plan.puzzle_pages.get(page):
            head, _ = _head(setter, table.numbers)
            boards = Group(0, plan.head, 1, list(puzzle_page(setter, table)))
        else:
            head = setter.heading(
                " \u2013 ".join(filter(None, (setter.say("answers"), plain(plan.design.title))))
            )
            boards = Group(0, HEADING, 1, list(answer_page(setter, plan.answer_pages[page])))
        yield setter.page(plan.gutter, [*head, boards])


def _head(setter: Setter, numbers: range) -> tuple[list[Item], float]:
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
        items += (lines := style.block(0, y + style.leading, " ".join(say.rules(rules)), plan.width))
        y += (len(lines) + 1) * style.leading
    return items, y + style.size


def _name_line(setter: Setter, left: float, baseline: float) -> list[Item]:
    style, label = setter.style(11), setter.say("pupils_name")
    start = left + style.width(label) + 5
    blank = line(start, baseline + 1, max(setter.plan.width - start, 0), 0)
    return [style.at(left, baseline, label), Path([blank], stroke=Tone.INK, width=0.75, rounded=False)]

"""The pages of openings, puzzles and answers, and all the pages of a book in order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from lampline.book import front_matter
from lampline.book.language import plain
from lampline.book.plan import HEADING, BookPlan, Proven, Section, Table
from lampline.book.rules import picture_of, rules_for
from lampline.book.typesetting import Setter
from lampline.model.steps import LEVELS, Level
from lampline.render.print_style import as_answer, board
from lampline.render.shapes import Tone
from lampline.render.vector import Anchor, Group, Item, Page, Path, Weight, circle, line
from lampline.runtime import progress
from lampline.runtime.budget import Budget

NOTE_SPACING = 24
PIP_RADIUS, PIP_STEP = 2.3, 7
LEAST_CAPTION = 150
"""The words above and below a narrow board reach this far, if its place allows."""


def interior(setter: Setter, budget: Budget) -> Iterator[Page]:
    plan = setter.plan
    for page in page_numbers(plan, budget):
        items = [*_body(setter, page), *(_footer(setter, page) if _is_numbered(plan, page) else ())]
        yield setter.page(plan.gutter if page % 2 else plan.design.margin, items)


def page_numbers(plan: BookPlan, budget: Budget) -> Iterator[int]:
    """Each in turn, with a report of progress and a check of the limits."""
    for page in range(1, plan.pages + 1):
        budget.check()
        progress.report("Setting pages", page, plan.pages)
        yield page


def _is_numbered(plan: BookPlan, page: int) -> bool:
    is_blank = page + 1 in plan.opening_pages and not any(
        page in pages for pages in (plan.puzzle_pages, plan.rule_pages, plan.example_pages)
    )
    return page >= plan.contents_page and page not in plan.opening_pages and not is_blank


def _body(setter: Setter, page: int) -> Iterable[Item]:
    plan = setter.plan
    if page == 1:
        return front_matter.title_page(setter)
    if page < plan.contents_page:
        return front_matter.typed_page(setter, (*plan.design.front, "")[page - 2], page - 1)
    if page == plan.contents_page:
        return front_matter.contents_page(setter)
    if page in plan.rule_pages:
        return front_matter.rules_page(setter, plan.rule_pages[page])
    if page in plan.example_pages:
        return front_matter.example_page(setter, plan.example_pages[page])
    if page in plan.opening_pages:
        return _opening_page(setter, plan.opening_pages[page])
    if page in plan.puzzle_pages:
        return puzzle_page(setter, plan.puzzle_pages[page])
    if page not in plan.answer_pages:
        return _notes_page(setter) if _is_numbered(plan, page) else ()
    answers = list(answer_page(setter, plan.answer_pages[page]))
    is_first = page - 1 not in plan.answer_pages
    return [*setter.heading(setter.say("answers")), Group(0, HEADING, 1, answers)] if is_first else answers


def _opening_page(setter: Setter, section: Section) -> Iterator[Item]:
    plan, say = setter.plan, setter.say
    middle, scale = plan.width / 2, min(plan.width / 340, plan.height / 550)
    bands: list[tuple[str, float, float, Weight]] = [
        (say(section.rules.name) if section.rules else "", 0.25, 14, "regular"),
        (say.grade(section.grade), 0.3, 44, "bold"),
        (say.puzzles(section.numbers), 0.49, 14, "regular"),
        (say(f"openings.{section.grade}"), 0.56, 12, "regular"),
    ]
    for text, top, size, weight in bands:
        style = setter.largest(text, size * scale, plan.width * 0.8, plan.height * 0.12, weight)
        yield from style.block(middle, plan.height * top, text, plan.width * 0.8)
    yield Group(
        middle,
        plan.height * 0.465,
        2.2 * scale,
        list(_pips(section.grade, setter.pips, (setter.pips - 1) / 2 * PIP_STEP)),
    )


def _footer(setter: Setter, page: int) -> Iterator[Item]:
    """The page's number at the outer edge, and beside it the book's title or the name of the part."""
    plan = setter.plan
    anchor: Anchor = "end" if page % 2 else "start"
    number, words = setter.style(9, "bold", anchor), setter.style(8, "regular", anchor)
    x, inwards = (plan.width, -1) if page % 2 else (0, 1)
    y, room = plan.height + plan.footer - 3 - plan.growth / 3, number.width(str(page)) + 8
    text = setter.say("answers") if page in plan.answer_pages else plain(plan.design.series_title)
    yield number.at(x, y, str(page))
    yield words.at(x + inwards * room, y, words.clipped(text, plan.width - room))


def puzzle_page(setter: Setter, table: Table) -> Iterator[Item]:
    for number, x, y in _corners(setter, table, setter.plan.puzzle_cells):
        proven = setter.plan.puzzles[number]
        cell = setter.plan.puzzle_cells[number]
        width, height = cell * proven.puzzle.width, cell * proven.puzzle.height
        span = max(width, min(LEAST_CAPTION * setter.enlargement, table.place[0]))
        left = x - (span - width) / 2
        yield board(picture_of(proven.puzzle), x, y, cell)
        yield Group(left, y - 8, 1, list(_headline(setter, number, proven, span)))
        yield Group(
            left, y + height + 13 + setter.plan.growth * 0.8, 1, list(_footnote(setter, number, proven, span))
        )


def answer_page(setter: Setter, table: Table) -> Iterator[Item]:
    for number, x, y in _corners(setter, table, setter.plan.answer_cells):
        proven = setter.plan.puzzles[number]
        picture = picture_of(proven.puzzle, proven.solution)
        yield board(as_answer(picture), x, y, setter.plan.answer_cells[number])
        yield setter.style(10, "bold").at(x, y - 5 - setter.plan.growth / 4, str(number))


def _corners(setter: Setter, table: Table, sides: dict[int, float]) -> Iterator[tuple[int, float, float]]:
    """Each board's number and its top left corner. The boards of a row share their top."""
    (width, height), slot = table.place, table.slot
    for row in range(table.rows):
        numbers = table.numbers[row * table.columns : (row + 1) * table.columns]
        cells = [(sides[number], setter.plan.puzzles[number].puzzle) for number in numbers]
        tallest = max((cell * puzzle.height for cell, puzzle in cells), default=0)
        top = row * (height + slot.gap) + slot.above + (height - slot.above - slot.below - tallest) * 0.4
        for column, (number, (cell, puzzle)) in enumerate(zip(numbers, cells, strict=True)):
            yield number, column * (width + slot.gap) + (width - cell * puzzle.width) / 2, top


def _headline(setter: Setter, number: int, proven: Proven, width: float) -> Iterator[Item]:
    """The number and the grade always stand. The kind's name, and then the pips, give way to them."""
    large, small = setter.style((17 if width > 90 else 10) + setter.plan.growth, "bold"), setter.style(9)
    grade, name = setter.say.grade(proven.grade), setter.say(rules_for(proven.puzzle).name)
    start, pips = large.width(str(number)) + 7, (setter.pips * PIP_STEP + 3) * setter.enlargement
    room = width - start - small.width(grade)
    yield large.at(0, 0, str(number))
    yield replace(small, anchor="end").at(width - pips * (room > pips), 0, grade)
    if room > pips:
        yield Group(width, 0, setter.enlargement, list(_pips(proven.grade, setter.pips, -PIP_RADIUS)))
    if len(setter.plan.kinds) > 1 and room > pips + small.width(name) + 6:
        yield small.at(start, 0, name)


def _pips(grade: Level, count: int, right: float) -> Iterator[Path]:
    dots = [circle(right - back * PIP_STEP, -3, PIP_RADIUS) for back in reversed(range(count))]
    full = LEVELS.index(grade) + 1
    yield Path(dots[:full], Tone.INK, Tone.INK, 0.75)
    yield Path(dots[full:], None, Tone.INK, 0.75)


def _footnote(setter: Setter, number: int, proven: Proven, width: float) -> Iterator[Item]:
    style = setter.style(7.5)
    typed = "" if proven.puzzle.id is None else plain(proven.puzzle.id)
    if name := style.clipped(setter.face.printable(typed), width):
        yield style.at(0, 0, name)
    if setter.plan.design.worksheet:
        return
    pointer = setter.say("answer_on_page", page=setter.plan.answer_page_of[number])
    if style.width(name + pointer) + 8 < width:
        yield replace(style, anchor="end").at(width, 0, pointer)


def _notes_page(setter: Setter) -> Iterator[Item]:
    plan = setter.plan
    spacing = int(NOTE_SPACING * setter.enlargement)
    heights = range(31 + spacing, int(plan.height), spacing)
    yield from setter.heading(setter.say("notes"))
    yield Path([line(0, y, plan.width, 0) for y in heights], stroke=Tone.RULE, width=0.75, rounded=False)

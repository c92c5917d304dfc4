"""Puts a book's pages in order, between mirrored margins, and makes the PDF."""

from collections.abc import Iterable, Iterator

from lampline.book import boards, matter
from lampline.book.plan import FOOTER, FRONT_PAGES, HEADING, INSET, Plan
from lampline.book.typesetting import Setter
from lampline.render.fonts import Typeface
from lampline.render.pdf import PrintLimits, to_pdf
from lampline.render.vector import Anchor, Group, Item, Page
from lampline.runtime import progress


def bound(plan: Plan, face: Typeface) -> bytes:
    design = plan.design
    press = PrintLimits(design.min_line, design.min_grey)
    return to_pdf(_sheets(Setter(plan, face)), face, press, title=design.title, author=design.author)


def _sheets(setter: Setter) -> Iterator[Page]:
    plan, design = setter.plan, setter.plan.design
    for page in range(1, plan.pages + 1):
        progress.report("Setting pages", page, plan.pages)
        left = (plan.gutter if page % 2 else design.margin) + INSET
        items = [*_body(setter, page), *(_footer(setter, page) if page > 1 else ())]
        yield Page(*design.trim, "pt", [Group(left, design.margin + INSET, 1, items)])


def _body(setter: Setter, page: int) -> Iterable[Item]:
    plan = setter.plan
    if page <= FRONT_PAGES:
        return (matter.title_page, matter.contents_page)[page - 1](setter)
    if page in plan.primers:
        return matter.rules_page(setter, plan.primers[page])
    if page in plan.puzzle_pages:
        return boards.puzzle_page(setter, plan.puzzle_pages[page])
    if page not in plan.answer_pages:
        return matter.notes_page(setter)
    answers = list(boards.answer_page(setter, plan.answer_pages[page]))
    return (
        answers
        if page - 1 in plan.answer_pages
        else [*setter.heading("Answers"), Group(0, HEADING, 1, answers)]
    )


def _footer(setter: Setter, page: int) -> Iterator[Item]:
    """The page's number at the outer edge, and beside it the book's title or the name of the part."""
    plan = setter.plan
    anchor: Anchor = "end" if page % 2 else "start"
    number, words = setter.style(9, "bold", anchor), setter.style(8, "regular", anchor)
    x, inwards = (plan.width, -1) if page % 2 else (0, 1)
    y, room = plan.height + FOOTER - 3, number.width(str(page)) + 8
    text = "Answers" if page in plan.answer_pages else plan.design.title
    yield number.at(x, y, str(page))
    yield words.at(x + inwards * room, y, words.clipped(text, plan.width - room))

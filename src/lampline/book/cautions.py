"""What a book's maker should hear before it goes to print."""

from collections.abc import Iterator, Sequence

from lampline.book.design import INCH, MM, least_gutter
from lampline.book.plan import Plan, Table
from lampline.model.errors import BadInputError
from lampline.render.board import LABEL_SIZE

WRITABLE_CELL = 5 * MM
MOST_NAMED = 5


def cautions(plan: Plan) -> Iterator[str]:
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

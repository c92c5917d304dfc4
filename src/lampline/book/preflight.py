"""What a book's maker should hear before it goes to print."""

from collections.abc import Iterator, Sequence

from lampline.book.design import INCH, LARGEST_TRIM, LEAST_MARGIN, MM, MOST_PAGES, least_gutter
from lampline.book.plan import BookPlan
from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.render.board import LABEL_SIZE

WRITABLE_CELL = 5 * MM
MOST_NAMED = 5


def warnings(plan: BookPlan) -> Iterator[str]:
    design = plan.design
    puzzles, answers = plan.puzzle_cells, plan.answer_cells
    if min(*puzzles.values(), *answers.values()) <= 0:
        raise BadInputError("that many boards do not fit on a page of this size")
    if cramped := [number for number, cell in puzzles.items() if cell < WRITABLE_CELL]:
        size = f"{int(10 * min(puzzles.values()) / MM) / 10} mm"
        yield f"cells as small as {size} are hard to write in ({_named(cramped)}); " + _remedy(
            design.per_page
        )
    legible = design.min_type / LABEL_SIZE
    if tiny := [number for number in answers if min(answers[number], puzzles[number]) < legible]:
        chosen = design.answers_per_page or design.per_page
        yield f"cells are too small for {design.min_type:g} pt type ({_named(tiny)}); " + _remedy(chosen)
    yield from _printers_limits(plan)
    if not plan.sections and len({proven.grade for proven in plan.puzzles.values()}) > 1:
        yield (
            "the grades are mixed, so they get no opening pages; "
            + named("sort", True)
            + " puts them in order"
        )
    if twins := _repeated(plan):
        yield f"the book holds a puzzle more than once ({_named(twins)})"
    if plan.is_padded:
        yield (
            f"pages for notes bring the book up to {plan.pages} pages; "
            + named("min_pages", 0)
            + " leaves them out"
        )


def _printers_limits(plan: BookPlan) -> Iterator[str]:
    design = plan.design
    if plan.gutter < least_gutter(plan.pages):
        yield f"printers ask for a gutter of {least_gutter(plan.pages) / INCH:g} in for {plan.pages} pages"
    if design.margin < LEAST_MARGIN:
        yield f"printers ask for a margin of at least {LEAST_MARGIN / INCH:g} in"
    if plan.pages > MOST_PAGES:
        yield f"printers bind at most {MOST_PAGES} pages, and this book has {plan.pages}"
    if any(side > most for side, most in zip(design.trim, LARGEST_TRIM, strict=True)):
        yield "print-on-demand services take a trim of at most 8.5x11.69 in"


def _repeated(plan: BookPlan) -> list[int]:
    first: dict[object, int] = {}
    return [n for n, proven in plan.puzzles.items() if first.setdefault(proven.puzzle.grid, n) != n]


def _named(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - MOST_NAMED:,} more" * (len(numbers) > MOST_NAMED)
    return f"puzzle{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:MOST_NAMED]))}{more}"


def _remedy(a_page: int | None) -> str:
    return "try a larger " + named("trim") + " or fewer a page" * ((a_page or 1) > 1)

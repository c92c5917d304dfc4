"""What a book's maker should hear before it goes to print."""

from collections.abc import Iterator, Sequence

from lampline.book import printer
from lampline.book.plan import BookPlan, Proven
from lampline.book.printer import INCH, MM
from lampline.genres import genre_of
from lampline.model.errors import BadInputError
from lampline.model.messages import named

WRITABLE_CELL = 5 * MM
MOST_NAMED = 5


def warnings(plan: BookPlan) -> Iterator[str]:
    """Those for a bound book."""
    yield from board_warnings(plan)
    yield from _printers_limits(plan)
    if not plan.sections and len({proven.grade for proven in plan.puzzles.values()}) > 1:
        yield (
            "the grades are mixed, so they get no opening pages; "
            + named("sort", True)
            + " puts them in order"
        )
    if plan.is_padded:
        yield (
            f"pages for notes bring the book up to {plan.pages} pages; "
            + named("min_pages", 0)
            + " leaves them out"
        )


def board_warnings(plan: BookPlan) -> Iterator[str]:
    """Warn of small cells. Refuse those that would break a promise: a size that is named, or large print."""
    design = plan.design
    puzzles, answers = plan.puzzle_cells, plan.answer_cells
    if min(*puzzles.values(), *answers.values()) <= 0:
        raise BadInputError("that many boards do not fit on a page of this size")
    size = f"{int(10 * min(puzzles.values()) / MM + 1e-6) / 10} mm"
    if design.cell and (short := _under(puzzles, design.cell * MM)):
        raise BadInputError(
            f"cells of {design.cell:g} mm do not fit ({_named(short)}), and {size} would; "
            + _remedy(design.per_page)
        )
    if cramped := _under(puzzles, WRITABLE_CELL):
        remedy = "try a larger " + named("cell") if design.cell else _remedy(design.per_page)
        yield f"cells as small as {size} are hard to write in ({_named(cramped)}); " + remedy
    if tiny := sorted({*_under(puzzles, plan.legible_cell), *_under(answers, plan.legible_cell)}):
        is_named = design.cell and design.cell * MM < plan.legible_cell
        remedy = (
            "try a larger " + named("cell")
            if is_named
            else _remedy(design.answers_per_page or design.per_page)
        )
        fault = f"cells are too small for {design.least_type:g} pt type ({_named(tiny)}); " + remedy
        if design.large_print:
            raise BadInputError(fault)
        yield fault


def _under(cells: dict[int, float], least: float) -> list[int]:
    return [number for number, cell in cells.items() if cell < least]


def _printers_limits(plan: BookPlan) -> Iterator[str]:
    design, (width, height) = plan.design, plan.design.page_size
    if plan.gutter < (gutter := printer.least_gutter(plan.pages)):
        yield f"printers ask for a gutter of {gutter / INCH:g} in for {plan.pages} pages"
    if design.margin < printer.LEAST_MARGIN:
        yield f"printers ask for a margin of at least {printer.LEAST_MARGIN / INCH:g} in"
    if plan.pages < printer.LEAST_PAGES:
        yield f"printers bind at least {printer.LEAST_PAGES} pages, and this book has {plan.pages}"
    if plan.pages > (most := printer.most_pages(width, design.paper)):
        yield (
            f"printers bind at most {most} pages of this trim on {design.paper} paper, and this book has "
            f"{plan.pages}; split it into volumes"
        )
    if width > printer.LARGEST_TRIM[0] or height > printer.LARGEST_TRIM[1]:
        yield "print-on-demand services take a trim of at most 8.5x11.69 in"
    if width < printer.SMALLEST_TRIM[0] or height < printer.SMALLEST_TRIM[1]:
        yield "print-on-demand services take a trim of at least 4x6 in"
    for name, chosen, least in (
        ("min_line", design.least_line, printer.LEAST_LINE),
        ("min_type", design.least_type, printer.LEAST_TYPE),
        ("min_grey", design.min_grey, printer.LEAST_GREY),
    ):
        if chosen < least:
            yield "printers ask for a " + named(name) + f" of at least {least:g}"


def repeats(puzzles: Sequence[Proven]) -> Iterator[str]:
    """A warning, for any kind of book, if a puzzle is in it twice."""
    first: dict[tuple[str, bytes], int] = {}
    twins = []
    for number, one in enumerate(puzzles, 1):
        form = one.puzzle.kind, genre_of(one.puzzle).canonical_form(one.puzzle)
        if (earlier := first.setdefault(form, number)) != number:
            twins.append(f"{number} repeats {earlier}")
    if twins:
        yield f"the book holds a puzzle more than once, perhaps turned or mirrored ({_named(twins)})"


def _named(numbers: Sequence[int | str]) -> str:
    more = f" and {len(numbers) - MOST_NAMED:,} more" * (len(numbers) > MOST_NAMED)
    return f"puzzle{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:MOST_NAMED]))}{more}"


def _remedy(a_page: int | None) -> str:
    return "try a larger " + named("trim") + " or fewer a page" * ((a_page or 1) > 1)

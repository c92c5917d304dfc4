"""New or changed clues that leave a puzzle with exactly one solution."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from random import Random

from lampline.solve.backbone import Backbone
from lampline.solve.clash import clashes
from lampline.solve.clues import Changes, Clues
from lampline.solve.efforts import BRIEF_EFFORT
from lampline.solve.inquiry import Inquiry, questions_per_sample
from lampline.solve.search import open_cells, symbols_in, with_cell

MOST_LONG_FIXES = 3
MOST_TRIES, CELLS_IN_ALL_TRIES = 8, 20_000
MOST_DOUBTFUL_TO_SHORTEN = 1500
SHORT_FIX = 12
"""A source is asked for other fixes only if its first has at most this many edits."""
RECENT_CELLS = 4
MOST_CLUES_WEIGHED = 100_000


def changed(board: bytes, changes: Changes) -> bytes:
    cells = bytearray(board)
    for cell, symbols in changes.items():
        cells[cell] = symbols
    return bytes(cells)


def mended(clues: Clues, random: Random) -> Iterator[bytes]:
    """Boards with one solution, by the fixes of a report. Where a clash has none, one of its clues goes."""
    while not (found := clues.find(clues.cells, 2)):
        *_, clash = clashes(clues)
        if (corrections := list(clues.corrections(clash))) or not clash:
            yield from (changed(clues.cells, fix) for fix in corrections)
            return
        cell = random.choice(clash)
        clues = replace(clues, cells=with_cell(clues.cells, cell, clues.cleared()[cell]))
    if len(found) == 1:
        yield clues.cells
        return
    forced = Backbone(clues.search, clues.cells, clues.width, found, clues.budget).complete()
    yield from (changed(clues.cells, fix) for fix in clues.fixes(forced, found))


def single_clues(clues: Clues, forced: bytes, sites: list[int], solution: bytes) -> Iterator[Changes]:
    """Every clue on one of the sites that leaves one solution."""
    if not sites:
        return
    inquiry = clues.inquiry(forced, sites, solution)
    opened, doubtful, recent = clues.opened(forced, sites), open_cells(forced), list[int]()
    for site, shared in zip(sites, _in_two_solutions(clues, forced, sites), strict=True):
        yield from _leaving_one(inquiry, site, opened[site] & ~shared, recent, doubtful)


def _leaving_one(
    inquiry: Inquiry, site: int, symbols: int, recent: list[int], doubtful: list[int]
) -> Iterator[Changes]:
    for clue in symbols_in(symbols):
        with inquiry.supposing([(site, clue)]):
            if inquiry.is_solvable() and not _has_second(inquiry, recent, doubtful):
                yield {site: clue}


def _in_two_solutions(clues: Clues, forced: bytes, sites: list[int]) -> bytes:
    """For each site, clues that are no fix, from random solutions for as long as those save time."""
    seen: set[bytes] = set()
    once = twice = 0
    while found := clues.search.attempt(forced, clues.width, False, len(seen) + 1, clues.budget)[0]:
        if found[0] in seen:
            break
        seen.add(found[0])
        symbols, before = int.from_bytes(clues.clues_at(sites, found[0])), twice
        once, twice = once | symbols, twice | once & symbols
        if len(seen) > 2 and (twice ^ before).bit_count() < questions_per_sample(forced):
            break
    return twice.to_bytes(len(sites))


def _has_second(inquiry: Inquiry, recent: list[int], doubtful: list[int]) -> bool:
    """Whether there is a second solution. It first tries the cells where solutions `recent`ly differed."""
    for cell, others in inquiry.differences(chain(recent, doubtful), set()):
        if others is not None:
            recent[:] = [cell, *(other for other in recent if other != cell)][:RECENT_CELLS]
            return True
    return False


def changed_clues(clues: Clues, clash: list[int]) -> Iterator[Changes]:
    """Every other value for one clue of a clash that leaves one solution."""
    cleared, board = clues.cleared(), bytearray(clues.cells)
    for cell in clash:
        board[cell] = cleared[cell]
    if not clash or not (found := clues.find(bytes(board))):
        return
    board[:] = clues.search.narrow(bytes(board), clues.width, clues.budget) or board
    for cell in clash:
        board[cell] = cleared[cell]
    inquiry, opened = clues.inquiry(bytes(board), clash, found[0]), clues.opened(cleared, clash)
    doubtful, recent = open_cells(bytes(board)), list[int]()
    for cell in clash:
        with inquiry.supposing([(other, clues.cells[other]) for other in clash if other != cell]):
            if inquiry.is_solvable():
                yield from _leaving_one(inquiry, cell, opened[cell] & ~clues.cells[cell], recent, doubtful)


def greedy_clues(clues: Clues, forced: bytes, places: Iterable[int], solution: bytes) -> Iterator[Changes]:
    """Yield at most one fix, by adding each time the clue with most consequences. It soon gives up."""
    doubtful = open_cells(forced)
    if len(doubtful) > MOST_DOUBTFUL_TO_SHORTEN or not (sites := sorted(set(places))):
        return
    opened, chosen = clues.opened(forced, sites), list[int]()
    oracle, weighed = clues.inquiry(forced, sites, solution).oracle, 0
    options = [(site, clue) for site in sites for clue in symbols_in(opened[site])]
    while (weighed := weighed + len(options)) < MOST_CLUES_WEIGHED:
        gains = {option: gain for option in options if (gain := oracle.consequences(*option))}
        options = sorted(gains, key=gains.__getitem__)
        while options and not oracle.allows(*options[-1], BRIEF_EFFORT):
            options.pop()
        if not options:
            return
        oracle.adopt()
        oracle.give(*options[-1])
        chosen.append(options.pop()[0])
        while doubtful and oracle.can_differ(doubtful[-1], BRIEF_EFFORT) is False:
            doubtful.pop()
        if not doubtful:
            yield clues.pruned(forced, oracle.solution(), chosen)
            return


def pinning_clues(clues: Clues, forced: bytes, solution: bytes, random: Random) -> Changes:
    """A fix that gives the solution's own symbols to cells that are still doubtful in their turn."""
    cells = open_cells(forced)
    random.shuffle(cells)
    oracle, pinned = clues.inquiry(forced, cells, solution).oracle, []
    oracle.refer_to(solution, True)
    is_long = len(cells) > MOST_DOUBTFUL_TO_SHORTEN
    for cell in cells:
        clues.budget.check()
        if oracle.can_differ(cell, 0 if is_long else BRIEF_EFFORT // 10) is not False:
            pinned.append(cell)
        oracle.give(cell, solution[cell])
    return {cell: solution[cell] for cell in pinned} if is_long else clues.pruned(forced, solution, pinned)


def targets(clues: Clues, forced: bytes, found: list[bytes]) -> Iterator[tuple[bytes, Random]]:
    """Solutions to make the only one, each with its own random choices. A large board gets fewer."""
    for seed in range(min(MOST_TRIES, 1 + CELLS_IN_ALL_TRIES // len(forced))):
        drawn = clues.search.attempt(forced, clues.width, False, seed, clues.budget)[0] if seed > 1 else []
        yield drawn[0] if drawn else found[seed % 2], Random(seed)


def shortest(*sources: Iterable[Changes]) -> Iterator[Changes]:
    distinct: list[Changes] = []
    for source in sources:
        for at, fix in enumerate(source):
            distinct += [] if fix in distinct else [fix]
            if at == 0 and len(fix) > SHORT_FIX:
                break
    yield from sorted(distinct, key=len)[:MOST_LONG_FIXES]


def first_to_give(*sources: Iterator[Changes]) -> Iterator[Changes]:
    """All the fixes of the first source that has any."""
    for source in sources:
        if fix := next(source, None):
            yield fix
            yield from source
            return

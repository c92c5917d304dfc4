"""Lays faults, a setter's report or a step over a board. The puzzle says how its own values look."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, pairwise
from math import ceil

from lampline.model.errors import BadInputError
from lampline.model.grid import Cell, Edit, plural
from lampline.model.puzzle import GridT
from lampline.model.report import Report
from lampline.model.results import Fault
from lampline.model.steps import Layer, Link, Point, Step
from lampline.render.shapes import (
    CENTRE,
    SAMPLE,
    TINTS,
    Arc,
    Arrows,
    Bars,
    Curves,
    Emphasis,
    Fill,
    Frames,
    Halo,
    Labels,
    LegendEntry,
    Letters,
    Overlay,
    Region,
    Rings,
    Shape,
    Stubs,
    Symbol,
    Symbols,
    Tags,
    Tone,
)

MarkShapes = Callable[[Sequence[Edit], Sequence[Link], Tone], Iterable[Shape]]
"""How a puzzle draws some values and links, in one tone."""

MOST_FAULTS = 5
MOST_CHAINED = 12
STEPS_A_PANEL, MOST_PANELS = 7, 6

NO_BULB_KEY = LegendEntry((Symbols((SAMPLE,), Symbol.CROSS, Tone.FAINT),), "known: no bulb")
SAMPLE_LINK = ((SAMPLE, SAMPLE),)

VERDICTS = {
    "unique": "The puzzle has exactly one solution.",
    "multiple": "The puzzle has more than one solution. What all of them share is drawn.",
    "none": "The puzzle has no solution.",
}


def framed(cells: Iterable[Cell] | None, emphasis: Emphasis, meaning: str) -> Overlay:
    if not (cells := tuple(dict.fromkeys(cells or ()))):
        return Overlay()
    return Overlay((Frames(cells, emphasis),), (LegendEntry((Frames((SAMPLE,), emphasis),), meaning),))


def of_faults(faults: Sequence[Fault]) -> Overlay:
    cells = (cell for fault in faults for cell in fault.cells)
    sentences = _shortened([fault.text for fault in faults], MOST_FAULTS, "more fault")
    return framed(cells, Emphasis.FAULT, "breaks a rule") + Overlay(sentences=sentences)


def of_blame(cells: Iterable[Cell]) -> Overlay:
    return framed(cells, Emphasis.FAULT, "at fault")


def of_report(report: Report[GridT], edit_shapes: Callable[[Sequence[Edit]], Iterable[Shape]]) -> Overlay:
    """Show a setter's report. Its smallest fix is drawn in place, unless that would hide a clash."""
    fix = report.fixes[0] if report.fixes and not report.clash else ()
    fixed = [(row, column) for row, column, _ in fix]
    return (
        _doubtful(tuple(report.doubtful or ()), set(fixed))
        + Overlay(tuple(edit_shapes(fix)))
        + framed(fixed, Emphasis.CONCLUSION, "a fix that leaves one solution")
        + framed(report.redundant, Emphasis.EVIDENCE, "a clue that can go")
        + framed(report.clash, Emphasis.FAULT, "clues that clash")
        + Overlay(sentences=(VERDICTS.get(report.status, "It is not known how many solutions there are."),))
    )


def _doubtful(cells: tuple[Cell, ...], covered: set[Cell]) -> Overlay:
    def shapes(cells: tuple[Cell, ...], covered: set[Cell]) -> tuple[Shape, ...]:
        return Fill(cells, Tone.DOUBT), Labels(tuple((c, "?") for c in cells if c not in covered), Tone.INK)

    if not cells:
        return Overlay()
    return Overlay(shapes(cells, covered), (LegendEntry(shapes((SAMPLE,), set()), "solutions differ"),))


def of_step(step: Step, mark_shapes: MarkShapes, central_tags: bool = False) -> Overlay:
    """Show a step, over several boards if it is a long chain.

    With `central_tags`, numbers stand in the middle of a cell, for a puzzle whose marks leave that free.
    """
    layers = step.picture or (Layer(step.cells), *(Layer(sets=s.sets, links=s.links) for s in step.chain))
    texts = [part.text for part in step.parts] or [step.text, *(inner.text for inner in step.chain)]
    is_chain = bool(step.parts and layers[0].labels)
    if is_chain:
        texts = [f"{number}. {text}" for number, text in enumerate(texts, 1)]
    panels, case = [], 0
    for start, end in pairwise([*(_panel_starts(layers) if is_chain else [0]), len(layers)]):
        case = start if layers[start].afresh else case
        marks = [Layer(sets=layer.sets, links=layer.links) for layer in layers[case:start]]
        shown = [Layer(known=layers[0].known), *marks, *layers[start:end]]
        *told, last = texts[start:end] if is_chain else texts
        words = Overlay(sentences=(*_shortened(told, MOST_CHAINED, "more step"), last))
        pointers = _pointers(shown, central_tags, "the sentence with this number" if is_chain else "")
        ends = end == len(layers) or layers[end].afresh
        panels.append(_panel(step, shown, mark_shapes, pointers, ends) + words)
    return replace(panels[0], sequel=tuple(panels[1:]))


def _panel_starts(layers: Sequence[Layer]) -> list[int]:
    """Find the layers that start a new board. Each shows a few steps of one case, and at most one strand."""
    size = ceil(len(layers) / min(ceil(len(layers) / STEPS_A_PANEL), MOST_PANELS))
    starts = [0]
    for at, layer in enumerate(layers):
        has_strand = (
            size <= STEPS_A_PANEL and layer.strand and any(old.strand for old in layers[starts[-1] : at])
        )
        if layer.afresh or has_strand or (at - starts[-1] >= size and layer != Layer()):
            starts.append(at)
    return starts


def _panel(
    step: Step, layers: Sequence[Layer], mark_shapes: MarkShapes, pointers: Overlay, ends: bool
) -> Overlay:
    sets = {edit[:2]: edit for layer in layers for edit in layer.sets}
    links = [link for layer in layers for link in layer.links]
    trial = Overlay()
    if sets or links:
        shapes = tuple(mark_shapes([*sets.values()], links, Tone.TRIAL))
        trial = Overlay(shapes, tuple(filter(None, map(_supposed_key, shapes))))
        step = step if ends or step.technique != "either-way" else replace(step, sets=(), links=())
    # Where a supposition fails, the cell shows what was supposed. The tiles that follow are left out.
    is_refuted = bool(sets or links) and step.technique != "either-way"
    meaning = "so the opposite is true" if is_refuted else "conclusion"
    concluded = [(row, column) for row, column, _ in step.sets if not (is_refuted and step.links)]
    faults = [cell for layer in layers for cell in layer.faults]
    taken = {*concluded, *faults}
    evidence = (cell for layer in layers for cell in layer.frames if cell not in taken)
    return (
        _known([*dict.fromkeys(cell for layer in layers for cell in layer.known)])
        + _closed(tuple(pair for layer in layers for pair in layer.closed))
        + Overlay(tuple(_groups(layers)))
        + pointers
        + trial
        + Overlay(() if is_refuted else tuple(mark_shapes(step.sets, step.links, Tone.CONCLUSION)))
        + framed(evidence, Emphasis.EVIDENCE, "evidence")
        + framed(concluded, Emphasis.CONCLUSION, meaning)
        + framed(faults, Emphasis.FAULT, "breaks a rule")
        + _ringed(step.links, is_refuted)
    )


def _supposed_key(shape: Shape) -> LegendEntry | None:
    match shape:
        case Symbols([_, *_], symbol):
            meaning = "supposed bulb" if symbol is Symbol.BULB else "supposed no bulb"
            return LegendEntry((Symbols((SAMPLE,), symbol, Tone.TRIAL),), meaning)
        case Curves([_, *_]) | Stubs([_, *_]):
            return LegendEntry((_sample_link(True, Tone.TRIAL),), "supposed line")
        case Bars([_, *_]):
            return LegendEntry((_sample_link(False, Tone.TRIAL),), "supposed closed")
    return None


def _sample_link(joined: bool, tone: Tone) -> Shape:
    return Curves(((*SAMPLE, (0, -1), (0, 1)),), tone) if joined else Bars(SAMPLE_LINK, tone)


def _known(cells: Sequence[Cell]) -> Overlay:
    return Overlay((Symbols(tuple(cells), Symbol.CROSS, Tone.FAINT),), (NO_BULB_KEY,)) if cells else Overlay()


def _closed(pairs: tuple[tuple[Cell, Cell], ...]) -> Overlay:
    key = LegendEntry((_sample_link(False, Tone.FAINT),), "known: closed")
    return Overlay((Bars(pairs, Tone.FAINT),), (key,)) if pairs else Overlay()


def _groups(layers: Sequence[Layer]) -> Iterator[Shape]:
    """Tint each group and letter its cells. A group that is all the evidence gets an outline instead."""
    letters: dict[Cell, str] = {}
    groups = [group for layer in layers for group in layer.groups]
    for (letter, cells), tint in zip(groups, cycle(TINTS)):
        yield Fill(cells, tint)
        if len(groups) == 1 and not any(layer.frames for layer in layers):
            yield Region(cells, letter)
        else:
            letters |= {cell: letters.get(cell, "") + letter for cell in cells}
    if letters:
        yield Letters(tuple(letters.items()))


def _pointers(layers: Sequence[Layer], central_tags: bool, tag_meaning: str) -> Overlay:
    pointers = Overlay()
    if strands := [layer.strand for layer in layers if layer.strand]:
        key = LegendEntry((Halo(((*SAMPLE, (0, -1), CENTRE),)),), "one strand")
        pointers += Overlay((Halo(_arcs_along(strands[-1])),), (key,))
    if arrows := tuple(arrow for layer in layers for arrow in layer.arrows):
        pointers += Overlay((Arrows(arrows),))
    tags: dict[Point, list[str]] = {}
    for text, point in (label for layer in layers for label in layer.labels):
        tags.setdefault(point, []).append(text)
    if texts := tuple((point, ",".join(texts)) for point, texts in tags.items()):
        key = LegendEntry((Tags(((SAMPLE, "1"),), central=True),), tag_meaning)
        pointers += Overlay((Tags(texts, central_tags),), (key,) if tag_meaning else ())
    return pointers


def _arcs_along(strand: Sequence[Cell]) -> tuple[Arc, ...]:
    around = zip([strand[0], *strand], strand, [*strand[1:], strand[-1]], strict=False)
    return tuple((r, c, (a - r, b - c), (y - r, x - c)) for (a, b), (r, c), (y, x) in around)


def _ringed(links: Sequence[Link], is_refuted: bool) -> Overlay:
    """Ring the concluded links. The key shows what is in a ring: the conclusion, or a failed supposition."""

    def key(joined: bool) -> LegendEntry:
        state = "joined" if joined else "closed"
        mark = _sample_link(joined != is_refuted, Tone.TRIAL if is_refuted else Tone.CONCLUSION)
        return LegendEntry((mark, Rings(SAMPLE_LINK)), f"fails, so {state}" if is_refuted else f"so {state}")

    rings = Rings(tuple((one, other) for one, other, _ in links))
    return Overlay((rings,), tuple(key(joined) for *_, joined in links)) if links else Overlay()


def _shortened(sentences: Sequence[str], most: int, noun: str) -> tuple[str, ...]:
    if len(sentences) <= most + 1:
        return tuple(sentences)
    return (*sentences[:most], f"({plural(len(sentences) - most, noun)})")


def check_one_of(solution: object, report: object, step: object) -> None:
    if sum(subject is not None for subject in (solution, report, step)) > 1:
        raise BadInputError("a drawing shows one of a solution, a report and a step")

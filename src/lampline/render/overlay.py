"""Lays faults, a setter's report or a step over a board. The puzzle says how its own values look."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, pairwise

from lampline.model.errors import BadInputError
from lampline.model.grid import Cell, Edit, plural
from lampline.model.puzzle import GridT
from lampline.model.results import Fault, Report
from lampline.model.steps import Layer, Link, Point, Step
from lampline.render.shapes import (
    SAMPLE,
    TINTS,
    Arc,
    Arrows,
    Emphasis,
    Fill,
    Frames,
    Halo,
    Labels,
    LegendEntry,
    Letters,
    Outline,
    Overlay,
    Rings,
    Shape,
    Symbol,
    Symbols,
    Tags,
    Tone,
)

MarkShapes = Callable[[Sequence[Edit], Sequence[Link], Tone], Iterable[Shape]]
"""How a puzzle draws some values and links, in one tone."""

MOST_FAULTS = 5
MOST_CHAINED = 40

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
    """The smallest fix is drawn in place."""
    fix = report.fixes[0] if report.fixes else ()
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


def of_step(step: Step, mark_shapes: MarkShapes, sample: Edit) -> Overlay:
    """`sample` is a mark on the cell `SAMPLE`, to stand for supposed ones in the legend."""
    layers = step.picture or (Layer(step.cells), *(Layer(sets=s.sets, links=s.links) for s in step.chain))
    starts = [0, *(at for at, layer in enumerate(layers) if layer.afresh), len(layers)]
    cases = [_case(step, layers[start:end], mark_shapes, sample) for start, end in pairwise(starts)]
    words = Overlay(sentences=_sentences(step))
    if len(cases) == 1:
        return cases[0] + words
    return sum((Overlay(legend=case.legend, cases=(case.shapes,)) for case in cases), words)


def _case(step: Step, layers: Sequence[Layer], mark_shapes: MarkShapes, sample: Edit) -> Overlay:
    sets = {edit[:2]: edit for layer in layers for edit in layer.sets}
    links = [link for layer in layers for link in layer.links]
    trial = Overlay()
    if sets or links:
        key = LegendEntry(tuple(mark_shapes([sample], (), Tone.TRIAL)), "only supposed")
        trial = Overlay(tuple(mark_shapes([*sets.values()], links, Tone.TRIAL)), (key,))
    # A what-if shows what it supposes, and leaves the opposite to its last sentence.
    if step.technique != "either-way" and (sets or links):
        step = replace(step, sets=(), links=())
    concluded = [(row, column) for row, column, _ in step.sets]
    faults = [cell for layer in layers for cell in layer.faults]
    evidence = (cell for layer in layers for cell in layer.frames if cell not in concluded + faults)
    return (
        _known([cell for layer in layers for cell in layer.known])
        + Overlay((*_groups(layers), *_pointers(layers)))
        + trial
        + Overlay(tuple(mark_shapes(step.sets, step.links, Tone.CONCLUSION)))
        + framed(evidence, Emphasis.EVIDENCE, "evidence")
        + framed(faults, Emphasis.FAULT, "breaks a rule")
        + framed(concluded, Emphasis.CONCLUSION, "conclusion")
        + _ringed(tuple((one, other) for one, other, _ in step.links))
    )


def _known(cells: Sequence[Cell]) -> Overlay:
    key = LegendEntry((Symbols((SAMPLE,), Symbol.CROSS, Tone.FAINT),), "no bulb")
    return Overlay((Symbols(tuple(cells), Symbol.CROSS, Tone.FAINT),), (key,)) if cells else Overlay()


def _groups(layers: Sequence[Layer]) -> Iterator[Shape]:
    """A few cells each show their letter. A region shows it once, and has an outline."""
    letters: dict[Cell, str] = {}
    for (letter, cells), tint in zip((group for layer in layers for group in layer.groups), cycle(TINTS)):
        yield Fill(cells, tint)
        is_region = len({row for row, _ in cells}) > 1 and len(cells) > 4 and len({c for _, c in cells}) > 1
        if is_region:
            yield Outline(cells)
        for cell in cells[:1] if is_region else cells:
            letters[cell] = letters.get(cell, "") + letter
    if letters:
        yield Letters(tuple(letters.items()))


def _pointers(layers: Sequence[Layer]) -> Iterator[Shape]:
    yield from (Halo(_arcs_along(layer.strand)) for layer in layers if layer.strand)
    if arrows := tuple(arrow for layer in layers for arrow in layer.arrows):
        yield Arrows(arrows)
    tags: dict[Point, list[str]] = {}
    for text, point in (label for layer in layers for label in layer.labels):
        tags.setdefault(point, []).append(text)
    if tags:
        yield Tags(tuple((point, ",".join(texts)) for point, texts in tags.items()))


def _arcs_along(strand: Sequence[Cell]) -> tuple[Arc, ...]:
    around = zip([strand[0], *strand], strand, [*strand[1:], strand[-1]], strict=False)
    return tuple((r, c, (a - r, b - c), (y - r, x - c)) for (a, b), (r, c), (y, x) in around)


def _ringed(pairs: tuple[tuple[Cell, Cell], ...]) -> Overlay:
    key = LegendEntry((Rings(((SAMPLE, SAMPLE),)),), "settled link")
    return Overlay((Rings(pairs),), (key,)) if pairs else Overlay()


def _sentences(step: Step) -> tuple[str, ...]:
    """Those of a chain are numbered, as its marks are."""
    texts = [part.text for part in step.parts] or [step.text, *(inner.text for inner in step.chain)]
    if not step.parts or not any(layer.labels and (layer.sets or layer.links) for layer in step.picture):
        return tuple(texts)
    *steps, last = (f"{number}. {text}" for number, text in enumerate(texts, 1))
    return *_shortened(steps, MOST_CHAINED, "more step"), last


def _shortened(sentences: Sequence[str], most: int, noun: str) -> tuple[str, ...]:
    if len(sentences) <= most + 1:
        return tuple(sentences)
    return (*sentences[:most], f"({plural(len(sentences) - most, noun)})")


def check_one_of(solution: object, report: object, step: object) -> None:
    if sum(subject is not None for subject in (solution, report, step)) > 1:
        raise BadInputError("a drawing shows one of a solution, a report and a step")

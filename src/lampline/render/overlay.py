"""Lays faults, a setter's report or a step over a board. The puzzle says how its own values look."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from lampline.model.errors import BadInputError
from lampline.model.grid import Cell, Edit, plural
from lampline.model.puzzle import GridT
from lampline.model.results import Fault, Report
from lampline.model.steps import Step
from lampline.render.shapes import (
    SAMPLE,
    Emphasis,
    Fill,
    Frames,
    Labels,
    LegendEntry,
    Overlay,
    Rings,
    Shape,
    Tags,
    Tone,
)

StepShapes = Callable[[Sequence[Step], Tone], Iterable[Shape]]
"""The conclusions of some steps, in one tone."""

MOST_FAULTS = 5
MOST_CHAINED = 12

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


def of_step(step: Step, step_shapes: StepShapes) -> Overlay:
    concluded = dict.fromkeys(_concluded(step))
    return (
        Overlay(sentences=(step.text,))
        + Overlay(tuple(step_shapes(_what_if(step), Tone.TRIAL)))
        + Overlay(tuple(step_shapes([step], Tone.CONCLUSION)))
        + framed((cell for cell in step.cells if cell not in concluded), Emphasis.EVIDENCE, "evidence")
        + framed(concluded, Emphasis.CONCLUSION, "conclusion")
        + _ringed(tuple((one, other) for one, other, _ in step.links))
        + _numbered(step.chain)
    )


def _ringed(pairs: tuple[tuple[Cell, Cell], ...]) -> Overlay:
    key = LegendEntry((Rings(((SAMPLE, SAMPLE),)),), "settled link")
    return Overlay((Rings(pairs),), (key,)) if pairs else Overlay()


def _concluded(step: Step) -> list[Cell]:
    return [(row, column) for row, column, _ in step.sets]


def _what_if(step: Step) -> list[Step]:
    """The steps of its chain, less any value for a cell or a link that already shows one."""
    kept, cells, links = [], set(_concluded(step)), {frozenset(link[:2]) for link in step.links}
    for trial in step.chain:
        new_sets = tuple(edit for edit in trial.sets if edit[:2] not in cells)
        new_links = tuple(link for link in trial.links if frozenset(link[:2]) not in links)
        kept.append(replace(trial, sets=new_sets, links=new_links))
        cells.update(_concluded(trial))
        links.update(frozenset(link[:2]) for link in trial.links)
    return kept


def _numbered(chain: Sequence[Step]) -> Overlay:
    if not chain:
        return Overlay()
    numbers: dict[Cell, int] = {}
    for number, step in enumerate(chain, 1):
        for cell in _concluded(step) or [link[0] for link in step.links[:1]]:
            numbers.setdefault(cell, number)
    sentences = [f"{number}. {step.text}" for number, step in enumerate(chain, 1)]
    told = (*_shortened(sentences[:-1], MOST_CHAINED, "more step"), sentences[-1])
    return Overlay((Tags(tuple(numbers.items())),), sentences=told)


def _shortened(sentences: Sequence[str], most: int, noun: str) -> tuple[str, ...]:
    if len(sentences) <= most + 1:
        return tuple(sentences)
    return (*sentences[:most], f"({plural(len(sentences) - most, noun)})")


def check_one_of(solution: object, report: object, step: object) -> None:
    if sum(subject is not None for subject in (solution, report, step)) > 1:
        raise BadInputError("a drawing shows one of a solution, a report and a step")

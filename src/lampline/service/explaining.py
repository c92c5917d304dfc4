"""Explanations, hints and grades."""

from collections.abc import Iterator
from dataclasses import dataclass

from lampline import meander
from lampline.formats.entries import Entry
from lampline.kinds import KINDS, Limits
from lampline.model.puzzle import Record
from lampline.model.steps import Explanation, Grade, Hint, Layer, Link, Step
from lampline.runtime.budget import Budget
from lampline.service.answers import Answer, Question

LAYER = tuple(Layer.__dataclass_fields__)


@dataclass(frozen=True)
class Explain(Question[Explanation]):
    FIELDS = ("solved", "steps")

    from_marks: bool = False
    links: tuple[Link, ...] = ()

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[Explanation]]:
        if self.links and isinstance(entry.puzzle, meander.Puzzle):
            from lampline.meander.explaining import explain_from_links

            path = explain_from_links(entry.puzzle, self.links, Budget(**limits))
        else:
            path = KINDS[entry.puzzle.kind].explain(entry.puzzle, from_marks=self.from_marks, **limits)
        yield Answer(path, {"solved": path.solved, "steps": list(map(step_record, path.steps))})


@dataclass(frozen=True)
class GiveHint(Question[Hint]):
    FIELDS = ("mistakes", "step")

    mistakes_only: bool = False
    links: tuple[Link, ...] = ()
    turns: tuple[tuple[int, int, int], ...] = ()

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[Hint]]:
        if isinstance(puzzle := entry.puzzle, meander.Puzzle):
            hint = meander.hint(
                puzzle, links=self.links, turns=self.turns, mistakes_only=self.mistakes_only, **limits
            )
        else:
            hint = KINDS[puzzle.kind].hint(puzzle, mistakes_only=self.mistakes_only, **limits)
        step = hint.step and step_record(hint.step)
        fields: Record = {"mistakes": hint.mistakes, "step": step, "text": hint.text}
        further = list(map(step_record, hint.further))
        yield Answer(hint, fields | _unless_empty(further=further, wrong_links=hint.wrong_links))


@dataclass(frozen=True)
class GiveGrade(Question[Grade]):
    FIELDS = ("grade", "score", "techniques")

    def answers(self, entry: Entry, limits: Limits) -> Iterator[Answer[Grade]]:
        grade = KINDS[entry.puzzle.kind].grade(entry.puzzle, **limits)
        yield Answer(
            grade, {"grade": grade.grade, "score": grade.score, "techniques": dict(grade.techniques)}
        )


def step_record(step: Step) -> Record:
    """The optional fields are there only where a step has them, and so are all those of a layer."""
    record: Record = {
        "technique": step.technique,
        "level": step.level,
        "text": step.text,
        "cells": step.cells,
        "sets": step.sets,
    }
    return record | _unless_empty(
        links=step.links,
        chain=list(map(step_record, step.chain)),
        parts=[{"text": part.text, "cells": part.cells} for part in step.parts],
        picture=[_unless_empty(**{name: getattr(layer, name) for name in LAYER}) for layer in step.picture],
    )


def _unless_empty(**values: object) -> Record:
    return {name: value for name, value in values.items() if value}

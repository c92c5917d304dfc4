"""Steps as the verbs `explain` and `hint` print them."""

from collections.abc import Iterator, Sequence
from typing import Any

from lampline.model.steps import Step


def step_record(step: Step) -> dict[str, Any]:
    """`links` and `chain` are there only where a step has them."""
    record: dict[str, Any] = {
        "technique": step.technique,
        "level": step.level,
        "text": step.text,
        "cells": step.cells,
        "sets": step.sets,
    }
    if step.links:
        record["links"] = step.links
    if step.chain:
        record["chain"] = [step_record(inner) for inner in step.chain]
    return record


def step_lines(step: Step, indent: int) -> Iterator[str]:
    """A step's sentence under its name, and then its chain. The caller indents the first line."""
    yield f"{step.technique} ({step.level}): {step.text}"
    yield from _chain_lines(step.chain, indent + 2)


def _chain_lines(chain: Sequence[Step], indent: int) -> Iterator[str]:
    for step in chain:
        yield " " * (indent if step.technique == "suppose" else indent + 2) + step.text
        yield from _chain_lines(step.chain, indent + 4)

"""The verb `check`."""

from collections.abc import Iterator
from functools import partial

import click

from lampline.cli.batch import Answer, Batch
from lampline.cli.inputs import Entries, argument_bytes, takes_puzzles
from lampline.cli.options import json_option, worker_options
from lampline.cli.status import Exit
from lampline.formats.entries import Entry
from lampline.service.kinds import KINDS


@click.command("check")
@takes_puzzles
@click.argument("answer", required=False)
@json_option
@worker_options
def command(
    entries: Entries, answer: str | None, as_json: bool, jobs: int | None, scheduler: str | None
) -> Exit:
    """Judge an answer, and name every rule that it breaks.

    The answer is ANSWER (text, a file, or - for standard input), else the record's solution, else the marks.
    """
    given = None if answer is None else argument_bytes(answer)
    return Batch(partial(answers, given), ("ok", "faults"), as_json).run(entries, jobs, scheduler)


def answers(given: bytes | None, entry: Entry) -> Iterator[Answer]:
    kind = KINDS[entry.puzzle.kind]
    verdict = kind.check(
        entry.puzzle, entry.solution if given is None else kind.FORMATS.read_answer(entry, given)
    )
    yield Answer(
        {"ok": verdict.ok, "faults": verdict.faults},
        lambda: "\n".join(f"{fault.rule}: {fault.text}" for fault in verdict.faults) or "Correct.",
        Exit.ANSWERED if verdict.ok else Exit.NO_SOLUTION,
    )

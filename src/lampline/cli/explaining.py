"""The verbs `explain`, `hint` and `grade`."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial

import click

from lampline.cli.batch import Batch
from lampline.cli.options import Call, marks_option, option, puzzle_options, usual_options
from lampline.formats.entries import Entry
from lampline.model.steps import Explanation, Grade, Hint, Step
from lampline.service.answers import Outcome
from lampline.service.explaining import Explain, GiveGrade, GiveHint

MOST_COLUMNS = 100
SEE_PICTURE = "To see this on the board, run `draw --hint` in place of `hint`."


@click.command()
@puzzle_options
@marks_option
@usual_options
def explain_command(call: Call, from_marks: bool) -> Outcome:
    """Solve in steps that a person can follow.

    The easiest step always comes first, and the path ends where nothing more is forced.
    """
    return Batch(call, Explain(from_marks), _explanation_text).run()


@click.command()
@puzzle_options
@option("--mistakes-only", is_flag=True, help="Say whether the marks are right, and give no step.")
@usual_options
def hint_command(call: Call, mistakes_only: bool) -> Outcome:
    """Name a player's mistakes, or else the way on.

    Mistakes include marks that break no rule yet. The steps are those that lead from the marks to the next
    bulb or tile, by the easiest way. `draw --hint` shows them on the board.
    """
    if not sys.stdout.isatty():
        return Batch(call, GiveHint(mistakes_only), _hint_text).run()
    columns = min(shutil.get_terminal_size().columns, MOST_COLUMNS)
    return Batch(call, GiveHint(mistakes_only), partial(_hint_in_pieces, columns)).run()


@click.command()
@puzzle_options
@usual_options
def grade_command(call: Call) -> Outcome:
    """Say how hard a puzzle with one solution is.

    Prints the least level that solves it, a finer score, and the techniques used.
    """
    return Batch(call, GiveGrade(), _grade_text).run()


def _explanation_text(entry: Entry, path: Explanation) -> str:
    digits = len(str(len(path.steps)))
    lines = [f"{n:>{digits}}. {_step_text(step, digits + 2)}" for n, step in enumerate(path.steps, 1)]
    ending = "Solved." if path.solved else "Nothing more is forced: more than one solution is left."
    return "\n".join([*lines, ending])


def _hint_text(entry: Entry, hint: Hint) -> str:
    return "\n".join(_step_text(step, 0) for step in (hint.step, *hint.further)) if hint.step else hint.text


def _hint_in_pieces(columns: int, entry: Entry, hint: Hint) -> str:
    """For a person: a paragraph for each step, and a line for each sentence."""
    if not hint.step:
        return hint.text
    lines = [line for step in (hint.step, *hint.further) for line in (*_pieces(step), "")]
    return "\n".join(
        textwrap.fill(line, columns, subsequent_indent=" " * (len(line) - len(line.lstrip()) + 2))
        for line in (*lines, SEE_PICTURE)
    )


def _pieces(step: Step) -> Iterator[str]:
    """Of a what-if's text just the conclusion is kept, since the rest sums up its chain."""
    sentences = re.split(r"(?<=\.) (?!Now r)", step.text)
    yield f"{step.technique} ({step.level})"
    yield from _chain_lines(step.chain, 2)
    yield from (f"  {sentence}" for sentence in (sentences[-1:] if step.chain else sentences))


def _grade_text(entry: Entry, grade: Grade) -> str:
    used = ", ".join(f"{technique} x{count}" for technique, count in reversed(grade.techniques))
    return f"{grade.grade} {grade.score:.2f}" + (f" ({used})" if used else "")


def _step_text(step: Step, indent: int) -> str:
    """A step's sentence after its name, and then its chain. The caller indents the first line."""
    return "\n".join([f"{step.technique} ({step.level}): {step.text}", *_chain_lines(step.chain, indent + 2)])


def _chain_lines(chain: Sequence[Step], indent: int) -> Iterator[str]:
    for step in chain:
        yield " " * (indent if step.technique == "suppose" else indent + 2) + step.text
        yield from _chain_lines(step.chain, indent + 4)

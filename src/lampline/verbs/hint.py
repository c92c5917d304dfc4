"""The verb `hint`."""

import textwrap
from collections.abc import Iterator

from lampline.formats.entries import Entry
from lampline.model import steps
from lampline.model.options import option
from lampline.model.puzzle import Record
from lampline.model.steps import Link, Step, step_record, unless_empty
from lampline.verbs.answers import Answer
from lampline.verbs.explain import LINKS, TURNS, chain_lines, step_text
from lampline.verbs.job import Job
from lampline.verbs.verb import Question

MOST_COLUMNS = 100
SEE_PICTURE = "To see this on the board, run `draw --hint` in place of `hint`."


class Hint(Question[steps.Hint]):
    """Name a player's mistakes, or else the way on.

    Mistakes include marks that break no rule yet. The steps are those that lead from the marks to the next
    bulb or tile, by the easiest way. `draw --hint` shows them on the board.
    """

    FIELDS = ("mistakes", "step")

    mistakes_only: bool = option(False, "Say whether the marks are right, and give no step.")
    links: tuple[Link, ...] = LINKS
    turns: tuple[tuple[int, int, int], ...] = TURNS

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[steps.Hint]]:
        drawn = self.own(self.genre, "links", "turns")
        hint = self.genre.hint(entry.puzzle, mistakes_only=self.mistakes_only, **drawn, **job.limits)
        fields: Record = {
            "mistakes": hint.mistakes,
            "step": hint.step and step_record(hint.step),
            "text": hint.text,
        }
        further = list(map(step_record, hint.further))
        yield Answer(hint, fields | unless_empty(further=further, wrong_links=hint.wrong_links))

    def as_text(self, entry: Entry, result: steps.Hint, job: Job) -> str:
        """Write a line for each step, or on a terminal a paragraph with a line for each sentence."""
        if not result.step:
            return result.text
        way = result.step, *result.further
        if not job.columns:
            return "\n".join(map(step_text, way))
        lines = [line for step in way for line in (*_paragraph(step), "")]
        columns = min(job.columns, MOST_COLUMNS)
        return "\n".join(
            textwrap.fill(line, columns, subsequent_indent=" " * (len(line) - len(line.lstrip()) + 2))
            for line in (*lines, SEE_PICTURE)
        )


def _paragraph(step: Step) -> Iterator[str]:
    """A step's lines for a terminal. A what-if has its chain, and then only its conclusion."""
    yield f"{step.technique} ({step.level})"
    yield from chain_lines(step.chain, 2)
    yield from (f"  {sentence}" for sentence in (step.sentences[-1:] if step.chain else step.sentences))

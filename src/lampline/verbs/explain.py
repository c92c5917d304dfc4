"""The verb `explain`."""

from collections.abc import Iterator, Sequence

from lampline.formats.entries import Entry
from lampline.model.options import MEANDERS, option
from lampline.model.steps import Explanation, Link, Step, step_record
from lampline.verbs.answers import Answer
from lampline.verbs.job import Job
from lampline.verbs.verb import FROM_MARKS, Question

LINKS: tuple[Link, ...] = option((), genres=MEANDERS)
TURNS: tuple[tuple[int, int, int], ...] = option((), genres=MEANDERS)
"""What a player on the page has drawn, short of whole tiles."""


class Explain(Question[Explanation]):
    """Solve in steps that a person can follow.

    The easiest step always comes first, and the path ends where nothing more is forced.
    """

    FIELDS = ("solved", "steps")

    from_marks: bool = FROM_MARKS
    links: tuple[Link, ...] = LINKS

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[Explanation]]:
        links = self.own(self.genre, "links")
        path = self.genre.explain(entry.puzzle, from_marks=self.from_marks, **links, **job.limits)
        yield Answer(path, {"solved": path.solved, "steps": list(map(step_record, path.steps))})

    def as_text(self, entry: Entry, result: Explanation, job: Job) -> str:
        digits = len(str(len(result.steps)))
        lines = [f"{n:>{digits}}. {step_text(step, digits + 2)}" for n, step in enumerate(result.steps, 1)]
        ending = "Solved." if result.solved else "Nothing more is forced: more than one solution is left."
        return "\n".join([*lines, ending])


def step_text(step: Step, indent: int = 0) -> str:
    """A step's sentence after its name, and then its chain. The caller indents the first line."""
    return "\n".join([f"{step.technique} ({step.level}): {step.text}", *chain_lines(step.chain, indent + 2)])


def chain_lines(chain: Sequence[Step], indent: int) -> Iterator[str]:
    for step in chain:
        yield " " * (indent if step.technique == "suppose" else indent + 2) + step.text
        yield from chain_lines(step.chain, indent + 4)

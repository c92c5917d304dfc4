"""The verb `convert`."""

from collections.abc import Iterator
from dataclasses import replace

from lampline.formats.entries import Entries, Entry
from lampline.model.errors import BadInputError
from lampline.model.grid import listed
from lampline.model.messages import named
from lampline.model.options import option
from lampline.runtime.budget import Budget
from lampline.verbs.answers import Answer, Reply
from lampline.verbs.job import Job
from lampline.verbs.verb import Question


class Convert(Question[str]):
    """Rewrite puzzles in another format. It refuses to lose a clue."""

    to: str | None = option(
        None,
        lambda genre: f"Write this format: {', '.join(genre.formats.writable)}.",
        metavar="FORMAT",
        read=str.lower,
    )

    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        writable = self.genre.formats.writable
        if self.to not in writable and (self.to or not job.json):
            wrong = f", not {self.to!r}" if self.to else ""
            raise BadInputError("give " + named("to") + f" and one of {', '.join(writable)}{wrong}")
        return super().replies(entries, replace(job, json=job.json or self.to == "json"))

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[str]]:
        if self.to is None or self.to == "json":  # The answer's own record is that form.
            yield Answer("", {})
            return
        formats = self.genre.formats
        with Budget(**job.limits).shared():
            text = formats.write(entry.puzzle, self.to, entry.solution)
        lost = [] if job.json else formats.losses(entry.puzzle, self.to, text, entry.solution)
        notice = f"{self.to} leaves out the {listed(lost)}; json keeps everything" if lost else None
        yield Answer(text, {"text": text}, note=formats.caveat(entry.puzzle, self.to), notice=notice)

    def stands_apart(self, text: str) -> bool:
        """Without a header or a blank line, two grids of one line would be read back as one grid."""
        return "\n" in text or self.genre.formats[self.to or "json"].opens is None

"""The verb `convert`."""

from collections.abc import Iterator
from dataclasses import replace

from lampline.formats.entries import Entries, Entry
from lampline.model.errors import BadInputError
from lampline.model.grid import listed
from lampline.model.messages import named
from lampline.model.options import option
from lampline.model.puzzle import AnyGrid, Record
from lampline.runtime.budget import Budget
from lampline.verbs.answers import Answer, Outcome, Reply
from lampline.verbs.job import Job
from lampline.verbs.verb import Question

CREDITS = ("title", "author")
NO_CHECK = "the link has no answer check"


class Convert(Question[str]):
    """Rewrite puzzles in another format. It refuses to lose a clue."""

    to: str | None = option(
        None,
        lambda genre: f"Write this format: {', '.join(genre.formats.writable)}.",
        metavar="FORMAT",
        read=str.lower,
    )
    title: str | None = option(None, "For json and penpa. By default, the record's title or its id.")
    author: str | None = option(None, "For json and penpa. By default, the record's author.")

    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        writable = self.genre.formats.writable
        if self.to not in writable and (self.to or not job.json):
            wrong = f", not {self.to!r}" if self.to else ""
            raise BadInputError("give " + named("to") + f" and one of {', '.join(writable)}{wrong}")
        return super().replies(entries, replace(job, json=job.json or self.to == "json"))

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[str]]:
        given: Record = {name: text for name in CREDITS if (text := getattr(self, name)) is not None}
        if self.to is None or self.to == "json":  # The answer's own record is that form.
            yield Answer("", given)
            return
        formats = self.genre.formats
        with Budget(**job.limits).shared():
            text = self._written(self.to, entry, entry.solution)
            answer = Answer(text, {"text": text}, note=formats.caveat(entry.puzzle, self.to))
            if self.to == "penpa" and entry.solution is None:
                answer = self._with_answer_check(entry, answer, job)
        lost = [] if job.json else formats.losses(entry.puzzle, self.to, text, entry.solution)
        lost += [] if formats[self.to].codec.write_credited else list(given)
        notice = f"{self.to} leaves out the {listed(lost)}; json keeps everything" if lost else None
        yield answer._replace(fields=given | answer.fields, notice=notice)

    def _written(self, format: str, entry: Entry, solution: AnyGrid | None) -> str:
        formats, puzzle = self.genre.formats, entry.puzzle
        title, author = (self._credit(name, entry) for name in CREDITS)
        if title is not None and formats[format].codec.write_credited:
            puzzle = replace(puzzle, id=title)  # type: ignore[type-var]
        return formats.write(puzzle, format, solution, author)

    def _credit(self, name: str, entry: Entry) -> str | None:
        texts = getattr(self, name), (entry.record or {}).get(name)
        return next((text for text in texts if isinstance(text, str)), None)

    def _with_answer_check(self, entry: Entry, plain: Answer[str], job: Job) -> Answer[str]:
        """Penpa+ accepts just the one answer that its link holds, so the puzzle must have no other."""
        result = self.genre.solve(entry.puzzle, **job.limits)
        if result.status == "unique":
            text = self._written("penpa", entry, result.solution)
            return Answer(text, {"text": text})
        if result.limit:
            fields = plain.fields | {"limit": result.limit}
            return Answer(plain.result, fields, Outcome.LIMIT, f"{NO_CHECK}: {result.limit}")
        cause = "no solution" if result.status == "none" else "several solutions"
        return plain._replace(note=f"{NO_CHECK}: the puzzle has {cause}")

    def stands_apart(self, text: str) -> bool:
        """Without a header or a blank line, two grids of one line would be read back as one grid."""
        return "\n" in text or self.genre.formats[self.to or "json"].opens is None

"""The verb `generate`."""

from collections.abc import Iterator
from os import PathLike, fspath

from lampline.formats.entries import Entries, Entry
from lampline.generate.plan import USUAL_GRADE, USUAL_SIDE, Size
from lampline.genre import AnyGenre
from lampline.genres import GENRES
from lampline.lightup.generating import USUAL_BLOCKS, USUAL_STYLE, USUAL_SYMMETRY, Percentage, Style, Symmetry
from lampline.model.errors import BadInputError
from lampline.model.messages import named
from lampline.model.options import LIGHT_UPS, Natural, option
from lampline.model.puzzle import AnyPuzzle
from lampline.model.steps import LEVELS
from lampline.runtime.json_text import to_json
from lampline.verbs.answers import Reply
from lampline.verbs.job import Job
from lampline.verbs.verb import DOUBLES, SEED, Verb, board_size


def _path(name: str) -> PathLike[str]:
    """A type that the page cannot send. pathlib slows start-up, so it loads only now."""
    from pathlib import Path

    return Path(name)


class Generate(Verb):
    """Make new puzzles with one solution, exactly as ordered."""

    genre: AnyGenre
    size: Size | None = option(
        None,
        f"Width and height ({USUAL_SIDE} by default), or a ramp such as 7..14.",
        metavar="WxH",
        read=lambda text: text if ".." in text else board_size(text),
    )
    grade: str | None = option(
        None,
        f"The least level that solves it: {', '.join(LEVELS)}, any, or a ramp such as easy..expert. "
        f"By default {USUAL_GRADE}, or the technique's level.",
        metavar="GRADE",
    )
    technique: str | None = option(
        None, "The solving path uses it. The names are those that `grade` prints.", metavar="NAME"
    )
    count: Natural = option(1, "How many, all different.")
    pattern: AnyPuzzle | None = option(
        None,
        "A drawing in # and ., with any numbers that must stay. It gains numbers, and never a block.",
        metavar="PUZZLE",
        genres=LIGHT_UPS,
    )
    style: Style | None = option(
        None,
        f"Blocks in lattices, lines and motifs; never side by side; or anywhere. By default {USUAL_STYLE}.",
        genres=LIGHT_UPS,
    )
    blocks: Percentage | None = option(
        None,
        f"The share of blocks. By default {USUAL_BLOCKS}, or around that in the varied style.",
        metavar="PERCENT",
        genres=LIGHT_UPS,
    )
    symmetry: Symmetry | None = option(None, f"Of the blocks: {USUAL_SYMMETRY} by default.", genres=LIGHT_UPS)
    digits: str | None = option(
        None, "Only these numbers appear, such as 12.", metavar="DIGITS", genres=LIGHT_UPS
    )
    doubles: bool = DOUBLES
    seed: int | None = SEED
    exclude: tuple[PathLike[str], ...] = option(
        (),
        "Give no puzzle of this file, even turned or mirrored. It may be given more than once.",
        metavar="FILE",
        read=_path,
    )

    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        with job.executor() as executor:
            for made in self.genre.generate(
                size=self.size,
                grade=self.grade,
                technique=self.technique,
                count=self.count,
                seed=self.seed,
                exclude=self._excluded(job),
                executor=executor,
                **self.own(self.genre, "pattern", "style", "blocks", "symmetry", "digits", "doubles"),
                **job.limits,
            ):
                if job.json:
                    found = {"solution": made.solution, "grade": made.grade, "score": made.score}
                    yield Reply(to_json(made.puzzle.record() | found))
                else:
                    yield Reply(str(made.puzzle), stands_apart=True)

    def _excluded(self, job: Job) -> Iterator[AnyPuzzle]:
        """A file may be empty, or also hold records of another kind, as one for a book does."""
        other_kinds = [genre.kind for genre in GENRES.values() if genre.kind != self.genre.kind]
        for path in self.exclude:
            with open(path, "rb") as file:  # noqa: PTH123
                for entry in self.genre.formats.read(file, limits=job.limits) if file.peek() else ():
                    if isinstance(entry, Entry):
                        yield entry.puzzle
                    elif (entry.record or {}).get("kind") not in other_kinds:
                        place = f": {fspath(path)}, line {entry.line}: "
                        raise BadInputError(named("exclude") + place + entry.error)

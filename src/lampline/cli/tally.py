"""The line that ends a batch on a terminal, where its first remarks have long scrolled away."""

from collections import Counter
from collections.abc import Iterator

from lampline.formats.entries import Entries, Entry
from lampline.model.grid import plural
from lampline.verbs.answers import Outcome, Reply
from lampline.verbs.job import Job
from lampline.verbs.verb import Verb

WORDS: dict[object, str] = {
    "unique": "with one solution",
    "multiple": "with several solutions",
    "none": "with no solution",
    Outcome.NO_SOLUTION: "wrong",
    Outcome.LIMIT: "stopped at a limit",
    Outcome.BAD_INPUT: "refused",
}
"""For a puzzle's status, or else its outcome. Any other puzzle counts as answered."""


def with_tally(verb: Verb, entries: Entries, job: Job) -> Iterator[Reply]:
    """The verb's replies, and after those to several puzzles a note of how many fared each way."""
    puzzles = warned = 0
    fared = Counter[object]()

    def counted() -> Entries:
        nonlocal puzzles, warned
        for entry in entries:
            puzzles += 1
            warned += isinstance(entry, Entry) and bool(entry.warnings)
            yield entry

    for reply in verb.replies(counted(), job):
        is_decided = reply.status in WORDS and reply.outcome is not Outcome.LIMIT
        fared[reply.status if is_decided else reply.outcome] += 1
        yield reply
    if puzzles > 1:
        counts = {words: fared[way] for way, words in WORDS.items()}
        counts = {"answered": puzzles - sum(counts.values())} | counts
        tally = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count > 0)
        doubted = f"; {warned:,} read with a warning" if warned else ""
        yield Reply(None, (f"{plural(puzzles, 'puzzle')}: {tally}{doubted}",))

"""The fast path of `lightup solve --json`: a plain record goes straight to the kernel and back.

To make it a `Puzzle`, a `Result` and an `Answer` takes longer than to solve it. Anything unusual is declined,
and so is read, refused or solved as always. The tests hold both ways to the same output.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from lampline import lightup
from lampline._kernel.search import lightup_only_solution
from lampline.cli.inputs import entries_of, read_argument
from lampline.cli.options import Call
from lampline.formats.codec import JSON, Options
from lampline.formats.entries import BadEntry, Entry
from lampline.formats.pieces import Piece
from lampline.formats.records import decode
from lampline.service.answers import to_json
from lampline.service.reading import allowance

_PLAIN_KEYS = {"kind", "id", "grid"}


def entries(call: Call) -> Iterator[Entry | BadEntry | str]:
    """The puzzles of the input, or in place of one its answer."""
    if call.size or call.format or call.width or call.legend or call.is_parallel:
        return entries_of(call)
    read = partial(lightup.FORMATS.each, read=_read_or_answer, allowance=allowance(call.limits))
    return read_argument(call.puzzle, read)


def _read_or_answer(piece: Piece) -> Sequence[Entry | BadEntry | str]:
    answer = piece.format is JSON and len(piece.text) == 1 and _answer(piece.text[0])
    return [answer] if answer else lightup.FORMATS.read_piece(Options(), piece)


def _answer(line: str) -> str | None:
    try:
        record, end = decode(line)
        solution = lightup_only_solution(record["grid"])
    except (ValueError, RecursionError, TypeError, KeyError):
        return None
    if solution is None or end < len(line) or not record.keys() <= _PLAIN_KEYS:
        return None
    answer = {"kind": "lightup", "id": record["id"]} if "id" in record else {"kind": "lightup"}
    answer |= record
    if answer["kind"] != "lightup" or type(answer.get("id", "")) not in (str, int):
        return None
    answer["status"], answer["solution"] = "unique", solution
    return to_json(answer)

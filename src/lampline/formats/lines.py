"""An input as lines of text, whatever its encoding and line ends. It never waits for a line too soon."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from typing import Any, BinaryIO

from lampline.model.errors import BadInputError
from lampline.model.grid import MAX_CELLS, plain

Source = str | bytes | BinaryIO

MAX_CHARACTERS = 64_000_000
"""For one puzzle. The largest board fits as a JSON record with its marks and its solution."""

CHUNK_BYTES = 1 << 16
HEAD_BYTES = 1 << 13

ELLIPSIS = "\u2026"

_AS_WINDOWS_1252 = "lampline-windows-1252"
_CONTROL = r"[\x00-\x08\x0e-\x19\x1c-\x1f]"

_UNSEEN = "\ufeff\r\x1a"
"""Files that were joined keep their byte-order marks. Ctrl-Z ends a DOS file."""

_LOOKALIKES: dict[int, int | str | None] = {
    **{code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)},  # Full-width forms.
    **dict.fromkeys(map(ord, "\u00a0\u2002\u2003\u2009\u202f\u3000\u3002"), " "),
    **dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufe0f\ufeff")),
    **str.maketrans("\u2013\u2212\u2018\u2019\u201c\u201d\u00d7\u3001\u30fb", "--''\"\"x,\u00b7"),
}


class UnreadableError(BadInputError):
    """The rest of the input cannot be read, because there is no telling where its next puzzle starts."""


class Lines(Iterator[str]):
    """Lines without their ends. `number` is that of the last one taken, from 1."""

    def __init__(self, source: Source) -> None:
        self._arrivals = self._arriving(source)
        self._arrived: list[str] = []  # The next line is last.
        self.number = self._start = self._size = 0

    def _arriving(self, source: Source) -> Iterator[list[str]]:
        """The lines that each read completes, which are at least one."""
        begun: list[str] = []
        for text in _decoded(source):
            if self._size > MAX_CHARACTERS or self.number - self._start > 3 * MAX_CELLS:
                raise UnreadableError(f"a puzzle is past the limit of {MAX_CHARACTERS:,} characters")
            self._size += len(text)
            *lines, rest = text.split("\n")
            if lines:
                lines[0], begun = "".join(begun) + lines[0], []
                yield [line.strip(_UNSEEN) for line in lines]
            begun.append(rest)
        if any(begun):
            yield ["".join(begun).strip(_UNSEEN)]

    def start_puzzle(self) -> None:
        """The limit on length counts from here."""
        self._start, self._size = self.number, 0

    def __next__(self) -> str:
        if not self._arrived:
            self._arrived = next(self._arrivals)[::-1]
        self.number += 1
        return self._arrived.pop()

    def put_back(self, line: str) -> None:
        self._arrived.append(line)
        self.number -= 1

    def peek(self) -> str:
        """The next line, which is empty at the end of the input."""
        for line in self:
            self.put_back(line)
            return line
        return ""

    def take_arrived(self, wanted: Callable[[str], object]) -> list[str]:
        """The next lines, as far as they are wanted and can be had without waiting."""
        taken = list(takewhile(wanted, reversed(self._arrived)))
        del self._arrived[len(self._arrived) - len(taken) :]
        self.number += len(taken)
        return taken

    def gather(self, first: str, before: Callable[[str], object], through: str = "") -> list[str]:
        """`first` and the lines after it, up to one that it ends `before`, or that matches `through`."""
        block = [first]
        while not (through and re.search(through, block[-1])) and (line := next(self, None)) is not None:
            if before(line):
                self.put_back(line)
                break
            block.append(line)
        return block


def tidy(line: str) -> str:
    """Undo what editors and input methods do: full-width digits, curly quotes, invisible spaces."""
    if line.isascii():
        return line
    line = line.translate(_LOOKALIKES)
    # In a grid an ellipsis was typed as three dots. In a link it stands for a lost end.
    return line if "?" in line or ":" in line else line.replace(ELLIPSIS, "...")


def as_text(value: object) -> Any:
    """A record, a list or an array as it would be typed. Text and bytes stay as they are."""
    is_text = isinstance(value, str | bytes)
    return value if is_text else json.dumps(plain(value), ensure_ascii=False, default=str)


def quoted(text: str, most: int = 20) -> str:
    """A piece of the input, fit for a one-line message."""
    return repr(text if len(text) <= most else text[:most] + ELLIPSIS)


def peekable(source: bytes | BinaryIO) -> io.BufferedReader:
    stream = io.BytesIO(source) if isinstance(source, bytes) else source
    return stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[arg-type]


def is_picture(head: bytes) -> bool:
    return _media_type(head).startswith("image/")


def _media_type(head: bytes) -> str:
    """The type of a file that starts with these bytes. It is empty for text, and for an unknown type."""
    # Text loads no library. A PDF starts with "%", and may hold no control character at all.
    if not re.search(_CONTROL.encode(), head[:HEAD_BYTES]) and not head.startswith(b"%"):
        return ""
    import filetype

    return str(filetype.guess_mime(head) or "")


def _decoded(source: Source) -> Iterator[str]:
    """The text as it comes, with every line end as `\\n`."""
    if isinstance(source, str):
        yield from iter(partial(io.StringIO(source.replace("\r\r\n", "\n"), None).read, CHUNK_BYTES), "")
        return
    with peekable(source) as stream:
        head = stream.peek()[:HEAD_BYTES]
        encoding = json.detect_encoding(head)
        _check_is_text(head, encoding)
        decoder = codecs.getincrementaldecoder(encoding)(_AS_WINDOWS_1252)
        # Text that was given Windows line ends twice over has no blank lines between its rows.
        decode = io.IncrementalNewlineDecoder(decoder, translate=b"\r\r\n" not in head).decode
        yield from map(decode, iter(partial(stream.read1, CHUNK_BYTES), b""))
        yield decode(b"", final=True)


def _check_is_text(head: bytes, encoding: str) -> None:
    media_type, text = _media_type(head), head.decode(encoding, "replace")
    if media_type or len(re.findall(_CONTROL, text)) > 4 + len(text) // 25:
        advice = ": save the sheet as CSV" if re.search("/zip|excel|spreadsheet", media_type) else ""
        raise UnreadableError("the input is not text" + advice)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Read what is not UTF-8 as Windows-1252. A grid is too short for a detector to tell them apart."""
    if isinstance(error, UnicodeDecodeError) and error.encoding == "utf-8":
        return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
    raise UnreadableError("the input is not text")


codecs.register_error(_AS_WINDOWS_1252, _as_windows_1252)

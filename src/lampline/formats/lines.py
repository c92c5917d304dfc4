"""An input as lines of text, whatever its encoding and line ends. It never waits for a line too soon."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from typing import BinaryIO, Self

from lampline.model.errors import BadInputError
from lampline.model.grid import MAX_CELLS

Source = str | bytes | BinaryIO

MAX_CHARACTERS = 64_000_000
"""For one puzzle. The largest board fits as a JSON record with its marks and its solution."""

CHUNK_BYTES = 1 << 16

ELLIPSIS = "\u2026"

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


class Lines:
    """An iterator of lines without their ends. `number` is that of the last one taken, from 1."""

    def __init__(self, source: Source) -> None:
        self._arrivals = _arrivals(source)
        self._arrived: list[str] = []  # The next line is last.
        self.number = 0

    def __iter__(self) -> Self:
        return self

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

    def gather(
        self, first: str, *, before: Callable[[str], object], through: Callable[[str], object] | None = None
    ) -> list[str]:
        """`first` and the lines after it, ending just `before` one line or going `through` one."""
        block, size = [first], len(first)
        while not (through and through(block[-1])) and (line := next(self, None)) is not None:
            if before(line):
                self.put_back(line)
                break
            block.append(line)
            size += len(line) + 1
            if size > MAX_CHARACTERS or len(block) > 3 * MAX_CELLS:
                raise _too_long()
        return block


def tidy(line: str) -> str:
    """Undo what editors and input methods do: full-width digits, curly quotes, invisible spaces."""
    if line.isascii():
        return line
    line = line.translate(_LOOKALIKES)
    # In a grid an ellipsis was typed as three dots. In a link it stands for a lost end.
    return line if "?" in line or ":" in line else line.replace(ELLIPSIS, "...")


def quoted(text: str, most: int = 20) -> str:
    """A piece of the input, fit for a one-line message."""
    return repr(text if len(text) <= most else text[:most] + ELLIPSIS)


def _arrivals(source: Source) -> Iterator[list[str]]:
    """The lines that each read completes, which are at least one."""
    begun: list[str] = []
    size = 0
    for text in _decoded(source):
        if not text.isascii():
            text = re.sub("[\udc80-\udcff]", _windows_letter, text)
        *lines, rest = text.split("\n")
        if (size := size + len(lines[0] if lines else rest)) > MAX_CHARACTERS:
            raise _too_long()
        if lines:
            lines[0], begun, size = "".join(begun) + lines[0], [], len(rest)
            yield [line.strip(_UNSEEN) for line in lines]
        begun.append(rest)
    if size:
        yield ["".join(begun).strip(_UNSEEN)]


def _windows_letter(escaped: re.Match[str]) -> str:
    """A byte that is not UTF-8 most often comes from Windows' Western code page."""
    return escaped[0].encode(errors="surrogateescape").decode("cp1252", "replace")


def peekable(source: bytes | BinaryIO) -> io.BufferedReader:
    stream = io.BytesIO(source) if isinstance(source, bytes) else source
    return stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[arg-type]


def is_picture(head: bytes) -> bool:
    return head.startswith((b"\x89PNG", b"\xff\xd8\xff")) or head[:4] + head[8:12] == b"RIFFWEBP"


def _decoded(source: Source) -> Iterator[str]:
    """The text as it comes, with every line end as `\\n`."""
    if isinstance(source, str):
        yield from iter(partial(io.StringIO(source.replace("\r\r\n", "\n"), None).read, CHUNK_BYTES), "")
        return
    with peekable(source) as stream:
        head = stream.peek()[:4096]
        # Text that was given Windows line ends twice over has no blank lines between its rows.
        decode = io.IncrementalNewlineDecoder(
            codecs.getincrementaldecoder(_encoding(head))("surrogateescape"), translate=b"\r\r\n" not in head
        ).decode
        try:
            yield from map(decode, iter(partial(stream.read1, CHUNK_BYTES), b""))
            yield decode(b"", final=True)
        except UnicodeError:
            raise UnreadableError("the input is not text") from None


def _encoding(head: bytes) -> str:
    encoding = json.detect_encoding(head)
    if _is_binary(head.decode(encoding, "replace")):
        advice = ": save the sheet as CSV" if head.startswith((b"PK", b"\xd0\xcf")) else ""
        if head.startswith((b"GIF8", b"BM", b"II*", b"MM\0*")) or head[4:10] in (b"ftyphe", b"ftypav"):
            advice = ": save the picture as PNG, JPEG or WebP"
        raise UnreadableError(f"the input is not text{advice}")
    return encoding


def _is_binary(head: str) -> bool:
    """A PDF may hold no control character at all."""
    controls = sum(head.count(chr(code)) for code in (*range(9), *range(14, 26), *range(28, 32)))
    return controls > 4 + len(head) // 25 or head.startswith(("%PDF-", "%!PS"))


def _too_long() -> UnreadableError:
    return UnreadableError(f"a puzzle is past the limit of {MAX_CHARACTERS:,} characters")

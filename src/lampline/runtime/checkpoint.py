"""Saved progress of long work: one file for each board and engine, in a folder that the user names.

A file is a line with the format's version, a line of JSON, any bytes, and the SHA-256 of all that. Every
version keeps the first line and the digest, which is how a newer file is told from a damaged one.
"""

import hashlib
import json
import re
import warnings
from io import BufferedReader
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from lampline.model.errors import BadInputError, InputWarning
from lampline.runtime.files import clear_drafts, replacing

VERSION = 2
DIGEST_BYTES = 32
CHUNK_BYTES = 1 << 22

LEAST_SECONDS_BETWEEN_SAVES = 2
WORK_PER_SAVE = 20
"""Between two saves, the work runs this many times as long as a save takes."""

SLOW_DISK_BYTES_PER_SECOND = 2e8


class Saved(NamedTuple):
    fields: dict[str, Any]
    data: bytes


class Checkpoint:
    """A file of saved work. `key` holds all that the work depends on, such as the board's cells."""

    def __init__(self, folder: Path, engine: str, key: bytes) -> None:
        if folder.exists() and not folder.is_dir():
            raise BadInputError(f"{folder} is a file, and checkpoints need a folder")
        folder.mkdir(parents=True, exist_ok=True)
        self._name = f"{engine}-{hashlib.sha256(key).hexdigest()[:32]}"
        self.path = folder / f"{self._name}.checkpoint"
        self._last_save = monotonic()

    def is_due(self, size: int = 0) -> bool:
        """Whether enough work has been done since the last save to pay for one of `size` bytes."""
        pause = max(LEAST_SECONDS_BETWEEN_SAVES, WORK_PER_SAVE * size / SLOW_DISK_BYTES_PER_SECOND)
        return monotonic() - self._last_save > pause

    def save(self, fields: dict[str, Any], data: bytes | memoryview = b"") -> None:
        """Replace the file in one step. `fields` must suit JSON, so write a long integer with `hex`."""
        head = f"lampline checkpoint {VERSION}\n{json.dumps({'name': self._name, 'fields': fields})}\n"
        digest, body = hashlib.sha256(), memoryview(data).cast("B")
        chunks = (body[start : start + CHUNK_BYTES] for start in range(0, len(body), CHUNK_BYTES))
        with replacing(self.path) as file:
            for chunk in (memoryview(head.encode()), *chunks):
                digest.update(chunk)
                file.write(chunk)
            file.write(digest.digest())
        self._last_save = monotonic()

    def load(self, into: memoryview | None = None) -> Saved | None:
        """What was last saved, if it is there and whole. With `into`, the data goes there, uncopied."""
        try:
            with self.path.open("rb") as file:
                saved = self._read(file, into)
        except FileNotFoundError:
            return None
        if saved is None:
            message = f"the checkpoint {self.path} is damaged, so its part of the work is done again"
            warnings.warn(message, InputWarning, stacklevel=2)
        return saved

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        clear_drafts(self.path.parent)

    def _read(self, file: BufferedReader, into: memoryview | None) -> Saved | None:
        end = _checked_length(file)
        if not end or not (first := re.fullmatch(rb"lampline checkpoint (\d{1,9})\n", file.readline(40))):
            return None
        if int(first[1]) > VERSION:
            raise BadInputError(
                f"the checkpoint {self.path} has format version {int(first[1])}, and this Lampline reads "
                f"up to {VERSION}; upgrade it, or name another folder"
            )
        head, size = json.loads(file.readline()), end - file.tell()
        if head["name"] != self._name or (into is not None and into.nbytes != size):
            return None
        if into is None:
            return Saved(head["fields"], file.read(size))
        return Saved(head["fields"], b"") if file.readinto(into) == size else None


def _checked_length(file: BufferedReader) -> int:
    """How many bytes come before the digest, or 0 if they do not match it. Rewinds the file."""
    length, digest = max(file.seek(0, 2) - DIGEST_BYTES, 0), hashlib.sha256()
    file.seek(0)
    for start in range(0, length, CHUNK_BYTES):
        digest.update(file.read(min(CHUNK_BYTES, length - start)))
    whole = file.read() == digest.digest()
    file.seek(0)
    return length if whole else 0

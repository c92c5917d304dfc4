"""Writing a file so that a failure leaves the earlier one whole."""

import errno
import io
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from time import sleep, time
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

ANY_WRITER = 0o222

ABANDONED_AFTER_SECONDS = 60
"""A draft this old is not being written by another machine that shares the folder."""

PAUSES = (0.01, 0.05, 0.2, 0.7)
"""The seconds between tries to replace a file. On Windows a virus scanner may hold it for a moment."""

_DRAFT = re.compile(r"\..+\.(?:(?P<writer>\d{1,9})-)?[0-9a-f]{8}\.draft")


class NotReplacedError(PermissionError):
    """The earlier file could not be replaced, so the new one has another name."""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block ends without an error.

    If `path` cannot be replaced, the finished file is kept beside it, and `NotReplacedError` names it.
    """
    if path.exists() and not path.is_file():
        # A pipe or a device is written to, never replaced.
        with io.BufferedWriter(_File(path, "w", path)) as stream:
            yield stream
        return
    # A rename asks only for the folder's leave, and root may write to anything.
    if path.exists() and not (path.stat().st_mode & ANY_WRITER and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only, so it is left as it is", str(path))
    target = path.resolve()
    _clear_drafts_once(target.parent, time() // ABANDONED_AFTER_SECONDS)
    draft = target.with_name(f".{target.name[:50]}.{os.getpid()}-{os.urandom(4).hex()}.draft")
    try:
        with io.BufferedWriter(_File(draft, "x", path)) as file:
            yield file
            with _blaming(path):
                file.flush()
                os.fsync(file.fileno())
                file.close()
                if target.exists():
                    shutil.copymode(target, draft)
                if not _has_replaced(draft, target):
                    cause = "it is open in another program or protected"
                    kept = _set_aside(draft, target)
                    raise NotReplacedError(errno.EACCES, f"{cause}, so the new file is {kept}")
    except NotReplacedError as error:
        if draft.exists():  # It was written along with the file that failed, as a book is with its cover.
            error.strerror = f"{error.strerror}, and the new {path.name} is {_set_aside(draft, target)}"
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def _has_replaced(draft: Path, target: Path) -> bool:
    for pause in (0, *PAUSES):
        sleep(pause)
        with suppress(PermissionError):
            draft.replace(target)
            return True
    return False


def _set_aside(draft: Path, target: Path) -> str:
    """Give the draft a free name beside its target, such as `book-new.pdf`, and return that."""
    paths = (target.with_stem(f"{target.stem}-new{number if number > 1 else ''}") for number in count(1))
    return draft.rename(next(path for path in paths if not path.exists())).name


class _File(io.FileIO):
    """A file being written, whose errors name the path that the user asked for."""

    def __init__(self, path: Path, mode: str, asked_for: Path) -> None:
        self._asked_for = asked_for
        with _blaming(asked_for):
            super().__init__(path, mode)

    def write(self, data: "ReadableBuffer", /) -> int:
        with _blaming(self._asked_for):
            return super().write(data)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        error.filename, error.filename2 = str(path), None
        raise


def clear_drafts(folder: Path) -> None:
    """Remove the drafts that killed writers have left."""
    for draft in folder.glob(".*.draft"):
        with suppress(OSError):
            name, age = _DRAFT.fullmatch(draft.name), time() - draft.stat().st_mtime
            if name and age > ABANDONED_AFTER_SECONDS and not _is_running(name["writer"]):
                draft.unlink()


@lru_cache
def _clear_drafts_once(folder: Path, _period: float) -> None:
    """Clear a folder's drafts once a period. Doing so for each of many files takes quadratic time."""
    clear_drafts(folder)


def _is_running(process: str | None) -> bool:
    import psutil

    return process is not None and psutil.pid_exists(int(process))

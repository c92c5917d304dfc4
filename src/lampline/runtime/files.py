"""Writing a file so that a failure leaves the earlier one whole."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from time import time
from typing import BinaryIO

ABANDONED_AFTER_SECONDS = 60
"""A draft this old is not being written by another machine that shares the folder."""

_DRAFT = re.compile(r"\..+\.(?:(?P<writer>\d{1,9})-)?[0-9a-f]{8}\.draft")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block ends without an error."""
    if path.exists() and not path.is_file():
        # A pipe or a device is written to, never replaced.
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    _clear_drafts_once(target.parent, time() // ABANDONED_AFTER_SECONDS)
    draft = target.with_name(f".{target.name[:50]}.{os.getpid()}-{os.urandom(4).hex()}.draft")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        # The user never asked for the draft, so its name would only puzzle them.
        if error.filename in (None, str(draft)):
            error.filename, error.filename2 = str(path), None
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def clear_drafts(folder: Path) -> None:
    """Remove the drafts that killed writers have left."""
    for draft in folder.glob(".*.draft"):
        with suppress(OSError):
            name, age = _DRAFT.fullmatch(draft.name), time() - draft.stat().st_mtime
            if name and age > ABANDONED_AFTER_SECONDS and not _is_running(name["writer"]):
                draft.unlink()


@lru_cache
def _clear_drafts_once(folder: Path, _period: float) -> None:
    """Listing the folder for each of many files would take quadratic time."""
    clear_drafts(folder)


def _is_running(process: str | None) -> bool:
    import psutil

    return process is not None and psutil.pid_exists(int(process))

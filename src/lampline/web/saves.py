"""The folder of saves: one file a board, so that they outlive the server, its port and the browser.

The page writes and reads what is in a save. This module sees only its `stamp`, which names the tab that
last changed it and counts that tab's changes. A write replaces a file only if the tab knew of what the
file holds. Anything else, such as another tab's work or a file that cannot be read, stays as it is, and
the write goes to a new file.
"""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lampline.model.errors import BadInputError
from lampline.model.puzzle import Record
from lampline.runtime.files import replacing
from lampline.web.questions import json_object

NAME = re.compile(r"[^\x00-\x1f/\\:.][^\x00-\x1f/\\:]{0,199}")
STAMP = re.compile(r"(\w{1,32}):(\d{1,15})")


class Stamp(NamedTuple):
    tab: str
    change: int


def _stamp(text: object) -> Stamp | None:
    match = STAMP.fullmatch(text) if isinstance(text, str) else None
    return Stamp(match[1], int(match[2])) if match else None


@dataclass(frozen=True)
class Saves:
    folder: Path

    def all(self) -> dict[str, Record | None]:
        """Each file by its name without the ending. None: it cannot be read."""
        return {path.stem: _read(path) for path in sorted(self.folder.glob("[!.]*.json"))}

    def write(self, name: str, save: Record, base: object) -> str:
        """Store a save that grew out of the one stamped `base`, and give the name that it now has."""
        path, stamp = self._path(name), _stamp(save.get("stamp"))
        if stamp is None:
            raise BadInputError("a save needs a stamp")
        if not path.exists() and stamp == _stamp(base):
            return name  # A clock that has run on brings back no deleted board.
        stored = _stamp((_read(path) or {}).get("stamp"))
        if path.exists() and (stored is None or stored != _stamp(base)):
            same_tab = stored is not None and stored.tab == stamp.tab
            if stored and (stamp == _stamp(base) or (same_tab and stored > stamp)):
                return name  # It brings no change, or came late.
            if not same_tab:
                path = self._path(os.urandom(6).hex())
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(json.dumps(save, separators=(",", ":")).encode())
        return path.stem

    def delete(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        if not NAME.fullmatch(name):
            raise BadInputError(f"{name!r:.40} cannot be the name of a save")
        return self.folder / f"{name}.json"


def _read(path: Path) -> Record | None:
    try:
        return json_object(path.read_bytes())
    except (OSError, BadInputError):
        return None

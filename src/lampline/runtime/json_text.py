"""Writes JSON, for the command's records, the page and books alike."""

import json
import sys
from typing import Any


def _fields(value: Any) -> dict[str, object]:
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


_encode = json.JSONEncoder(separators=(",", ":"), default=_fields, check_circular=False).encode

if sys.platform == "emscripten":  # orjson has no build for the browser.
    to_json = _encode
else:
    import orjson

    def to_json(value: object) -> str:
        """One line of ASCII. A dataclass becomes an object of its fields."""
        try:
            return orjson.dumps(value).decode("ascii")
        except (TypeError, UnicodeError):
            # orjson is five times as fast, but has no escapes or long integers.
            return _encode(value)

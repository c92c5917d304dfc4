"""What goes back to the page: JSON, a file, or an error with its HTTP status."""

import json
from dataclasses import asdict
from typing import Any, NamedTuple

from lampline.model.errors import BadInputError, LimitError

BAD_INPUT, UNANSWERABLE, FAILED, LIMIT = 400, 422, 500, 503


class Reply(NamedTuple):
    body: bytes
    status: int = 200
    media_type: str = "application/json"


def json_reply(value: object, status: int = 200) -> Reply:
    return Reply(json.dumps(value, separators=(",", ":"), default=asdict).encode(), status)


def error_reply(message: str, status: int) -> Reply:
    return json_reply({"error": message}, status)


def refusal(error: Exception) -> Reply:
    if isinstance(error, LimitError | MemoryError):
        return error_reply(str(error) or "the machine ran out of memory", LIMIT)
    return error_reply(str(error), BAD_INPUT if isinstance(error, BadInputError) else UNANSWERABLE)


def json_object(text: bytes) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise BadInputError("it is not a JSON object")
    return value

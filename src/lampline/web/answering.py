"""Turns a request into a reply, whatever is wrong with it."""

import traceback
from typing import Any

from lampline.model.errors import LamplineError
from lampline.web.questions import QUESTIONS, Asked
from lampline.web.replies import BAD_INPUT, FAILED, Reply, error_reply, json_object, json_reply, refusal

NOT_FOUND = 404


def answer(name: str, request: bytes, limits: dict[str, Any]) -> Reply:
    if name not in QUESTIONS:
        return error_reply("there is no such question", NOT_FOUND)
    try:
        value = QUESTIONS[name](Asked(json_object(request), limits))
        return value if isinstance(value, Reply) else json_reply(value)
    except (LamplineError, MemoryError) as error:
        return refusal(error)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        return error_reply(f"the question cannot be answered as put ({error!r:.200})", BAD_INPUT)
    except Exception:
        traceback.print_exc()
        return error_reply("Lampline failed; the terminal that runs it has the details", FAILED)

"""Messages that name an option, which each front end words in its own way.

    raise BadInputError("5 cells do not make a square: give " + named("width"))

A Python caller reads `width=`, the command line says `--width`, and the page names its control.
"""

from collections.abc import Callable
from typing import NamedTuple, Self


class Mention(NamedTuple):
    """An option by its name in Python, with the value to give it if there is one."""

    name: str
    value: object = None

    def __str__(self) -> str:
        return f"{self.name}=" if self.value is None else f"{self.name}={self.value!r}"


Spelling = Callable[[Mention], str]
"""How a front end words an option."""


class Message(str):
    """Text as a Python caller reads it. Its mentions outlast `+` and `str`, but not an f-string."""

    parts: tuple[str | Mention, ...]

    def __new__(cls, *parts: str | Mention) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = parts
        return message

    def __getnewargs__(self) -> tuple[str | Mention, ...]:  # type: ignore[override]
        return self.parts

    def __add__(self, text: str) -> "Message":
        return Message(self, text)

    def __radd__(self, text: str) -> "Message":
        return Message(text, self)

    def __str__(self) -> str:
        return self


def named(option: str, value: object = None) -> Message:
    return Message(Mention(option, value))


def joined(separator: str, *texts: str) -> Message:
    """Like `separator.join`, which would lose the mentions."""
    return Message(*[part for text in texts for part in (separator, text)][1:])


def worded(text: str | Mention, spelling: Spelling) -> str:
    """The text with each option spelled as a front end has it."""
    if isinstance(text, Message):
        return "".join(worded(part, spelling) for part in text.parts)
    return spelling(text) if isinstance(text, Mention) else text

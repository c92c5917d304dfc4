"""Requests to end the process, which unwind the work just as Ctrl-C does."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

ENDINGS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
"""Windows has no SIGHUP, and only Windows has SIGBREAK, for Ctrl-Break."""


class Terminated(KeyboardInterrupt):
    """The interrupt for one of `ENDINGS`. On its way up, drafts are removed and checkpoints saved."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.exit_status = 128 + number


@contextmanager
def unwinding_on_termination() -> Iterator[None]:
    """Raise `Terminated` on a signal that would kill the process. Only the main thread may call this."""
    heeded = [number for number in ENDINGS if signal.getsignal(number) == signal.SIG_DFL]

    def handle_with(handler: "signal._HANDLER") -> None:
        for number in heeded:
            signal.signal(number, handler)

    def unwind(number: int, _frame: object) -> None:
        # `timeout` and a closing terminal send theirs twice, which would cut the tidying short.
        handle_with(lambda *_: None)
        raise Terminated(number)

    handle_with(unwind)
    try:
        yield
    finally:
        handle_with(signal.SIG_DFL)

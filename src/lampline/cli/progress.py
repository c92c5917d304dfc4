"""Progress bars on a terminal. They appear only once work has lasted long enough to want one."""

import sys
from collections.abc import Iterable
from time import monotonic
from typing import TYPE_CHECKING

from lampline.model.puzzle import AnyGrid
from lampline.model.report import Report
from lampline.model.results import Bounds

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.progress import Progress, TaskID

PATIENCE_SECONDS = 0.5
UPDATE_SECONDS = 0.1
KEEPING = "Ctrl-C keeps the best solution so far."


class Bars:
    """One bar for each task that the library reports, below what it has found so far."""

    def __init__(self) -> None:
        self._next_update = monotonic() + PATIENCE_SECONDS
        self._reported: dict[str, tuple[float, float | None]] = {}
        self._bars: dict[str, TaskID] = {}
        self._display: Progress | None = None
        self._findings: list[str] = []

    def report(self, task: str, done: float, total: float | None) -> None:
        self._reported[task] = done, total
        self.pulse()

    def preview(self, known: Report[AnyGrid] | Bounds) -> None:
        from lampline.verbs.analyze import findings, verdict

        if isinstance(known, Bounds):
            self._findings[:] = [f"The optimum is between {known.low:,} and {known.high:,}.", KEEPING]
        else:
            self._findings[:] = [verdict(known), *findings(known)]
        self.pulse()

    def pulse(self) -> None:
        if monotonic() < self._next_update:
            return
        self._next_update = monotonic() + UPDATE_SECONDS
        display = self._display = self._display or _start_display(self._findings)
        shown = self._reported or {"Working": (0, None)}
        for task in self._bars.keys() - shown.keys():
            display.remove_task(self._bars.pop(task))
        for task, (done, total) in shown.items():
            if task not in self._bars:
                self._bars[task] = display.add_task(task, total=total)
            amount = f"{done / total:.0%}" if total else f"{done:,.0f}" if done else ""
            display.update(self._bars[task], completed=done, total=total, description=f"{task} {amount}")

    def close(self) -> None:
        if self._display:
            self._display.stop()


def _start_display(findings: list[str]) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    class Display(Progress):
        def get_renderables(self) -> Iterable["RenderableType"]:
            return [*findings, *super().get_renderables()]

    display = Display(
        "{task.description}",
        BarColumn(),
        TimeElapsedColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True, highlight=False),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    display.start()
    return display

"""The `lampline` command: its groups, which load a verb only when it is called, and its exit status."""

import copy
import gc
import os
import sys
import warnings
from contextlib import suppress
from importlib import import_module

import click

from lampline.cli.options import Call, Option
from lampline.cli.output import remark
from lampline.model.errors import LamplineError
from lampline.runtime.signals import Terminated, unwinding_on_termination
from lampline.service.answers import Outcome, describe, outcome_of

MODULES = {
    "solving": ("solve", "check", "convert"),
    "analysis": ("analyze",),
    "counting": ("count", "list", "sample"),
    "explaining": ("explain", "hint", "grade"),
    "generating": ("generate",),
    "drawing": ("draw",),
}
VERBS = {verb: module for module, verbs in MODULES.items() for verb in verbs}
KIND_HELP = {
    "lightup": "Light Up, or akari: light every white cell with bulbs.",
    "meander": "Meanders: fill a board with one closed path.",
    "simpleloop": "Simple Loop: a meander with no doubles, whose clues are holes.",
}
PUZZLE_HELP = (
    "PUZZLE is the text itself, a link, a game ID, a file, a picture of a Light Up, "
    "or - or nothing for standard input."
)
ALIASES = {"akari": "lightup"}
TOOLS = ("book", "web")

CRASHED, INTERRUPTED = 70, 130
FIRST_COLLECTION = 50_000
"""New objects before the garbage collector runs. A short command then never needs it."""


def load_command(name: str) -> click.Command:
    command: click.Command = getattr(
        import_module(f"lampline.cli.{VERBS.get(name, name)}"), f"{name}_command"
    )
    return command


class KindGroup(click.Group):
    """The verbs of one kind, each without the options that belong to the other."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            return None
        verb = copy.copy(load_command(cmd_name))
        verb.params = [p for p in verb.params if not isinstance(p, Option) or p.only in (None, ctx.obj.kind)]
        if self.name == "simpleloop":
            verb.params = [p for p in verb.params if p.name != "doubles"]
        if any(param.name == "puzzle" for param in verb.params):
            verb.epilog = PUZZLE_HELP
        return verb


class MainGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*KIND_HELP, *TOOLS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = ALIASES.get(cmd_name, cmd_name)
        ctx.obj = Call("meander", doubles=False, variant=name) if name == "simpleloop" else Call(name)
        if name in KIND_HELP:
            return KindGroup(name, help=KIND_HELP[name])
        return load_command(name) if name in TOOLS else None


@click.group(
    cls=MainGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="lampline", prog_name="lampline")
def lampline() -> None:
    """Solve, set, explain, count, draw and play Light Up, grid-filling meanders and Simple Loop.

    \b
      lampline lightup solve "[1,5,9,13,17]"
      lampline meander solve "0 6 0 0"

    Exit status: 0 answered, 1 no solution or a wrong answer, 2 bad input, 3 a limit was reached,
    70 a fault in Lampline, 130 interrupted.
    """


def run(arguments: list[str]) -> int:
    """Run one command and give its exit status, which is what the verb returns."""
    try:
        with lampline.make_context("lampline", arguments) as context:
            return int(lampline.invoke(context) or Outcome.ANSWERED)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        with suppress(OSError):
            error.show()
        return Outcome.BAD_INPUT
    except KeyboardInterrupt as interrupt:
        return interrupt.exit_status if isinstance(interrupt, Terminated) else INTERRUPTED
    except BrokenPipeError:
        return Outcome.ANSWERED  # The reader has all that it wants.
    except (LamplineError, OSError, MemoryError) as error:
        remark(describe(error))
        return outcome_of(error)
    except Exception:
        # Python's own status for this is 1, which would say that there is no solution.
        sys.excepthook(*sys.exc_info())
        return CRASHED


def main() -> None:
    gc.set_threshold(FIRST_COLLECTION)
    # A closed stream becomes one that refuses every write.
    sys.stdout, sys.stderr = (
        stream or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w") for stream in (sys.stdout, sys.stderr)
    )
    warnings.showwarning = lambda message, *_: remark(f"warning: {message}")
    with unwinding_on_termination():
        status = run(sys.argv[1:])
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            # Python would try again as it exits, and then put its own status in place of ours.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # It spares the collections at exit.
    sys.exit(status)

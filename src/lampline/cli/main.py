"""The `lampline` command: its groups, which load a verb only when it is called, and its exit statuses."""

import copy
import os
import sys
import warnings
from importlib import import_module

import click

from lampline.cli.options import KindOption
from lampline.cli.status import Exit, describe, exit_for
from lampline.model.errors import LamplineError

VERBS = (
    "solve",
    "check",
    "convert",
    "analyze",
    "count",
    "list",
    "sample",
    "explain",
    "hint",
    "grade",
    "generate",
    "draw",
)
KIND_HELP = {
    "lightup": "Light Up, or akari: light every white cell with bulbs.",
    "meander": "Meanders: fill a board with one closed path.",
}
PUZZLE_HELP = "PUZZLE is the text itself, a link, a game ID, a file, or - or nothing for standard input."
ALIASES = {"akari": "lightup"}
TOOLS = ("book", "web")


def load_command(name: str) -> click.Command:
    command: click.Command = import_module(f"lampline.cli.{name}").command
    return command


class KindGroup(click.Group):
    """The verbs of one kind, each without the options that belong to the other."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            return None
        verb = copy.copy(load_command(cmd_name))
        verb.params = [p for p in verb.params if not isinstance(p, KindOption) or p.kind == self.name]
        if any(param.name == "puzzle" for param in verb.params):
            verb.epilog = PUZZLE_HELP
        return verb


class MainGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*KIND_HELP, *TOOLS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = ALIASES.get(cmd_name, cmd_name)
        if name in KIND_HELP:
            return KindGroup(name, help=KIND_HELP[name], context_settings={"obj": name})
        return load_command(name) if name in TOOLS else None


@click.group(
    cls=MainGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="lampline", prog_name="lampline")
def lampline() -> None:
    """Solve, set, explain, count, draw and play Light Up and grid-filling meanders.

    \b
      lampline lightup solve "[1,5,9,13,17]"
      lampline meander solve "0 6 0 0"

    Exit status: 0 answered, 1 no solution or a wrong answer, 2 bad input, 3 a limit was reached,
    130 interrupted.
    """


def run(arguments: list[str]) -> int:
    """Run one command and give its exit status, which is what the verb returns."""
    try:
        with lampline.make_context("lampline", arguments) as context:
            return int(lampline.invoke(context) or Exit.ANSWERED)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:
        # The reader has all that it wants. Python would complain once more as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.ANSWERED
    except (LamplineError, OSError, MemoryError) as error:
        print(f"lampline: {describe(error)}", file=sys.stderr)
        return exit_for(error)


def _show_warning(message: Warning | str, *place: object, **stream: object) -> None:
    print(f"lampline: warning: {message}", file=sys.stderr)


def main() -> None:
    warnings.showwarning = _show_warning
    sys.exit(run(sys.argv[1:]))

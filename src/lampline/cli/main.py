"""The `lampline` command: its groups, which load a verb only when it is called, and its exit status."""

import gc
import os
import sys
import warnings
from contextlib import suppress

import click

from lampline import __version__
from lampline.cli.commands import verb_command
from lampline.cli.output import remark
from lampline.cli.shell import COMPLETION_VARIABLE, for_any_shell
from lampline.genre import AnyGenre
from lampline.genres import GENRES
from lampline.model.errors import LamplineError
from lampline.runtime.signals import Terminated, unwinding_on_termination
from lampline.verbs import VERBS, verb_named
from lampline.verbs.answers import Outcome, describe, outcome_of

ALIASES = {"akari": "lightup"}

CRASHED, INTERRUPTED = 70, 130


class GenreGroup(click.Group):
    def __init__(self, genre: AnyGenre) -> None:
        super().__init__(genre.name, help=genre.summary)
        self._genre = genre

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            return None
        return for_any_shell(verb_command(cmd_name, verb_named(cmd_name), self._genre))


class MainGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*GENRES, "book", "web"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if genre := GENRES.get(ALIASES.get(cmd_name, cmd_name)):
            return GenreGroup(genre)
        if cmd_name == "web":
            from lampline.cli.web import web_command

            return for_any_shell(web_command)
        return for_any_shell(verb_command(cmd_name, verb_named(cmd_name))) if cmd_name == "book" else None


@click.group(
    cls=MainGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="lampline")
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
    if instruction := os.environ.get(COMPLETION_VARIABLE):
        from click.shell_completion import shell_complete

        return shell_complete(lampline, {}, "lampline", COMPLETION_VARIABLE, instruction)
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

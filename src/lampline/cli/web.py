"""The command `web`."""

import threading
from pathlib import Path

import click

from lampline.cli.inputs import read_argument
from lampline.cli.options import WholeNumber, checked, memory_size, seconds
from lampline.cli.status import Exit
from lampline.model.errors import BadInputError
from lampline.runtime.imports import require


@click.command("web")
@click.argument("puzzle", required=False)
@click.option("--port", metavar="N", type=WholeNumber(0, 65535), help="By default 5267, or any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--saves",
    metavar="DIR",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Keep the boards here, in place of the user's own folder.",
)
@click.option(
    "--time-limit",
    metavar="SECONDS",
    default="60",
    show_default=True,
    callback=checked(seconds),
    help="Give up on a question after this long.",
)
@click.option(
    "--memory-limit",
    metavar="SIZE",
    default="2G",
    show_default=True,
    callback=checked(memory_size),
    help="The most that one question may take.",
)
def command(
    puzzle: str | None,
    port: int | None,
    no_browser: bool,
    saves: Path | None,
    time_limit: float,
    memory_limit: int,
) -> Exit:
    """Set and play both puzzles in the browser. PUZZLE is text, a link or a file, of either kind."""
    for module in ("starlette", "uvicorn"):
        require(module, extra="web", purpose="the web app")
    import webbrowser

    from lampline.web import app, importing, server
    from lampline.web.saves import Saves
    from lampline.web.workers import Limits, Workers

    if puzzle == "-":
        raise BadInputError("web does not read standard input: give the puzzle itself, or a file")
    opening = None if puzzle is None else importing.offer(read_argument(puzzle, importing.entries_in))
    folder = saves or Path(click.get_app_dir("lampline"), "saves")
    with server.listen(port) as listener:
        address = "http://{}:{}/".format(*listener.getsockname())
        click.echo(f"Lampline is at {address} (Ctrl-C stops it)\nBoards are saved in {folder}")
        if not no_browser:
            # Some browsers hold up their caller for as long as they run.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve(app.App(Workers(Limits(time_limit, memory_limit)), Saves(folder), opening), listener)
    return Exit.ANSWERED

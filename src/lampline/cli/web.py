"""The command `web`."""

from contextlib import nullcontext
from pathlib import Path

import click

from lampline.cli.inputs import read_argument
from lampline.cli.options import MEMORY_SIZE, SECONDS, Call, shared, whole_number
from lampline.cli.output import remark
from lampline.model.errors import BadInputError
from lampline.runtime.imports import require
from lampline.service.answers import Outcome


@click.command(context_settings={"show_default": True})
@click.argument("puzzle", required=False)
@click.option("--port", type=whole_number(0, 65535), help="By default 5267, or any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--saves",
    metavar="DIR",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Keep the boards here, in place of the user's own folder.",
)
@shared("--time-limit", type=SECONDS, default=60, help="Give up on a question after this long.")
@shared("--memory-limit", type=MEMORY_SIZE, default="2G", help="The most that one question may take.")
@click.pass_obj
def web_command(
    call: Call, puzzle: str | None, port: int | None, no_browser: bool, saves: Path | None
) -> Outcome:
    """Play and set puzzles in the browser. PUZZLE is text, a link or a file, of any kind."""
    for module in ("starlette", "uvicorn"):
        require(module, extra="web", purpose="the web app")
    from lampline.service.page import Paste, offer
    from lampline.web import server
    from lampline.web.saves import Saves
    from lampline.web.secret import Admission, opened_in_browser, secret_for
    from lampline.web.workers import Workers

    if puzzle == "-":
        raise BadInputError("web does not read standard input: give the puzzle itself, or a file")
    opening = None if puzzle is None else offer(read_argument(puzzle, Paste().entries))
    app_folder = Path(click.get_app_dir("lampline"))
    folder = saves or app_folder / "saves"
    with server.listen(port) as listener:
        host, bound_port = listener.getsockname()
        admission = Admission(secret_for(_key(app_folder), bound_port))
        address = f"http://{host}:{bound_port}/#secret="
        click.echo(
            f"Lampline is at {address}{admission.secret} (Ctrl-C stops it)\nBoards are saved in {folder}"
        )
        with nullcontext() if no_browser else opened_in_browser(address + admission.ticket):
            server.serve(server.App(Workers(call.limits), Saves(folder), admission, opening), listener)
    return Outcome.ANSWERED


def _key(folder: Path) -> bytes:
    """Give the stored key, or one for this run alone if the folder cannot hold it."""
    from lampline.web.secret import new_key, stored_key

    try:
        return stored_key(folder)
    except OSError as error:
        remark(
            f"warning: the secret cannot be kept in {folder} ({error.strerror}), "
            "so the address will change at the next start"
        )
        return new_key()

"""The command `web`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import click

from lampline.cli.commands import parameters, values
from lampline.cli.inputs import read_argument
from lampline.cli.output import remark
from lampline.model.errors import BadInputError
from lampline.model.options import Range, Request, option
from lampline.runtime.imports import require
from lampline.verbs.answers import Outcome
from lampline.verbs.job import Job, memory_size


class Web(Request):
    puzzle: str | None = option(None, "", "PUZZLE")
    port: Annotated[int, Range(0, 65535)] | None = option(None, "By default 5267, or any that is free.")
    no_browser: bool = option(False, "Only print the address.")
    saves: Path | None = option(
        None,
        "Keep the boards here, in place of the user's own folder.",
        metavar="DIR",
        read=lambda name: Path(name).resolve(),
    )
    time_limit: float = option(60, "Give up on a question after this long.", metavar="SECONDS")
    memory_limit: int = option(
        2 << 30, "The most that one question may take. [2G]", metavar="SIZE", read=memory_size
    )


@click.command("web", params=list(parameters(Web)))
def web_command(**typed: Any) -> Outcome:
    """Play and set puzzles in the browser. PUZZLE is text, a link or a file, of any kind."""
    web = Web(**values(Web, None, typed))
    limits = Job(time_limit=web.time_limit, memory_limit=web.memory_limit).limits
    if web.saves and web.saves.is_file():
        raise BadInputError(f"{web.saves} is a file, and saves need a folder")
    for module in ("starlette", "uvicorn"):
        require(module, extra="web", purpose="the web app")
    from lampline.web import server
    from lampline.web.reading import Paste, offer
    from lampline.web.saves import Saves
    from lampline.web.secret import Admission, opened_in_browser, secret_for
    from lampline.web.workers import Workers

    if web.puzzle == "-":
        raise BadInputError("web does not read standard input: give the puzzle itself, or a file")
    opening = None if web.puzzle is None else offer(read_argument(web.puzzle, Paste().entries))
    app_folder = Path(click.get_app_dir("lampline"))
    folder = web.saves or app_folder / "saves"
    with server.listen(web.port) as listener:
        host, bound_port = listener.getsockname()
        admission = Admission(secret_for(_key(app_folder), bound_port))
        address = f"http://{host}:{bound_port}/#secret="
        click.echo(
            f"Lampline is at {address}{admission.secret} (Ctrl-C stops it)\nBoards are saved in {folder}"
        )
        with nullcontext() if web.no_browser else opened_in_browser(address + admission.ticket):
            server.serve(server.App(Workers(limits), Saves(folder), admission, opening), listener)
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

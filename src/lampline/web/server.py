"""The server, on loopback. It gives the page and its files to anyone, and all else only for the secret."""

import asyncio
import errno
import mimetypes
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from lampline.model.errors import BadInputError, LamplineError
from lampline.model.messages import named
from lampline.model.puzzle import Record
from lampline.verbs.answers import Outcome
from lampline.web.guards import Guard, capped_body
from lampline.web.questions import PageReply, json_object, json_reply, refusal
from lampline.web.saves import Saves
from lampline.web.secret import Admission
from lampline.web.workers import BugError, Workers

LOOPBACK = "127.0.0.1"
USUAL_PORT = 5267
"""LAMP on a telephone's keys."""

STATIC = Path(__file__).with_name("static")
HTTP_STATUS = {Outcome.ANSWERED: 200, Outcome.NO_SOLUTION: 422, Outcome.BAD_INPUT: 400, Outcome.LIMIT: 503}


@dataclass
class App:
    workers: Workers
    saves: Saves
    admission: Admission
    opening: Record | None = None
    """The input from the command line, which the first page to start opens."""
    _writing: asyncio.Lock = field(default_factory=asyncio.Lock)

    def asgi(self) -> ASGIApp:
        # Windows may have another type on record, with which a browser refuses a module.
        mimetypes.add_type("text/javascript", ".js")
        routes = [
            Route("/", self.page),
            Route("/api/start", self.start, methods=["POST"]),
            Route("/api/ask/{question}", self.ask, methods=["POST"]),
            Route("/api/saves", self.list_saves),
            Route("/api/saves/{name}", self.write_save, methods=["PUT"]),
            Route("/api/saves/{name}", self.delete_save, methods=["DELETE"]),
            Mount("/static", StaticFiles(directory=STATIC)),
        ]
        handlers = dict.fromkeys(
            (HTTPException, ClientDisconnect, LamplineError, OSError, BugError), _failure
        )
        app = Starlette(routes=routes, exception_handlers=handlers, lifespan=self.lifespan)
        return Guard(app, self.admission)

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        self.workers.warm_up()
        yield

    async def page(self, _: Request) -> Response:
        return FileResponse(STATIC / "index.html")

    async def start(self, _: Request) -> Response:
        opening, self.opening = self.opening, None
        return _response(json_reply({"opening": opening}))

    async def ask(self, request: Request) -> Response:
        """The page withdraws a question by hanging up."""
        body = await capped_body(request)
        work = asyncio.create_task(self.workers.ask(request.path_params["question"], body))
        hang_up = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([work, hang_up], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise ClientDisconnect("the question was withdrawn")
            return _response(work.result())
        finally:
            work.cancel()
            hang_up.cancel()

    async def list_saves(self, _: Request) -> Response:
        saves = await asyncio.to_thread(self.saves.all)
        return _response(json_reply({"folder": str(self.saves.folder), "saves": saves}))

    async def write_save(self, request: Request) -> Response:
        save = json_object(await capped_body(request))
        name, base = request.path_params["name"], request.query_params.get("base")
        async with self._writing:
            return _response(
                json_reply({"name": await asyncio.to_thread(self.saves.write, name, save, base)})
            )

    async def delete_save(self, request: Request) -> Response:
        self.saves.delete(request.path_params["name"])
        return _response(json_reply({}))


def _response(reply: PageReply, status: int | None = None) -> Response:
    return Response(reply.body, status or HTTP_STATUS[reply.outcome], media_type=reply.media_type)


async def _failure(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _response(json_reply({"error": error.detail}), error.status_code)
    return _response(refusal(error), 500 if isinstance(error, OSError | BugError) else None)


def listen(port: int | None) -> socket.socket:
    """Without a port: the usual one, or any that is free."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((LOOPBACK, 0))
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise BadInputError(f"port {port} {cause}; give another, or leave out " + named("port")) from None


class _Server(uvicorn.Server):
    def __init__(self, app: App) -> None:
        config = uvicorn.Config(app.asgi(), log_level="warning", ws="none", timeout_graceful_shutdown=2)
        super().__init__(config)
        self._workers = app.workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # A graceful shutdown waits for open requests, and a count may have a minute to go.
        self._workers.close()
        await super().shutdown(sockets)


def serve(app: App, listener: socket.socket) -> None:
    # Otherwise a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    _Server(app).run([listener])

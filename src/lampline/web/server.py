"""Listens on loopback and serves the app until Ctrl-C."""

import errno
import socket

import uvicorn

from lampline.model.errors import BadInputError
from lampline.web.app import App

LOOPBACK = "127.0.0.1"
USUAL_PORT = 5267
"""LAMP on a telephone's keys."""


def listen(port: int | None) -> socket.socket:
    """Without a port: the usual one, or any that is free."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((LOOPBACK, 0))
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise BadInputError(f"port {port} {cause}; give another, or leave out --port") from None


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

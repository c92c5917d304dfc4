"""The secret that keeps the machine's other users, who can reach the port too, out of the app."""

import hmac
import html
import secrets
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from lampline.runtime.files import replacing

KEY_BYTES = 32


def new_key() -> bytes:
    return secrets.token_bytes(KEY_BYTES)


def stored_key(folder: Path) -> bytes:
    """Read the user's key from the app's folder, or make one there. Close both to other users."""
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    path = folder / "secret"
    if not path.exists() or path.stat().st_size != KEY_BYTES:
        with replacing(path) as file:
            file.write(new_key())
    path.chmod(0o600)
    return path.read_bytes()


def secret_for(key: bytes, port: int) -> str:
    """Derive a port's secret. A program that serves on that port later learns no other port's."""
    return hmac.digest(key, str(port).encode(), "sha256")[:16].hex()


@dataclass(repr=False)
class Admission:
    """What lets a request in: the secret, or one use of the ticket.

    A browser's list of visited pages keeps every address, so the one that it is sent to holds the ticket.
    """

    secret: str
    ticket: str = field(default_factory=secrets.token_hex)
    _is_spent: bool = False

    def is_secret(self, shown: str) -> bool:
        return hmac.compare_digest(shown.encode(), self.secret.encode())

    def spend_ticket(self, shown: str) -> bool:
        """Say whether this is the ticket's first use."""
        is_good = not self._is_spent and hmac.compare_digest(shown.encode(), self.ticket.encode())
        self._is_spent |= is_good
        return is_good


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Send the browser to an address by way of a private file, since any user can read a command line."""
    with TemporaryDirectory(prefix="lampline-", ignore_cleanup_errors=True) as folder:
        page = Path(folder, "open.html")
        page.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0; url={html.escape(address)}">'
            f'<title>Lampline</title><a href="{html.escape(address)}">Open Lampline</a>',
            "utf-8",
        )
        # Some browsers hold up their caller for as long as they run.
        Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield

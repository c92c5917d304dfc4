"""What stands between the app and other web sites, or other users of the machine.

Any page open in the user's browser can send requests to loopback. The Origin header gives such a page
away, and the Host header one that has pointed its own name at 127.0.0.1. Another user can send any
header, but lacks the secret.
"""

import re
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lampline.runtime.budget import size_name
from lampline.web.secret import Admission

MOST_REQUEST_BYTES = 8 << 20

OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
"""Any port will do, so that the app works through a forwarded one."""

POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
)
HEADERS = {
    "Content-Security-Policy": "; ".join(POLICY),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Without it, a browser could mix the modules of two releases.
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Guard:
    """Refuses foreign requests, and puts the security headers on every reply."""

    app: ASGIApp
    admission: Admission

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer, headers = self._judge(scope) if scope["type"] == "http" else (self.app, {})

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS | headers)
            await send(message)

        await answer(scope, receive, send_guarded)

    def _judge(self, scope: Scope) -> tuple[ASGIApp, dict[str, str]]:
        """Give what answers a request, and the headers to add to its reply."""
        headers = Headers(scope=scope)
        if objection := _objection(headers):
            return PlainTextResponse(objection, 403), {}
        is_public = scope["path"] == "/" or scope["path"].startswith("/static/")
        shown = headers.get("authorization", "").removeprefix("Bearer ")
        if is_public or self.admission.is_secret(shown):
            return self.app, {}
        if self.admission.spend_ticket(shown):
            return self.app, {"Lampline-Secret": self.admission.secret, "Cache-Control": "no-store"}
        error = "the secret is missing or wrong: open the whole address that lampline web printed"
        return JSONResponse({"error": error}, 401), {"WWW-Authenticate": "Bearer"}


def _objection(headers: Headers) -> str | None:
    host = headers.get("host", "")
    if not OWN_HOST.fullmatch(host):
        return "Lampline answers only at 127.0.0.1 and localhost."
    if headers.get("origin") not in (None, f"http://{host}"):
        return "Lampline answers only its own page."
    return None


async def capped_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_REQUEST_BYTES:
            raise HTTPException(
                413, f"that is more than the {size_name(MOST_REQUEST_BYTES)} the page can take"
            )
    return bytes(body)

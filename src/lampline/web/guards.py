"""What stands between the app and other web sites, or other users of the machine.

Any page open in the user's browser can send requests to loopback. The Origin header gives such a page
away, and the Host header one that has pointed its own name at 127.0.0.1. Another user can send any
header, but lacks the secret.
"""

import hmac
import re
from dataclasses import dataclass, field

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lampline.runtime.budget import size_name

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
    secret: str = field(repr=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        if objection := _objection(headers):
            return PlainTextResponse(objection, 403)
        is_public = scope["path"] == "/" or scope["path"].startswith("/static/")
        shown = headers.get("authorization", "").removeprefix("Bearer ")
        if is_public or hmac.compare_digest(shown.encode(), self.secret.encode()):
            return None
        error = "the secret is missing or wrong: open the whole address that lampline web printed"
        return JSONResponse({"error": error}, 401, {"WWW-Authenticate": "Bearer"})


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

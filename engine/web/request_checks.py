"""What every request must pass before it is looked at, and what every response carries."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    """Another site can point a name of its own at this machine, so only the `names` given are answered to."""

    def __init__(self, app: ASGIApp, names: frozenset[str]) -> None:
        self._app = app
        self._names = names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        problem = self._problem(Headers(scope=scope)) if scope["type"] == "http" else ""
        app = JSONResponse({"kind": "forbidden", "message": problem}, 403) if problem else self._app
        await app(scope, receive, send_with_headers)

    def _problem(self, headers: Headers) -> str:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "This table does not answer to that name. Use the link that `fightlog serve` printed."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "This table takes requests only from its own page."
        return ""

    def _is_ours(self, host: str) -> bool:
        """An address cannot be pointed elsewhere, so any will do."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False


async def body_of(request: Request, limit: int) -> bytes:
    """It counts what arrives, since a stated length may be missing or false."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, f"That is too large: the limit is {limit // 1024:,} KB.")
    return bytes(body)

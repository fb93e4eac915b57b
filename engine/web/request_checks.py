"""What every request must pass before it is looked at, and what every response carries."""

import asyncio
import json
from collections.abc import Iterator
from ipaddress import ip_address
from typing import Any, get_origin
from urllib.parse import urlsplit

from cattrs import Converter
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data: blob:;"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
    # Or nginx holds the event stream back.
    "x-accel-buffering": "no",
}
SILENCE_SECONDS = 30.0


Picked = dict[str, list[Any]]

_WANTED = {int: "a whole number", str: "text", range: "two entry numbers", Picked: "lists of choices"}


class Guard:
    """Another site can point a name of its own at this machine, so only the `names` given are answered to."""

    def __init__(self, app: ASGIApp, names: frozenset[str], public: str = "") -> None:
        self._app = app
        self._names = names
        self._public = urlsplit(public) if public else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        problem = self._problem(Headers(scope=scope)) if scope["type"] == "http" else ""
        app = JSONResponse({"kind": "forbidden", "message": problem}, 403) if problem else self._app
        await app(scope, receive, send_with_headers)

    def _problem(self, headers: Headers) -> str:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "This table does not answer to that name. Use the link that `fightlog serve` printed."
        if "origin" in headers and headers["origin"] not in self._origins(host):
            return "This table takes requests only from its own page."
        return ""

    def _origins(self, host: str) -> set[str]:
        """A proxy may pass on the public name, with or without its port, or put the server's own address."""
        if self._public is None:
            return {f"http://{host}"}
        public = f"{self._public.scheme}://{self._public.netloc}"
        return (
            {public} if host in (self._public.netloc, self._public.hostname) else {public, f"http://{host}"}
        )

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
    try:
        async with asyncio.timeout(SILENCE_SECONDS) as silence:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise HTTPException(413, f"That is too large: the limit is {limit // 1024:,} KB.")
                silence.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)
    except TimeoutError:
        raise HTTPException(408, "The request stopped arriving, so nothing was changed.") from None
    return bytes(body)


def fields_in(body: bytes, kinds: dict[str, Any]) -> Iterator[Any]:
    """The fields that `kinds` names, in its order. One that is left out counts as null."""
    try:
        fields = _exactly(json.loads(body), dict)
    except (ValueError, RecursionError):
        raise HTTPException(400, "The request must be a JSON object.") from None
    for name, kind in kinds.items():
        try:
            yield _converter.structure(fields.get(name), kind)
        except (ValueError, TypeError, AttributeError):
            wanted = next(words for each, words in _WANTED.items() if kind in (each, each | None))
            raise HTTPException(400, f"The request needs {name}, as {wanted}.") from None


def _exactly(value: Any, kind: Any) -> Any:
    """Left to itself, cattrs would make a number of `true` and a list of a word."""
    if type(value) is not (get_origin(kind) or kind):
        raise ValueError(kind)
    return value


def _span(value: Any, kind: type) -> range:
    first, last = _converter.structure(_exactly(value, list), list[int])
    if max(abs(first), abs(last)) > 10**9:
        raise ValueError(kind)
    return range(first, last + 1)


_converter = Converter(detailed_validation=False)
_converter.register_structure_hook(int, _exactly)
_converter.register_structure_hook(str, _exactly)
_converter.register_structure_hook_func(lambda kind: kind == list[Any], _exactly)
_converter.register_structure_hook(range, _span)

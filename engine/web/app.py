"""The routes. Every handler is a coroutine, so the fight is only ever touched by the event loop's thread."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from importlib.resources import files
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from fightlog.engine.errors import Ambiguous, Invalid, Refused
from fightlog.engine.formats.sheets.text import MAX_BYTES
from fightlog.engine.history.gatekeeping import Waiting
from fightlog.engine.notation import readers
from fightlog.engine.queries.scenes import Data
from fightlog.engine.web.request_checks import Guard, body_of
from fightlog.engine.web.seats import Seat
from fightlog.engine.web.table import NotYours, Table
from fightlog.events.errors import Conflict, FightlogError, LogError
from fightlog.events.words import Hex

T = TypeVar("T")

MAX_REQUEST = 64 * 1024
POLL_SECONDS = 0.1

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}


class Asking:
    """The fields of one request, each checked as it is taken."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise HTTPException(400, "The request must be a JSON object.")
        self._fields = fields

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self._fields.get(name)
        value = default if value is None else value
        if type(value) is not kind:
            raise HTTPException(400, f"The request needs {name}, of type {kind.__name__}.")
        return value

    def has(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def span(self, name: str) -> range:
        """First and last."""
        ends = self.get(name, list)
        if len(ends) != 2 or any(type(end) is not int or abs(end) > 10**9 for end in ends):
            raise HTTPException(400, f"{name} must be two entry numbers.")
        return range(ends[0], ends[1] + 1)

    def picked(self) -> dict[str, list[str]]:
        groups = Asking(self.get("picked", dict, {}))
        return {group: list(map(str, groups.get(group, list))) for group in groups._fields}


def _hex(text: str) -> Hex | None:
    return readers.hexes(text.split(","))[0] if text else None


CALLS: dict[str, Callable[[Table, Seat, Asking], Data]] = {
    "overview": lambda table, seat, asking: table.overview(seat),
    "moment": lambda table, seat, asking: table.moment(seat, asking.get("at", int)),
    "rows": lambda table, seat, asking: table.rows(seat, asking.span("shown"), asking.span("missing")),
    "ruling": lambda table, seat, asking: table.ruling(seat, asking.get("entry", int)),
    "controls": lambda table, seat, asking: table.controls(
        seat, asking.get("foe", str, ""), asking.picked(), _hex(asking.get("to", str, ""))
    ),
    "complete": lambda table, seat, asking: table.complete(seat, asking.get("text", str)),
    "odds": lambda table, seat, asking: table.odds(seat, asking.get("line", str)),
    "declare": lambda table, seat, asking: table.declare(
        seat, asking.get("line", str), asking.get("after", int)
    ),
    "roll": lambda table, seat, asking: table.roll(
        seat, asking.get("total", int) if asking.has("total") else None, asking.get("version", str)
    ),
}


def make_app(table: Table, names: frozenset[str], stopping: Callable[[], bool] = lambda: False) -> ASGIApp:
    """`names` are the host names to answer to. Event streams end once it is `stopping`."""
    folder = files("fightlog.engine.web") / "static"
    assets = {file.name: file.read_bytes() for file in folder.iterdir() if _type_of(file.name)}

    async def asset(request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in assets:
            raise HTTPException(404, "There is no such file.")
        return Response(assets[name], media_type=_type_of(name))

    def seat_of(request: Request) -> Seat:
        table.fight.refresh()
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        seat = table.seats.find(token, table.fight.state)
        if seat is None:
            raise HTTPException(401, "This link opens no seat at this table.")
        return seat

    async def call(request: Request) -> Response:
        seat_of(request)
        if request.path_params["name"] not in CALLS:
            raise HTTPException(404, "There is no such call.")
        try:
            asking = Asking(json.loads(await body_of(request, MAX_REQUEST)))
        except (ValueError, RecursionError):
            raise HTTPException(400, "The request is not JSON.") from None
        # The fight may have moved on while the body arrived.
        return _json(CALLS[request.path_params["name"]](table, seat_of(request), asking))

    async def upload(request: Request) -> Response:
        seat, query = seat_of(request), request.query_params
        if seat.fighter is not None:
            raise NotYours("Only the GM can add fighters.")
        after = readers.whole_number(query.get("after", ""))
        data = await body_of(request, MAX_BYTES)
        file, side, at = query.get("file", "sheet"), query.get("side", ""), _hex(query.get("at", ""))
        return _json(table.upload(seat, data, file, side, at, after))

    async def events(request: Request) -> Response:
        seat_of(request)
        return StreamingResponse(_versions(table, stopping), media_type="text/event-stream")

    routes = [
        Route("/", asset),
        Route("/static/{name}", asset),
        Route("/api/events", events),
        Route("/api/upload", upload, methods=["POST"]),
        Route("/api/{name}", call, methods=["POST"]),
    ]
    told: dict[Any, Callable[[Request, Exception], Awaitable[Response]]] = dict.fromkeys(
        (HTTPException, FightlogError, ClientDisconnect, Exception), _failure
    )
    return Guard(Starlette(routes=routes, exception_handlers=told), names)


def _type_of(name: str) -> str | None:
    return _TYPES.get(name.rpartition(".")[2])


async def _versions(table: Table, stopping: Callable[[], bool]) -> AsyncIterator[str]:
    """Only that something changed, so there is nothing in a stream to hide. Other processes write too."""
    sent = ""
    while not stopping():
        try:
            table.fight.refresh()
        except LogError:
            # The page connects again, and is told what is wrong.
            return
        if table.version != sent:
            sent = table.version
            yield f"data: {sent}\n\n"
        await asyncio.sleep(POLL_SECONDS)


def _json(data: Data, status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


async def _failure(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return _json({"kind": "request", "message": error.detail}, error.status_code)
        case Conflict():
            stale = "The fight moved on before that arrived, so nothing was changed. Look again."
            return _json({"kind": "stale", "message": stale}, 409)
        case Waiting():
            waiting = "Another declaration waits for a table die, so nothing was changed."
            return _json({"kind": "stale", "message": waiting}, 409)
        case NotYours():
            return _json({"kind": "forbidden", "message": str(error)}, 403)
        case Refused():
            breaches = [{"rule": breach.rule, "reason": breach.reason} for breach in error.breaches]
            return _json({"kind": "refused", "message": str(error), "breaches": breaches}, 422)
        case Invalid():
            return _json({"kind": "invalid", "message": str(error), "column": error.column}, 422)
        case Ambiguous():
            return _json({"kind": "ambiguous", "message": str(error)}, 422)
        case LogError():
            # Its own message has the log's path, which is no business of a player's.
            trouble = "The log cannot be read or written just now. `fightlog verify` says if it is damaged."
            return _json({"kind": "log", "message": trouble}, 503)
        case FightlogError():
            return _json({"kind": "unreadable", "message": str(error)}, 422)
    return _json({"kind": "bug", "message": "fightlog has a bug. The server's terminal says where."}, 500)

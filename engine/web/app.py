"""The routes. A handler touches the fight only through `seated`, which does it at the desk."""

import json
from collections.abc import Awaitable, Callable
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
from fightlog.engine.history.while_waiting import Waiting
from fightlog.engine.notation import readers
from fightlog.engine.queries.scenes import Data
from fightlog.engine.web import composing, links, pictures, record
from fightlog.engine.web.desk import Busy, Desk
from fightlog.engine.web.request_checks import Guard, Picked, body_of, fields_in
from fightlog.engine.web.seats import Seat
from fightlog.engine.web.stream import versions
from fightlog.engine.web.table import NotYours, Table
from fightlog.events.errors import Conflict, FightlogError, LogError
from fightlog.events.words import Hex

T = TypeVar("T")

MAX_REQUEST = 64 * 1024
POLL_SECONDS = 0.1

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}


def _hex(text: str) -> Hex | None:
    return readers.hexes(text.split(","))[0] if text else None


def _controls(table: Table, seat: Seat, foe: str | None, picked: Picked | None, to: str | None) -> Data:
    words = {group: list(map(str, chosen)) for group, chosen in (picked or {}).items()}
    return table.controls(seat, foe or "", words, _hex(to or ""))


# What answers each call, and the fields that it is handed, in order.
CALLS: dict[str, tuple[Callable[..., Data], dict[str, Any]]] = {
    "overview": (Table.overview, {}),
    "moment": (Table.moment, {"at": int}),
    "rows": (Table.rows, {"shown": range, "missing": range}),
    "ruling": (Table.ruling, {"entry": int}),
    "controls": (_controls, {"foe": str | None, "picked": Picked | None, "to": str | None}),
    "link": (links.link, {"fighter": str | None}),
    "revoke": (links.revoke, {"fighter": str}),
    "verbs": (composing.verbs, {}),
    "draft": (composing.draft, {"picked": Picked}),
    "settings": (composing.settings, {}),
    "complete": (Table.complete, {"text": str}),
    "odds": (Table.odds, {"line": str}),
    "look": (record.look, {"line": str, "at": int | None}),
    "why": (record.why, {"who": str, "value": str | None, "at": int | None}),
    "charts": (record.charts, {}),
    "export": (record.download, {"format": str, "side": str | None}),
    "declare": (Table.declare, {"line": str, "after": int}),
    "roll": (Table.roll, {"total": int | None, "version": str}),
}


def make_app(
    table: Table,
    names: frozenset[str],
    stopping: Callable[[], bool] = lambda: False,
    desk: Desk | None = None,
    public: str = "",
) -> ASGIApp:
    """`names` are the host names to answer to. Event streams end once it is `stopping`."""
    do = (desk or Desk()).do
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

    async def seated(request: Request, work: Callable[[Seat], T]) -> T:
        """The seat is found afresh each time, since the fight moves on and links are revoked."""
        return await do(lambda: work(seat_of(request)))

    async def call(request: Request) -> Response:
        await seated(request, lambda seat: None)
        if request.path_params["name"] not in CALLS:
            raise HTTPException(404, "There is no such call.")
        answer, kinds = CALLS[request.path_params["name"]]
        fields = fields_in(await body_of(request, MAX_REQUEST), kinds)
        return await seated(request, lambda seat: _json(answer(table, seat, *fields)))

    async def upload(request: Request) -> Response:
        query = request.query_params
        if await seated(request, lambda seat: seat.fighter is not None):
            raise NotYours("Only the GM can upload files.")
        after = readers.whole_number(query.get("after", ""))
        data = await body_of(request, MAX_BYTES)
        file, side, at = query.get("file", "sheet"), query.get("side", ""), _hex(query.get("at", ""))

        def bring_in(seat: Seat) -> Response:
            if who := query.get("portrait"):
                return _json(table.portray(seat, data, file, who, after) | {"last": table.fight.last})
            return _json(table.upload(seat, data, file, side, at, after) | {"last": table.fight.last})

        return await seated(request, bring_in)

    async def picture(request: Request) -> Response:
        sha256, query = request.path_params["sha256"], request.query_params
        at = readers.whole_number(query["at"]) if "at" in query else None
        return await seated(request, lambda seat: pictures.picture(table.fight, seat, sha256, at))

    async def events(request: Request) -> Response:
        def look() -> Awaitable[str]:
            return seated(request, lambda seat: table.version)

        await look()
        return StreamingResponse(versions(look, stopping, POLL_SECONDS), media_type="text/event-stream")

    routes = [
        Route("/", asset),
        Route("/static/{name}", asset),
        Route("/api/events", events),
        Route("/api/picture/{sha256}", picture),
        Route("/api/upload", upload, methods=["POST"]),
        Route("/api/{name}", call, methods=["POST"]),
    ]
    told: dict[Any, Callable[[Request, Exception], Awaitable[Response]]] = dict.fromkeys(
        (HTTPException, FightlogError, ClientDisconnect, Exception), _failure
    )
    return Guard(Starlette(routes=routes, exception_handlers=told), names, public)


def _type_of(name: str) -> str | None:
    return _TYPES.get(name.rpartition(".")[2])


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
        case Busy():
            return _json({"kind": "busy", "message": str(error)}, 503)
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
            trouble = (
                "The log cannot be read or written just now, so nothing was changed."
                " Another program may have locked it. `fightlog verify` says if it is damaged."
            )
            return _json({"kind": "log", "message": trouble}, 503)
        case FightlogError():
            return _json({"kind": "unreadable", "message": str(error)}, 422)
    return _json({"kind": "bug", "message": "fightlog has a bug. The server's terminal says where."}, 500)

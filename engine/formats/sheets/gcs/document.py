"""Tells what kind of file this is, and refuses those that are not characters or equipment."""

import json
from typing import Literal

from fightlog.engine.errors import Unreadable
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.text import check_size, decode, shorten
from fightlog.projections.visibility.view import printable

OLDEST, NEWEST = 2, 5
MAX_DEPTH = 100
MAX_VALUES = 500_000

Kind = Literal["character", "library"]

# GCS 5 refuses format 1 and XML, and 4.37.1 is the last release before it.
_RESAVE = "open it in GCS 4.37.1 and save it again, since GCS 5 cannot read it."
# The updater overwrites its input, and writes format 1.
_CONVERT = "convert a copy with GCSJsonUpdater, then open that in GCS 4.37.1 and save it again."
_LISTS = {
    "t": "trait list",
    "s": "skill list",
    "q": "skill list",
    "p": "spell list",
    "r": "spell list",
    "m": "trait modifier list",
    "f": "equipment modifier list",
    "n": "note list",
    "e": "equipment list",
}


def open_document(data: bytes, name: str) -> tuple[Kind, Node]:
    name = printable(name)
    check_size(data, name)
    if (text := decode(data)) is None:
        raise Unreadable(f"{name} is not JSON, nor any text.")
    document = Node(_parse(text.strip(), name))
    version, kind = document.number("version"), _kind(document, name)
    if version is None or version < 1 or not kind:
        raise Unreadable(f"{name} is JSON, but not a GCS character or equipment library.")
    if version < OLDEST:
        raise Unreadable(f"{name} is in GCS format 1, which is too old: {_RESAVE}")
    if version > NEWEST:
        raise Unreadable(f"{name} is in GCS format {version:g}, and the newest that can be read is {NEWEST}.")
    if kind not in ("character", "equipment list"):
        raise Unreadable(f"{name} is a GCS {kind}, not a character or an equipment library.")
    return "character" if kind == "character" else "library", document


def _parse(text: str, name: str) -> object:
    if not text:
        raise Unreadable(f"{name} is empty.")
    if text.startswith("<"):
        raise Unreadable(f"{name} is XML, not JSON; if it is from a GCS before 4.20, {_CONVERT}")
    # Parsed, a file of nothing but brackets would take many times its size.
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise Unreadable(f"{name} holds too much: the limit is {MAX_VALUES:,} JSON values.")
    too_deep = Unreadable(f"{name} is nested too deeply to be a GCS file.")
    try:
        # As floats, integers of any length parse at once.
        value = json.loads(text, parse_int=float, strict=False)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        if not text.startswith("{"):
            raise Unreadable(f"{name} is not JSON, so it is not a GCS file.") from None
        if error.pos >= len(text) or not text.endswith("}") or error.msg.startswith("Unterminated"):
            raise Unreadable(f"{name} is truncated: its JSON stops before the end.") from None
        raise Unreadable(f"{name} is not valid JSON at line {error.lineno}, column {error.colno}.") from None
    if _too_deep(value):
        raise too_deep
    return value


def _too_deep(value: object) -> bool:
    layer = [value]
    for _ in range(MAX_DEPTH):
        below: list[object] = []
        for each in layer:
            if isinstance(each, dict | list):
                below.extend(each.values() if isinstance(each, dict) else each)
        layer = below
    return bool(layer)


def _kind(document: Node, name: str) -> str:
    if stated := document.text("type"):
        return shorten(stated.replace("_", " "))
    # Format 5 has no types: the first letter of an id stands for one.
    if document.text("id").startswith("B"):
        return "template"
    if "rows" not in document:
        marked = document.text("id").startswith("A") or "profile" in document
        return "character" if marked else ""
    rows = document.rows("rows")
    if any("description" in row for row in rows) or (not rows and name.lower().endswith(".eqp")):
        return "equipment list"
    return _LISTS.get(rows[0].text("id")[:1].lower() if rows else "", "list of another kind")

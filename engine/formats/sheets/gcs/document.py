"""Tells what kind of GCS file this is, and refuses those that are not characters or equipment."""

from typing import Literal

from fightlog.engine.errors import Unreadable
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.text import shorten

OLDEST, NEWEST = 2, 5

Kind = Literal["character", "library"]

# GCS 5 refuses format 1 and XML, and 4.37.1 is the last release before it.
_RESAVE = "open it in GCS 4.37.1 and save it again, since GCS 5 cannot read it."
# The updater overwrites its input, and writes format 1.
CONVERT = "convert a copy with GCSJsonUpdater, then open that in GCS 4.37.1 and save it again."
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


def kind_of(document: Node, name: str) -> Kind:
    version, kind = document.number("version"), _kind(document, name)
    if version is None or version < 1 or not kind:
        raise Unreadable(
            f"{name} is JSON, but not a GCS character or equipment library, nor a Foundry actor."
        )
    if version < OLDEST:
        raise Unreadable(f"{name} is in GCS format 1, which is too old: {_RESAVE}")
    if version > NEWEST:
        raise Unreadable(f"{name} is in GCS format {version:g}, and the newest that can be read is {NEWEST}.")
    if kind not in ("character", "equipment list"):
        raise Unreadable(f"{name} is a GCS {kind}, not a character or an equipment library.")
    return "character" if kind == "character" else "library"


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

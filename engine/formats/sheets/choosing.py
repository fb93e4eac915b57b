"""Chooses a reader by what a file holds, whatever it is called."""

import re
from pathlib import Path

from fightlog.engine.errors import Unreadable
from fightlog.engine.formats.sheets.foundry.actor import is_foundry, read_actor
from fightlog.engine.formats.sheets.gca.character import LISTS, read_gca
from fightlog.engine.formats.sheets.gcs.character import read_character
from fightlog.engine.formats.sheets.gcs.document import CONVERT, kind_of
from fightlog.engine.formats.sheets.gcs.equipment import read_library
from fightlog.engine.formats.sheets.parsing import parse_json, parse_xml
from fightlog.engine.formats.sheets.reading import Reading
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.text import check_size, decode
from fightlog.engine.formats.sheets.totals.assembling import assembled
from fightlog.events.sheet import Library
from fightlog.projections.visibility.view import printable

_GCA4 = re.compile(r"^\[(author|character|attributes|version)\]\s*$", re.IGNORECASE | re.MULTILINE)


def read_any(data: bytes, file: str) -> Reading | Library:
    name, stem = printable(file), Path(file).stem
    check_size(data, name)
    if (text := decode(data)) is None:
        raise Unreadable(f"{name} is not JSON, nor any text.")
    if not (text := text.strip()):
        raise Unreadable(f"{name} is empty.")
    if text.startswith("<"):
        return assembled(read_gca(_gca(Node(parse_xml(text, name, LISTS)), name), name), stem)
    if not text.startswith("{") and _GCA4.search(text[:4000]):
        raise Unreadable(f"{name} is a GCA 4 character (.gca4): open it in GCA 5 and save it as .gca5.")
    document = Node(parse_json(text, name))
    if is_foundry(document):
        return assembled(read_actor(document, name), stem)
    return read_library(document) if kind_of(document, name) == "library" else read_character(document, stem)


def _gca(document: Node, name: str) -> Node:
    if "gca5" in document:
        return document["gca5"]
    if document["root"].text("@release") == "Foundry":
        raise Unreadable(
            f"{name} is a GCA-to-Foundry XML export, which is not read: "
            "use the character's own file, or export the actor from Foundry."
        )
    if "svg" in document:
        raise Unreadable(f"{name} is an SVG picture, not a character.")
    raise Unreadable(f"{name} is XML, but not a GCA 5 character; if it is from a GCS before 4.20, {CONVERT}")

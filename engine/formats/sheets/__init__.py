"""Reads GCS characters and equipment libraries."""

from pathlib import Path

from fightlog.engine.errors import Unreadable
from fightlog.engine.formats.sheets.character import read_character
from fightlog.engine.formats.sheets.document import open_document
from fightlog.engine.formats.sheets.equipment import read_library
from fightlog.engine.formats.sheets.text import read_limited
from fightlog.engine.notation.sheet_limits import excess_in
from fightlog.events.sheet import Character, Library
from fightlog.projections.visibility.view import printable

__all__ = ["read_bytes", "read_file"]


def read_file(path: Path) -> Character | Library:
    """Raises only Unreadable. What cannot be used in a readable file is in the result's `left_out`."""
    return read_bytes(read_limited(path), str(path))


def read_bytes(data: bytes, name: str) -> Character | Library:
    """As `read_file`. `name` is the file's, for messages and for a character who has none."""
    kind, document = open_document(data, name)
    found = read_character(document, Path(name).stem) if kind == "character" else read_library(document)
    if excess := excess_in(found):
        raise Unreadable(f"{printable(name)} {excess}.")
    return found

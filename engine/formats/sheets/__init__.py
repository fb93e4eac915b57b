"""Reads characters and equipment libraries. Each format has a reader, which makes a `Reading`."""

from pathlib import Path
from typing import TypeVar

from fightlog.engine.errors import Unreadable
from fightlog.engine.formats.sheets.choosing import read_any
from fightlog.engine.formats.sheets.comparing import differences
from fightlog.engine.formats.sheets.portraits import with_portrait
from fightlog.engine.formats.sheets.reading import Reading
from fightlog.engine.formats.sheets.text import read_limited
from fightlog.engine.notation.sheet_limits import abridged, excess_in
from fightlog.events.copying import but
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.sheet import Character, Library
from fightlog.projections.visibility.view import printable

__all__ = ["read_bytes", "read_file"]

Found = TypeVar("Found", Character, Library)


def read_file(path: Path) -> Character | Library:
    """Raises only Unreadable. What cannot be used in a readable file is in the result's `left_out`."""
    return read_bytes(read_limited(path), str(path))


def read_bytes(data: bytes, name: str) -> Character | Library:
    """As `read_file`. `name` is the file's, for messages and for a character who has none."""
    found = read_any(data, name)
    return _within_limits(found, name) if isinstance(found, Library) else checked(found, name)


def checked(reading: Reading, name: str) -> Character:
    """The last step of reading any format: the limits, and where play will differ from the file."""
    character = reading.character
    character = but(
        character, left_out=abridged([*character.left_out]), cautions=abridged([*character.cautions])
    )
    character = _within_limits(but(character, asides=FrozenMap(dict(reading.asides()))), name)
    found = differences(character, reading.saved)
    character = but(character, cautions=abridged([*found, *reading.character.cautions]))
    return with_portrait(character, reading.portrait)


def _within_limits(found: Found, name: str) -> Found:
    if excess := excess_in(found):
        raise Unreadable(f"{printable(name)} {excess}.")
    return found

"""Commands for a battle map and its doors."""

from typing import Annotated, Literal

from fightlog.engine.commands.base import Declaration, Maneuver, Span
from fightlog.events.freezing import frozen
from fightlog.events.maps import Drawing
from fightlog.events.words import Hex

MAX_YARDS = 1_000
Offset = Annotated[float, Span(-5_000, 5_000)]


@frozen
class LayMap(Declaration):
    """Lay a picture or a Universal VTT file under the hexes. With no file, scale or shift it."""

    tag = "map.1"
    syntax = "map [FILE]"
    release = 2
    file: Annotated[str, "file"] = ""
    drawing: Annotated[Drawing | None, "imported"] = None
    feet: Annotated[float, Span(0.5, 100)] | None = None
    yards: Annotated[float, Span(1, MAX_YARDS)] | None = None
    x: Offset | None = None
    y: Offset | None = None

    @property
    def removes(self) -> bool:
        return self.file.lower() in ("none", "off")


@frozen
class SwingDoor(Declaration):
    """Open or close the door at a hex, at no cost to anyone."""

    tag = "door.1"
    syntax = "door WAY AT"
    release = 2
    way: Literal["open", "close"]
    at: Hex


@frozen
class OpenDoor(Maneuver):
    """Open a door within a yard, as a Ready. Any step comes after."""

    tag = "open.1"
    syntax = "open [DOOR...]"
    release = 2
    listed_under = "move"
    door: Annotated[str, "door"] = ""


class CloseDoor(OpenDoor):
    """Close a door within a yard, as a Ready. Any step comes after."""

    __slots__ = ()
    tag = "close.1"
    syntax = "close [DOOR...]"

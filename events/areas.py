"""Explosions, cones and areas: what they fill, and whom they catch."""

from typing import Literal

from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.shapes import Event, FighterEvent
from fightlog.events.words import Direction, Hex


@frozen
class Spread:
    """`yards` is an area's radius, or a cone's greatest width with 0 for none stated. `fragments` is dice."""

    kind: Literal["explosion", "cone", "area"] = "explosion"
    yards: int = 0
    fragments: str = ""

    def __str__(self) -> str:
        if self.kind == "explosion":
            return "ex" + f" [{self.fragments}]" * bool(self.fragments)
        return f"{self.yards}-yard " * bool(self.yards) + self.kind


@frozen
class Burst:
    """A spread in its place. `near` has the yards from it that no map gives.

    A cone runs `length` yards from `apex` through `at`.
    """

    spread: Spread
    at: Hex | None = None
    near: FrozenMap[str, int] = EMPTY
    struck: str = ""
    apex: Hex | None = None
    length: int = 0


@frozen
class Scattered(FighterEvent):
    tag = "scattered.1"
    public = ("yards", "direction")
    yards: int
    direction: Direction | None = None


@frozen
class AreaFilled(Event):
    """With no map, `unplaced` says that someone's distance from it was unknown. `spent` is an item's id."""

    tag = "area-filled.1"
    public = ("kind", "at", "spent")
    parties = ()
    kind: str
    at: Hex | None = None
    spent: str = ""
    unplaced: bool = False


@frozen
class CaughtInBlast(FighterEvent):
    """An explosion's damage is divided by `share`."""

    tag = "caught-in-blast.1"
    public = ("yards", "share")
    yards: int
    share: int


@frozen
class FragmentsStruck(FighterEvent):
    tag = "fragments-struck.1"
    public = ("count",)
    count: int

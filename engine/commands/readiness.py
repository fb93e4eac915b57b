"""Commands that draw, grip, stow, drop and pick up."""

from typing import Annotated, Literal

from attrs import field

from fightlog.engine.commands.base import (
    Count,
    FighterName,
    ItemName,
    LooseItemName,
    Maneuver,
    NewName,
    OnTurn,
)
from fightlog.engine.commands.setup import Reach
from fightlog.events.freezing import frozen
from fightlog.events.words import Grip, Hands


@frozen(kw_only=True)
class Ready(Maneuver):
    """Draw, recover, free or load a weapon, and set its grip, reach and hands."""

    tag = "ready.1"
    syntax = "ready ITEM"
    item: ItemName = field(kw_only=False)
    grip: Grip | None = None
    half_sword: bool = False
    reach: Reach | None = None
    hands: Hands | None = None
    count: Count = 1
    also: ItemName = ""
    posture: Literal["standing", "crouching", "kneeling"] | None = None


@frozen(kw_only=True)
class PickUp(Ready):
    """Pick up a weapon, in two Readies."""

    tag = "pick-up.1"
    syntax = "pick-up ITEM"
    item: LooseItemName = field(kw_only=False)


@frozen(kw_only=True)
class Snatch(PickUp):
    """Pick up a weapon in one Ready, with a roll."""

    tag = "snatch.1"
    syntax = "snatch ITEM"
    foot: bool = False


@frozen
class FastDraw(OnTurn):
    """Draw as a free action, with a roll."""

    tag = "fast-draw.1"
    syntax = "fast-draw ITEM"
    item: ItemName
    hands: Hands | None = None
    grip: Grip = "regular"
    reach: Reach | None = None
    count: Count = 1
    type: NewName = ""
    moving: bool = False


@frozen
class Flip(OnTurn):
    """Change between regular and Reversed Grip as a free action, with a roll."""

    tag = "flip.1"
    syntax = "flip ITEM"
    item: ItemName


@frozen
class Sheathe(Maneuver):
    """Put a weapon away: two Readies, or one from a Reversed Grip."""

    tag = "sheathe.1"
    syntax = "sheathe ITEM"
    item: ItemName


class FastSheathe(Flip):
    """With Quick-Sheathe, roll in place of the last Ready of sheathing."""

    __slots__ = ()
    tag = "fast-sheathe.1"
    syntax = "fast-sheathe ITEM"


@frozen
class Drop(OnTurn):
    """Let go of something, as a free action."""

    tag = "drop.1"
    syntax = "drop ITEM"
    item: ItemName
    count: Count | None = None


@frozen
class Give(OnTurn):
    """Hand something over. The other fighter takes a Ready to use it."""

    tag = "give.1"
    syntax = "give ITEM"
    item: ItemName
    to: Annotated[FighterName, "consent"] = field(kw_only=True)


@frozen
class Use(OnTurn):
    """Name the skill that a weapon is used with, at the start of a turn."""

    tag = "use.1"
    syntax = "use ITEM"
    item: ItemName
    skill: NewName = field(kw_only=True)

"""Acrobatics in a fight, and the defenses that take special training or two weapons."""

from fightlog.events.freezing import frozen
from fightlog.events.shapes import FighterEvent


@frozen
class StuntTried(FighterEvent):
    """`dodges` counts those that the fighter had made by then, since their turn began."""

    tag = "stunt-tried.1"
    public = ("stunt", "worked")
    stunt: str
    worked: bool
    dodges: int = 0


@frozen
class EvasionTried(FighterEvent):
    tag = "evasion-tried.1"
    public = ("foe", "passed")
    foe: str
    passed: bool


@frozen
class WeaponsCrossed(FighterEvent):
    tag = "weapons-crossed.1"
    public = ("items",)
    items: tuple[str, ...]


@frozen
class ParryPressed(FighterEvent):
    """An Aggressive Parry or a Trip goes on to strike at that part of the foe, or at their weapon."""

    tag = "parry-pressed.1"
    public = ("foe", "location")
    foe: str
    location: str

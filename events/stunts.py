"""Acrobatics in a fight, and defenses that take more than one weapon."""

from attrs import frozen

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

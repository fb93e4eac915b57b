"""Cinematic skills."""

from fightlog.events.freezing import frozen
from fightlog.events.shapes import FighterEvent


@frozen
class FocusGathered(FighterEvent):
    """The fighter has concentrated for that many turns running. With 0, the concentration is broken."""

    tag = "focus-gathered.1"
    turns: int


@frozen
class CinematicSkillUsed(FighterEvent):
    """It spends any concentration. `left_to_gm` marks a success whose effect no rule here applies."""

    tag = "cinematic-skill-used.1"
    skill: str
    left_to_gm: bool = False


@frozen
class PowerGathered(FighterEvent):
    """ST is multiplied for the next attack, if that comes by the end of the fighter's next turn."""

    tag = "power-gathered.1"
    times: int


@frozen
class PowerSpent(FighterEvent):
    tag = "power-spent.1"


@frozen
class StoodFirm(FighterEvent):
    tag = "stood-firm.1"
    public = ()

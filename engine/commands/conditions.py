"""Commands that define a condition, bring one on, and put out a fire."""

import re
from typing import Annotated

from attrs import field

from fightlog.engine.commands import figures
from fightlog.engine.commands.base import Count, Declaration, FighterName, Figure, Maneuver, NewName, Span
from fightlog.engine.commands.figures import read_resistance
from fightlog.events.freezing import frozen
from fightlog.events.gear import DamageType
from fightlog.events.words import slug


def read_skill_modifier(text: str) -> tuple[str, int]:
    """`Broadsword:-2`: the skill's slug and its modifier."""
    name, _, value = text.rpartition(":")
    if not slug(name) or len(name) > 80 or not re.fullmatch(r"[+-]?(100|[0-9]{1,2})", value):
        raise ValueError(f'"{text}" is not a modifier to a skill. Write it like Broadsword=-2, up to 100.')
    return slug(name), int(value)


Change = Annotated[int, Span(-100, 100)]
Amount = Annotated[str, Figure(figures.read_plain_damage)]
Seconds = Annotated[int, Span(1, 100_000)]


@frozen(kw_only=True)
class DefineCondition(Declaration):
    """Define a condition for `gm afflict` and traits. Any other key is a skill: `Broadsword=-2`."""

    tag = "condition.1"
    syntax = "condition NAME"
    release = 2
    name: NewName = field(kw_only=False)
    attack: Change = 0
    defense: Change = 0
    dodge: Change = 0
    parry: Change = 0
    block: Change = 0
    st: Change = 0
    dx: Change = 0
    iq: Change = 0
    ht: Change = 0
    will: Change = 0
    per: Change = 0
    move: Change = 0
    skills: tuple[Annotated[str, Figure(read_skill_modifier), "any skill"], ...] = ()
    damage: Amount = ""
    type: DamageType | None = None
    ignore_dr: bool = False
    fatigue: Amount = ""
    heal: Amount = ""
    resisted_by: Annotated[str, Figure(read_resistance)] = ""
    delay: Seconds | None = None
    interval: Seconds | None = None
    cycles: Count | None = None
    unable: bool = False
    falls: bool = False
    obvious: bool = False


@frozen
class GmAfflict(Declaration):
    """Bring a condition on each target, until `gm end-effect` or for some rounds."""

    tag = "gm-afflict.1"
    syntax = "gm afflict TARGETS NAME..."
    release = 2
    targets: tuple[FighterName, ...]
    name: Annotated[NewName, "condition"]
    rounds: Seconds | None = None


class Douse(Maneuver):
    """Spend a Ready on putting out your burning clothes."""

    __slots__ = ()
    tag = "douse.1"
    syntax = "douse"
    release = 2

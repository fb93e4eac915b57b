"""Commands for whatever the rules here do not cover, and for running an evening."""

from typing import Annotated, Literal

from attrs import field

from fightlog.engine.commands import figures
from fightlog.engine.commands.base import (
    Bare,
    ByFighter,
    Declaration,
    FighterName,
    Figure,
    Maneuver,
    NewName,
    Original,
    Span,
    Text,
)
from fightlog.events.freezing import frozen
from fightlog.events.gear import DamageType
from fightlog.events.improvising import Affects, StandingAnswer


@frozen
class Concentrate(Maneuver):
    """Spend the maneuver on a spell or another mental task."""

    tag = "concentrate.1"
    syntax = "concentrate [WHAT...]"
    what: Text = ""


class Other(Concentrate):
    """Spend the maneuver on anything else: `Aiko other "cuts the rope"`."""

    __slots__ = ()
    tag = "other.1"
    syntax = "other [WHAT...]"


@frozen
class Check(ByFighter):
    """Roll against an attribute, skill or number, at any time. `vs=Bram.Will` makes it a Quick Contest."""

    tag = "check.1"
    syntax = "check AGAINST..."
    players = True
    against: Annotated[str, "check"]
    vs: Annotated[str, "another's check"] = ""
    about: FighterName = ""


@frozen
class Note(Declaration):
    """Put a line of story in the log."""

    tag = "note.1"
    syntax = "note TEXT..."
    players = True
    text: Text
    who: Annotated[str, "fighter", "optional"] = field(default="", kw_only=True)


@frozen
class GmSet(Declaration):
    """Set a value by hand: `gm set Aiko.posture kneeling`, `gm set Aiko.fp -=2`."""

    tag = "gm-set.1"
    syntax = "gm set SUBJECT VALUE"
    subject: Annotated[str, "path"]
    value: Annotated[str, "path's value"]


@frozen
class GmTrigger(Declaration):
    """Set off a fighter's Wait or stance, or confirm a trigger that only the GM can judge."""

    tag = "gm-trigger.1"
    syntax = "gm trigger TARGET"
    target: FighterName
    by: FighterName = ""


@frozen
class GmDamage(Declaration):
    """Deal dice or a number of damage to each target. With `dodge`, each rolls Dodge first."""

    tag = "gm-damage.1"
    syntax = "gm damage TARGETS AMOUNT [TYPE]"
    targets: tuple[FighterName, ...]
    amount: Annotated[str, Figure(figures.read_plain_damage)]
    type: DamageType = "cr"
    location: Annotated[str, "body part or random"] = "torso"
    ignore_dr: bool = False
    dodge: bool = False


@frozen
class GmHeal(Declaration):
    """Give back HP or FP, up to the full amount: `gm heal Aiko 1d+1`, `gm heal party 3 fp` or `fp=3`."""

    tag = "gm-heal.1"
    syntax = "gm heal TARGETS [HP]"
    targets: tuple[FighterName, ...]
    hp: Annotated[int | str, "number or dice"] = 0
    fp: Annotated[int | str, "number or dice", Bare("instead")] = field(default=0, kw_only=True)


@frozen
class GmEffect(Declaration):
    """Put a lasting modifier on some fighters' rolls, or on those of `all`."""

    tag = "gm-effect.1"
    syntax = "gm effect TARGETS VALUE NAME..."
    targets: tuple[Annotated[str, "fighter", "or all"], ...]
    value: Annotated[int, Span(-100, 100)]
    name: NewName
    on: Affects = "all"
    rounds: Annotated[int, Span(1, 100_000)] | None = None


@frozen
class GmEndEffect(Declaration):
    """End every effect or condition of that name. `gm end-effect Aiko drunk` ends one fighter's condition."""

    tag = "gm-end-effect.1"
    syntax = "gm end-effect NAME..."
    name: NewName


class Leave(ByFighter):
    """Leave the fight."""

    __slots__ = ()
    tag = "leave.1"
    syntax = "leave"
    players = True


@frozen
class DefendWith(ByFighter):
    """Answer every hit with the first of these that is legal. `retreat`, `sprawl` and a flag go on top."""

    tag = "defend-with.1"
    syntax = "defend-with ANSWERS..."
    players = True
    answers: Annotated[
        tuple[Literal[StandingAnswer, "none"], ...],
        Original(("parry", "block", "dodge", "take", "retreat", "sprawl", "none")),
    ]


class Finish(Declaration):
    """End the fight, and charge its fatigue."""

    __slots__ = ()
    tag = "finish.1"
    syntax = "finish"

"""The verbs of the stance rules."""

from typing import Annotated

from attrs import field

from fightlog.engine.commands.base import (
    Answer,
    Bare,
    Count,
    Distance,
    FighterName,
    Maneuver,
    NewName,
    OnTurn,
    Span,
    Yards,
)
from fightlog.engine.commands.combat import WeaponName
from fightlog.events.freezing import frozen
from fightlog.events.shapes import Command
from fightlog.events.stances import Price, Restraint, Stance
from fightlog.events.words import Arc, Direction, Hex, Stride

__pack__ = "stances"

PerLevel = Annotated[int | None, Span(1, 4), "gm"]
FromArc = Annotated[Arc | None, "map"]
ModeName = Annotated[str, "mode"]
Location = Annotated[str, "location"]


@frozen(kw_only=True)
class EnterStance(OnTurn):
    """Change stance. Precautionary and the rests take the turn's maneuver, and the others are free."""

    tag = "stance.1"
    syntax = "stance STANCE"
    listed_under = "tactics"
    stance: Stance = field(kw_only=False)
    target: FighterName = ""
    do: Annotated[Command | None, "do"] = None
    bonus: PerLevel = None
    restraint: PerLevel = None
    restraint_by: Annotated[Restraint | None, "gm"] = None
    ignore: tuple[FighterName, ...] = ()
    phases: Count | None = None
    pay: Price | None = None


class Leap(Maneuver):
    """From a Mobility stance, cover up to Move + Athletics hexes and be harder to hit."""

    __slots__ = ()
    tag = "leap.1"
    syntax = "leap"
    listed_under = "move"


@frozen(kw_only=True)
class Ram(OnTurn):
    """From Medium, Rush a foe with the body, to put them off balance."""

    tag = "ram.1"
    syntax = "ram TARGET"
    target: FighterName = field(kw_only=False)
    range: Distance | None = None
    yards: Distance | None = None
    arc: FromArc = None


@frozen(kw_only=True)
class Rush(Ram):
    """From Passive or Medium, run up to a foe and hit without a roll."""

    tag = "rush.1"
    syntax = "rush TARGET"
    with_: WeaponName = ""
    mode: ModeName = ""
    location: Location = ""
    technique: NewName = ""


@frozen(kw_only=True)
class FollowUp(OnTurn):
    """Attack the foe whom a Ram has just put off balance."""

    tag = "follow-up.1"
    syntax = "follow-up [TARGET]"
    target: FighterName = field(default="", kw_only=False)
    with_: WeaponName = ""
    mode: ModeName = ""
    location: Location = ""
    technique: Annotated[str, "technique"] = ""
    deceptive: Annotated[int, Span(0, 50), Bare(1)] = 0
    telegraphic: bool = False
    tip_slash: bool = False
    butt: bool = False
    chinks: bool = False
    mighty: bool = False
    range: Distance | None = None
    arc: FromArc = None


@frozen(kw_only=True)
class RunningShot(Maneuver):
    """From Ranged, move and shoot on the way, after `fire-after` hexes. It costs the next maneuver too."""

    tag = "running-shot.1"
    syntax = "running-shot TARGET"
    target: FighterName = field(kw_only=False)
    fire_after: Yards = 1
    with_: WeaponName = ""
    mode: ModeName = ""
    location: Location = ""
    shots: Count = 1
    chinks: bool = False
    range: Distance | None = None
    speed: Distance | None = None
    arc: FromArc = None


@frozen(kw_only=True)
class Retreat(Answer):
    """From a pending stance, back away from a foe who comes near. With no path, as far as possible."""

    tag = "retreat.1"
    syntax = "retreat"
    offered_by = "mobility.retreat"
    interrupts = True
    path: tuple[Stride, ...] = ()
    to: Hex | None = None
    yards: Distance = 0
    facing: Direction | None = None


@frozen
class ExtraStep(Answer):
    """Take the step that a full move has earned."""

    tag = "extra-step.1"
    syntax = "extra-step [DIRECTION]"
    offered_by = "mobility.extra-step"
    direction: Direction | None = None

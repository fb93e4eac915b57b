"""Maneuvers, attacks and the answers to them."""

from typing import Annotated, ClassVar, Literal

from attrs import field

from fightlog.engine.commands.base import (
    Answer,
    Bare,
    Count,
    Distance,
    FighterName,
    ItemName,
    Maneuver,
    NewName,
    OnTurn,
    Span,
    Spelled,
    TargetItemName,
    Text,
)
from fightlog.events.frames import StrikeKind
from fightlog.events.freezing import frozen
from fightlog.events.shapes import Command
from fightlog.events.words import Arc, Direction, Hands, Posture, Stride

WeaponName = Annotated[str, "weapon"]
Then = Annotated[Command, "then"]
Away = Annotated[Literal[Direction, "any"] | None, Bare("any")]


class Pass(OnTurn):
    """Do Nothing, and end the turn."""

    __slots__ = ()
    tag = "pass.1"
    syntax = "pass"


class End(OnTurn):
    """End the turn."""

    __slots__ = ()
    tag = "end.1"
    syntax = "end"


@frozen(kw_only=True)
class OnFoot(Maneuver):
    """A maneuver that can spend movement points. `bad-footing` says what a map would, of every hex."""

    bad_footing: Annotated[bool, "map"] = False


@frozen(kw_only=True)
class Attack(OnFoot):
    """Strike in melee."""

    tag = "attack.1"
    syntax = "attack [TARGET]"
    kind: ClassVar[StrikeKind] = "melee"
    target: FighterName = field(default="", kw_only=False)
    with_: WeaponName = ""
    mode: Annotated[str, "mode"] = ""
    location: Annotated[str, "location"] = ""
    item: TargetItemName = ""
    hands: Hands | None = None
    technique: Annotated[str, "technique"] = ""
    all_out: Annotated[
        Literal["determined", "strong", "double", "feint", "long", "yes"] | None, Bare("yes")
    ] = None
    committed: Annotated[Literal["determined", "strong", "yes"] | None, Bare("yes")] = None
    defensive: Annotated[Literal["parry", "block", "same", "yes"] | None, Bare("yes")] = None
    move_and_attack: bool = False
    dive: Literal["kneeling", "crawling", "prone"] | None = None
    fall: Literal["sitting", "face-up"] | None = None
    toward: Direction | None = None
    posture: Literal["standing", "kneeling"] | None = None
    after: tuple[Stride, ...] = ()
    crouch: bool = False
    deceptive: Annotated[int, Span(0, 50), Bare(1)] = 0
    telegraphic: bool = False
    tip_slash: bool = False
    butt: bool = False
    chinks: bool = False
    wild_swing: Annotated[bool, "map"] = False
    rapid_strike: Annotated[int, Span(2, 8), Bare(2)] = 0
    attacks: Count | None = None
    shots: Count = 1
    mighty: bool = False
    flurry: bool = False
    giant_step: bool = False
    great_lunge: bool = False
    heroic_charge: bool = False
    counter_clockwise: bool = False
    stop_hit: bool = False
    sprawl: Annotated[bool, "gm"] = False
    then: tuple[Then, ...] = ()
    range: Distance | None = None
    speed: Distance | None = None
    arc: Annotated[Literal[Arc, "side"] | None, "map"] = None


class Throw(Attack):
    """Throw a weapon."""

    __slots__ = ()
    tag = "throw.1"
    syntax = "throw WITH [TARGET]"
    kind = "throw"


class Shoot(Attack):
    """Shoot a bow, crossbow or gun. With only an arrow in hand, this is quick-shooting."""

    __slots__ = ()
    tag = "shoot.1"
    syntax = "shoot [TARGET]"
    kind = "shoot"


class Feint(Attack):
    """Fake an attack, to lower the foe's defense against the next real one."""

    __slots__ = ()
    tag = "feint.1"
    syntax = "feint [TARGET]"
    kind = "feint"


class Grapple(Attack):
    """Take hold of a foe, by hand or with a weapon held in both."""

    __slots__ = ()
    tag = "grapple.1"
    syntax = "grapple [TARGET]"
    kind = "grapple"


class Grab(Attack):
    """Take hold of a foe's weapon."""

    __slots__ = ()
    tag = "grab.1"
    syntax = "grab [TARGET] [ITEM]"
    kind = "grab"


class Wrest(Attack):
    """Pull away a weapon grabbed on an earlier turn."""

    __slots__ = ()
    tag = "wrest.1"
    syntax = "wrest [TARGET] [ITEM]"
    kind = "wrest"


class Slam(Attack):
    """Run into a foe."""

    __slots__ = ()
    tag = "slam.1"
    syntax = "slam [TARGET]"
    kind = "slam"


class Shove(Attack):
    """Push a foe back."""

    __slots__ = ()
    tag = "shove.1"
    syntax = "shove [TARGET]"
    kind = "shove"


class Disarm(Attack):
    """Strike a foe's weapon out of their hand."""

    __slots__ = ()
    tag = "disarm.1"
    syntax = "disarm [TARGET] [ITEM]"
    kind = "disarm"


class Takedown(Attack):
    """Bear a grappled foe to the ground."""

    __slots__ = ()
    tag = "takedown.1"
    syntax = "takedown [TARGET]"
    kind = "takedown"


class Pin(Attack):
    """Pin a fallen foe."""

    __slots__ = ()
    tag = "pin.1"
    syntax = "pin [TARGET]"
    kind = "pin"


@frozen
class BreakFree(Maneuver):
    """Get out of a hold."""

    tag = "break-free.1"
    syntax = "break-free [TARGET]"
    target: FighterName = ""


@frozen
class Release(OnTurn):
    """Let go of a foe, as a free action."""

    tag = "release.1"
    syntax = "release [TARGET]"
    target: FighterName = ""


@frozen
class Aim(Maneuver):
    """Aim a ranged weapon at one foe."""

    tag = "aim.1"
    syntax = "aim TARGET"
    target: FighterName
    with_: ItemName = ""


@frozen
class Evaluate(Maneuver):
    """Study one foe, for a bonus to the next attack."""

    tag = "evaluate.1"
    syntax = "evaluate TARGET"
    target: FighterName


class Move(OnFoot):
    """Move, up to full Move. After a whole Move the turn before, running forward is a sprint."""

    __slots__ = ()
    tag = "move.1"
    syntax = "move"


@frozen
class Jump(OnFoot):
    """Jump, after a run if a path is given. `feet` or `inches` ask for less than the most."""

    tag = "jump.1"
    syntax = "jump [KIND]"
    kind: Literal["broad", "high"] = "broad"
    feet: Count | None = None
    inches: Count | None = None
    obstacle: bool = False


@frozen
class ChangePosture(OnTurn):
    """Change posture. Crouching and rising from it are free; kneeling and rising can be the step."""

    tag = "posture.1"
    syntax = "posture POSTURE"
    posture: Posture
    acrobatic: bool = False
    all_out: bool = False
    toward: Direction | None = None


@frozen
class AllOutDefense(OnFoot):
    """Take +2 to one defense, or two different defenses against each attack."""

    tag = "all-out-defense.1"
    syntax = "all-out-defense OPTION"
    option: Literal["dodge", "parry", "block", "double"]


@frozen(kw_only=True)
class Wait(Maneuver):
    """Hold an action until what it waits `for=` happens: reach, moves, attacks, readies or any text."""

    tag = "wait.1"
    syntax = "wait"
    for_: Annotated[str, "text", "trigger"]
    do: Annotated[Command, "do"]
    foe: Annotated[str, "fighter", Spelled("who")] = ""
    side: NewName = ""
    if_: Text = ""
    stop_hit: bool = False


@frozen(kw_only=True)
class Act(Attack, Answer):
    """Take the action that was waiting. `cascade` rolls for who goes first."""

    tag = "act.1"
    syntax = "act [TARGET]"
    offered_by = "wait.trigger"
    interrupts = True
    cascade: bool = False
    late: bool = False


class Decline(Answer):
    """Let a trigger go by."""

    __slots__ = ()
    tag = "decline.1"
    syntax = "decline"


@frozen(kw_only=True)
class AnswerToHit(Answer):
    """What the target of a hit does about it. `then` directs the attacker's next attack."""

    then: Annotated[Command | None, "then", "gm"] = None


class Take(AnswerToHit):
    """Take the hit without defending."""

    __slots__ = ()
    tag = "take.1"
    syntax = "take"


@frozen(kw_only=True)
class ActiveDefense(AnswerToHit):
    """A dodge, block or parry."""

    retreat: Away = None
    dive: Away = None
    sideslip: Away = None
    slip: Away = None
    feverish: bool = False


class Dodge(ActiveDefense):
    """Dodge the hit."""

    __slots__ = ()
    tag = "dodge.1"
    syntax = "dodge"


@frozen(kw_only=True)
class Block(ActiveDefense):
    """Block the hit with a shield."""

    tag = "block.1"
    syntax = "block"
    with_: WeaponName = ""


@frozen(kw_only=True)
class Parry(ActiveDefense):
    """Parry the hit."""

    tag = "parry.1"
    syntax = "parry"
    with_: WeaponName = ""
    forearm: bool = False
    rapid_recovery: bool = False

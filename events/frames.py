"""An action that is paused for someone's decision: what is left of it, as facts of the game."""

from typing import Literal

from fightlog.events.areas import Burst
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.gear import Damage, Effects
from fightlog.events.rolls import Modifier
from fightlog.events.shapes import Command, Shape
from fightlog.events.words import Arc, Defense, Direction, Grip, Hands, Hex, Posture

StrikeKind = Literal[
    "melee",
    "throw",
    "shoot",
    "feint",
    "grapple",
    "grab",
    "slam",
    "shove",
    "disarm",
    "takedown",
    "pin",
    "wrest",
    "kiai",
    "hold",
    "hold-contest",
]


class Step(Shape):
    """One part of an action that is still to come."""

    __slots__ = ()


@frozen
class Pace:
    """One hex of a path, and the way the fighter faces in it."""

    to: Hex
    facing: Direction


@frozen
class Walk(Step):
    """`yards` stands in for the paces when there is no map. `length` is the whole move's.

    `closer` and `away` are the fighters whom those yards go toward, and away from.
    """

    tag = "walk.1"
    paces: tuple[Pace, ...] = ()
    yards: int = 0
    facing: Direction | None = None
    length: int = 0
    closer: tuple[str, ...] = ()
    away: tuple[str, ...] = ()
    # Whether the move goes on after this part of it.
    partial: bool = False


@frozen
class GoLow(Step):
    """A dive or fall. `sprawl` is the second hex, which holds the upper body if `head_out`."""

    tag = "go-low.1"
    posture: Posture
    sprawl: Hex | None = None
    head_out: bool = False


@frozen
class Vault(Step):
    """The take-off of a jump. Clearing an `obstacle` takes a roll."""

    tag = "vault.1"
    inches: int
    high: bool = False
    obstacle: bool = False


@frozen
class Stunt(Step):
    """An Acrobatics roll, part of the way through a move."""

    tag = "stunt.1"
    kind: str
    modifiers: tuple[Modifier, ...] = ()


@frozen
class TakeOff(Step):
    """The roll for a Flying Attack's jump."""

    tag = "take-off.1"


@frozen
class Evasion(Step):
    """The contest to get past a foe. `met_with` is the weapon that they have put in the way."""

    tag = "evasion.1"
    foe: str
    arc: Arc | None = None
    met_with: str = ""


@frozen
class Crouch(Step):
    """The crouch that may end an All-Out Attack (Long)."""

    tag = "crouch.1"


@frozen
class Draw(Step):
    """A Fast-Draw. `chosen` is set when one type was picked out of mixed arrows, `mixed` when not."""

    tag = "draw.1"
    items: tuple[str, ...]
    hands: Hands
    grip: Grip = "regular"
    reach: int | None = None
    moving: bool = False
    chosen: bool = False
    mixed: bool = False


@frozen
class Readying(Step):
    """A Ready maneuver, as it was declared."""

    tag = "readying.1"
    order: Command


@frozen
class Strike(Step):
    """One attack. `mode` counts into the item's modes, and `rapid` is the size of its Rapid Strike.

    `waive` and `modifiers` are what the GM gave this attack alone, within `then=`.
    """

    tag = "strike.1"
    public = ("kind", "target", "item", "mode", "location", "at_item", "technique")
    kind: StrikeKind
    target: str
    item: str
    mode: int = 0
    location: str = "torso"
    at_item: str = ""
    technique: str = ""
    options: tuple[str, ...] = ()
    deceptive: int = 0
    rapid: int = 0
    shots: int = 1
    range: int | None = None
    speed: int | None = None
    arc: Arc | None = None
    waive: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


@frozen
class Hit:
    """An attack that was rolled and hit. All that its damage depends on is fixed by now."""

    public = ("attacker", "strike", "location", "arc", "critical", "hits", "weight", "nature", "engaged")
    attacker: str
    strike: Strike
    damage: Damage
    location: str
    arc: Arc = "front"
    margin: int = 0
    critical: bool = False
    hits: int = 1
    weight: float = 0.0
    nature: tuple[str, ...] = ()
    # The target's weapon that is busy with an attack of its own, in a Stop Hit.
    engaged: str = ""
    damage_modifiers: tuple[Modifier, ...] = ()
    defense_modifiers: tuple[Modifier, ...] = ()
    # A floor under the damage rolled, where a rule sets one.
    least: int = 0
    # The explosion, cone or area that it sets off, or comes from.
    burst: Burst | None = None
    effects: Effects | None = None
    # Pellets that strike as one multiply the DR that they meet.
    dr_times: int = 1


@frozen
class Blow(Step):
    """A hit on its way to its target, held back while a simultaneous one is settled."""

    tag = "blow.1"
    hit: Hit


@frozen
class Stray(Blow):
    """A missed shot, which becomes that hit on a bystander if a roll against `skill` is made."""

    tag = "stray.1"
    skill: int


class Frame(Shape):
    __slots__ = ()

    @property
    def asks(self) -> str | None:
        """Who must answer before this frame can go on."""
        return None


@frozen
class Action(Frame):
    """`offered` names the reactions already set off by it, and `answers` whose act it interrupts.

    `waive` holds until it is over. `modifiers` are the GM's, for a first roll that has yet to come.
    """

    tag = "action.1"
    who: str
    steps: tuple[Step, ...] = ()
    offered: tuple[str, ...] = ()
    answers: str = ""
    waive: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


@frozen
class Defending(Frame):
    tag = "defending.1"
    hit: Hit
    tried: tuple[Defense, ...] = ()

    @property
    def asks(self) -> str:
        return self.hit.strike.target


@frozen
class Trigger:
    who: str
    kind: str
    confirmed: bool = True


@frozen
class Reacting(Frame):
    """Reactions that `cause` set off together, in turn order. `racing` have chosen to act in a cascade."""

    tag = "reacting.1"
    cause: str
    queue: tuple[Trigger, ...]
    racing: tuple[Action, ...] = ()

    @property
    def asks(self) -> str | None:
        return self.queue[0].who if self.queue else None


def unwaived(frame: Frame) -> Frame:
    """Less the waivers that an action keeps. They only repeat its line, and older records lack them."""
    if isinstance(frame, Reacting):
        return but(frame, racing=tuple(but(action, waive=()) for action in frame.racing))
    return but(frame, waive=()) if isinstance(frame, Action) else frame

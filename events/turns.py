"""Rounds, turns, maneuvers and movement."""

from fightlog.events.frames import Frame
from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.shapes import Command, Event, FighterEvent
from fightlog.events.words import Direction, Hex, Posture


@frozen
class TurnOrderSet(Event):
    tag = "turn-order-set.1"
    public = ("order",)
    order: tuple[str, ...]


@frozen
class RoundStarted(Event):
    tag = "round-started.1"
    public = ("round",)
    round: int


@frozen
class TurnStarted(FighterEvent):
    """The shock suffered since the last turn moves onto this one. `again` is a second turn in the round."""

    tag = "turn-started.1"
    public = ("again",)
    shock: int = 0
    again: bool = False


@frozen
class TurnCutShort(FighterEvent):
    """A rule ends the turn, as soon as nothing is left to answer."""

    tag = "turn-cut-short.1"
    public = ()


@frozen
class TurnEnded(FighterEvent):
    tag = "turn-ended.1"
    public = ()


@frozen
class ManeuverTaken(FighterEvent):
    tag = "maneuver-taken.1"
    public = ("maneuver", "option")
    maneuver: str
    option: str = ""


@frozen
class FreeActionTaken(FighterEvent):
    tag = "free-action-taken.1"
    public = ()
    action: str
    item: str = ""


@frozen
class ActionPaused(Event):
    """The whole stack of frames, innermost last. That one waits for an answer."""

    tag = "action-paused.1"
    public = ()
    frames: tuple[Frame, ...]


@frozen
class ActionResumed(Event):
    tag = "action-resumed.1"


@frozen
class ActionAbandoned(FighterEvent):
    tag = "action-abandoned.1"
    public = ()
    reason: str


@frozen
class Moved(FighterEvent):
    """`yards` counts toward this turn's movement, so it is 0 for a retreat or knockback.

    With no map it may go `closer` to some and `away` from others. `apart` has the distances that result.
    """

    tag = "moved.1"
    public = ("to", "facing", "yards", "sprawl", "closer", "away", "apart")
    to: Hex | None
    facing: Direction | None = None
    yards: int = 0
    sprawl: Hex | None = None
    closer: tuple[str, ...] = ()
    away: tuple[str, ...] = ()
    apart: FrozenMap[str, int] = EMPTY


@frozen
class DistanceSet(FighterEvent):
    """The yards to each of the `others`, with no map. None is to take them on trust again."""

    tag = "distance-set.1"
    public = ("others", "yards")
    others: tuple[str, ...]
    yards: int | None


@frozen
class Turned(FighterEvent):
    tag = "turned.1"
    public = ("facing",)
    facing: Direction


@frozen
class Jumped(FighterEvent):
    tag = "jumped.1"
    public = ("inches", "high")
    inches: int
    high: bool = False


@frozen
class PostureChanged(FighterEvent):
    """`sprawl` is a lying fighter's second hex, which holds the upper body if `head_out`."""

    tag = "posture-changed.1"
    public = ("posture", "sprawl", "head_out")
    posture: Posture
    sprawl: Hex | None = None
    head_out: bool = False


@frozen
class HeldAction:
    """`watch` is what the engine looks for; `text` is what only the GM can judge."""

    response: Command
    watch: str = ""
    text: str = ""
    foe: str = ""
    side: str = ""


@frozen
class WaitDeclared(FighterEvent):
    tag = "wait-declared.1"
    wait: HeldAction


@frozen
class WaitEnded(FighterEvent):
    tag = "wait-ended.1"
    public = ("acted",)
    acted: bool = False

    def is_noticed(self) -> bool:
        return self.acted


@frozen
class ReactionDeclined(FighterEvent):
    tag = "reaction-declined.1"

"""Cover, surprise, Luck and extra maneuvers."""

from fightlog.events.freezing import frozen
from fightlog.events.shapes import Event, FighterEvent


@frozen
class CoverTaken(FighterEvent):
    """The parts that it hides, half hides and shows. With no `dr`, nothing gets through it."""

    tag = "cover-taken.1"
    public = ("hides", "half", "shows")
    hides: tuple[str, ...] = ()
    half: tuple[str, ...] = ()
    shows: tuple[str, ...] = ()
    dr: int | None = None


@frozen
class CoverLeft(FighterEvent):
    tag = "cover-left.1"
    public = ()


@frozen
class CoverStruck(FighterEvent):
    """Of a blow's basic damage, what the cover `stopped` and what went `through`."""

    tag = "cover-struck.1"
    public = ()
    stopped: int
    through: int


@frozen
class ShotStrayed(FighterEvent):
    tag = "shot-strayed.1"
    public = ("toward",)
    toward: str


@frozen
class FoeNotFound(FighterEvent):
    tag = "foe-not-found.1"
    public = ("foe",)
    foe: str


@frozen
class Surprised(FighterEvent):
    """Total surprise freezes for some `seconds`. Partial surprise has none."""

    tag = "surprised.1"
    seconds: int = 0


@frozen
class SurpriseEndured(FighterEvent):
    """One more turn has been lost to it."""

    tag = "surprise-endured.1"


@frozen
class SurpriseEnded(FighterEvent):
    tag = "surprise-ended.1"


@frozen
class NobodySurprised(Event):
    tag = "nobody-surprised.1"
    public = ()


@frozen
class ManeuverGained(FighterEvent):
    """The turn goes on with a fresh maneuver, and what the last one did counts as the turn before."""

    tag = "maneuver-gained.1"
    public = ()


@frozen
class LuckInvoked(FighterEvent):
    """For the next roll with that `purpose`, or any success roll: the fighter's own, or else the `foe`'s."""

    tag = "luck-invoked.1"
    purpose: str = ""
    foe: str = ""


@frozen
class LuckUsed(FighterEvent):
    """Of those `totals` one is `kept`, and Luck is gone for some `minutes` of play."""

    tag = "luck-used.1"
    public = ()
    label: str
    totals: tuple[int, ...]
    kept: int
    minutes: int


@frozen
class PlayTimePassed(Event):
    tag = "play-time-passed.1"
    public = ("minutes",)
    minutes: int


@frozen
class HidingChanged(FighterEvent):
    """Other sides know nothing of a fighter who is `hidden`."""

    tag = "hiding-changed.1"
    public = ("hidden",)
    hidden: bool

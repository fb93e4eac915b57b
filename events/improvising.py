"""What the table makes up as it goes, and the end of the fight."""

from typing import Literal

from fightlog.events.freezing import frozen
from fightlog.events.shapes import Event, FighterEvent

Affects = Literal["attack", "defense", "all"]
StandingAnswer = Literal[
    "parry",
    "block",
    "dodge",
    "take",
    "retreat",
    "sprawl",
    "acrobatic",
    "acrobatic-dodge",
    "aggressive",
    "aggressive-parry",
    "cross",
    "cross-parry",
    "trip",
]


@frozen
class Improvised(FighterEvent):
    """The maneuver just taken went on something that the engine does not know."""

    tag = "improvised.1"
    public = ("what",)
    what: str


@frozen
class Noted(Event):
    """`by` is empty for the GM."""

    tag = "noted.1"
    public = ("text", "by")
    text: str
    by: str = ""


@frozen
class ContestDecided(FighterEvent):
    """`margin` is by how much `who` won, or below 0, lost."""

    tag = "contest-decided.1"
    public = ("against",)
    signs = ("margin",)
    parties = ("who", "against")
    against: str
    margin: int


@frozen
class Effect:
    """With no `fighters` it is on everyone. It ends at `until_turn`'s turn in `until_round`, if any."""

    name: str
    modifier: int
    on: Affects = "all"
    fighters: tuple[str, ...] = ()
    until_round: int = 0
    until_turn: str = ""


@frozen
class EffectStarted(Event):
    tag = "effect-started.1"
    effect: Effect


@frozen
class EffectEnded(Event):
    tag = "effect-ended.1"
    effect: Effect


@frozen
class StandingDefenseSet(FighterEvent):
    """In order of preference. Empty when the player would rather be asked."""

    tag = "standing-defense-set.1"
    answers: tuple[StandingAnswer, ...]


@frozen
class FightFinished(Event):
    tag = "fight-finished.1"
    public = ()

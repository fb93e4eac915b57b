"""Rest, and what it mends."""

from typing import Literal

from fightlog.events.freezing import frozen
from fightlog.events.shapes import FighterEvent


@frozen
class Rested(FighterEvent):
    """Time passes in quiet. Nothing is left of the fighter's last turn, or of shock."""

    tag = "rested.1"
    public = ("minutes",)
    minutes: int


@frozen
class RestBroken(FighterEvent):
    """The next rest counts its time from 0."""

    tag = "rest-broken.1"


@frozen
class CripplingJudged(FighterEvent):
    """A lasting one mends after `months`, when the fighter has rested for `due` minutes in all."""

    tag = "crippling-judged.1"
    part: str
    outcome: Literal["temporary", "lasting", "permanent"]
    months: int = 0
    due: int = 0


@frozen
class Tended(FighterEvent):
    """`who` spent the time on the patient's wounds."""

    tag = "tended.1"
    public = ("patient", "care", "minutes")
    parties = ("who", "patient")
    patient: str
    care: Literal["bandage", "first-aid"]
    minutes: int


@frozen
class WoundsReopened(FighterEvent):
    """A fighter who had been tended is hurt again, and can be tended again."""

    tag = "wounds-reopened.1"

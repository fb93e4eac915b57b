"""Commands for cover, surprise and Luck."""

from typing import Annotated, Literal

from fightlog.engine.commands.base import ByFighter, Declaration, FighterName, Level, Span
from fightlog.events.freezing import frozen

Part = Annotated[str, "body part"]
LuckyRoll = Literal[
    "hit",
    "defense",
    "damage",
    "knockdown",
    "death",
    "consciousness",
    "recovery",
    "resist",
    "contest",
    "check",
]


@frozen
class Cover(Declaration):
    """Put fighters behind cover that `hides` parts, or all but what `shows`. With no part, it ends."""

    tag = "cover.1"
    syntax = "cover TARGETS"
    release = 2
    targets: tuple[FighterName, ...]
    hides: tuple[Part, ...] = ()
    shows: tuple[Part, ...] = ()
    half: tuple[Part, ...] = ()
    dr: Level | None = None


@frozen
class Surprise(Declaration):
    """Surprise fighters. If it is partial, every side rolls, and those named are stunned if theirs loses."""

    tag = "surprise.1"
    syntax = "surprise TARGETS [DEGREE]"
    release = 2
    targets: tuple[FighterName, ...]
    degree: Literal["total", "partial"] = "total"
    leaders: tuple[FighterName, ...] = ()


@frozen
class UseLuck(ByFighter):
    """Call on Luck for your next roll, or next of that kind. With `foe=`, for that foe's roll against you."""

    tag = "luck.1"
    syntax = "luck [PURPOSE]"
    release = 2
    players = True
    purpose: LuckyRoll | None = None
    foe: FighterName = ""


@frozen
class PlayTime(Declaration):
    """Say how many more minutes the table has played, which is what brings Luck back."""

    tag = "play-time.1"
    syntax = "play-time MINUTES"
    release = 2
    minutes: Annotated[int, Span(1, 100_000)]

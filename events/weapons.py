"""What happens to the things in a fighter's hands."""

from typing import Literal

from fightlog.events.freezing import frozen
from fightlog.events.shapes import GM_EDIT, FighterEvent, ItemEvent
from fightlog.events.words import Grip, Hands, Hex, Spot

LossCause = Literal[
    "dropped",
    "thrown",
    "shot",
    "fumbled",
    "knockdown",
    "crippled",
    "disarmed",
    "wrested",
    "knocked-aside",
    "torn-away",
    "critical-hit",
    "critical-miss",
]


@frozen
class WeaponReadied(ItemEvent):
    """`reach` is set for a weapon that is held at one reach."""

    tag = "weapon-readied.1"
    public = ("item", "hands", "reach")
    hands: Hands
    skill: str = ""
    reach: int | None = None


@frozen
class WeaponUnreadied(ItemEvent):
    """It is still in hand, and takes that many Readies to recover."""

    tag = "weapon-unreadied.1"
    public = ("item", "readies")
    readies: int = 1


@frozen
class WeaponTaken(ItemEvent):
    """Picked up or handed over, and not yet ready. It answers to `name` from now on."""

    tag = "weapon-taken.1"
    public = ("item", "hands")
    name: str
    hands: Hands


@frozen
class WeaponGiven(ItemEvent):
    tag = "weapon-given.1"
    public = ("item", "to")
    to: str


@frozen
class WeaponLost(ItemEvent):
    tag = "weapon-lost.1"
    public = ("item", "cause", "at", "on")
    cause: LossCause
    at: Hex | None = None
    on: Spot = "ground"


@frozen
class WeaponDamaged(ItemEvent):
    tag = "weapon-damaged.1"
    public = ("item",)
    signs = ("hp",)
    hp: int


@frozen
class WeaponBroken(ItemEvent):
    tag = "weapon-broken.1"
    public = ("item", "at")
    at: Hex | None = None


@frozen
class TipBroken(ItemEvent):
    tag = "tip-broken.1"
    public = ("item",)


@frozen
class WeaponStuck(ItemEvent):
    tag = "weapon-stuck.1"
    public = ("item", "victim", "for_good")
    parties = ("who", "victim")
    victim: str
    injury: int
    for_good: bool = False


@frozen
class SheathingBegun(ItemEvent):
    tag = "sheathing-begun.1"
    public = ("item",)


@frozen
class WeaponSheathed(ItemEvent):
    tag = "weapon-sheathed.1"
    public = ("item",)


@frozen
class GripChanged(ItemEvent):
    tag = "grip-changed.1"
    public = ("item", "grip", "half_sword")
    grip: Grip
    half_sword: bool = False


@frozen
class ReachChanged(ItemEvent):
    tag = "reach-changed.1"
    public = ("item", "reach")
    reach: int | None


@frozen
class HandsChanged(ItemEvent):
    tag = "hands-changed.1"
    public = ("item", "hands")
    hands: Hands


@frozen
class SkillSwitched(ItemEvent):
    tag = "skill-switched.1"
    skill: str


@frozen
class DrawAttempted(FighterEvent):
    tag = "draw-attempted.1"
    public = ("hands",)
    items: tuple[str, ...]
    hands: Hands


@frozen
class WeaponLoaded(ItemEvent):
    """It now holds `shots`, with `readies` spent toward the next load."""

    tag = "weapon-loaded.1"
    public = ("item", "readies")
    signs = ("shots",)
    shots: int
    readies: int = 0

    def is_noticed(self) -> bool:
        return self.rule not in ("", GM_EDIT) or not (self.shots or self.readies)


@frozen
class ShotsFired(ItemEvent):
    tag = "shots-fired.1"
    left: int


@frozen
class ItemsLeftBehind(FighterEvent):
    """Stowed in the ground, and still the fighter's. With no map there is no `at`."""

    tag = "items-left-behind.1"
    items: tuple[str, ...]
    at: Hex | None = None


@frozen
class ItemVanished(ItemEvent):
    """A conjured weapon is no more."""

    tag = "item-vanished.1"

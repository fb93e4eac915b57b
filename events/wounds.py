"""Injury, fatigue and what comes of them."""

from fightlog.events.freezing import frozen
from fightlog.events.gear import DamageType
from fightlog.events.shapes import GM_EDIT, FighterEvent
from fightlog.events.sheet import Armor
from fightlog.events.words import Status


@frozen
class Injured(FighterEvent):
    """`hp` is what was lost, and may be 0. The rest is the working, where there was a blow."""

    tag = "injured.1"
    public = ("location",)
    signs = ("hp",)
    hp: int
    location: str = ""
    basic: int = 0
    type: DamageType | None = None
    dr: int = 0
    multiplier: float = 1.0
    tight_beam: bool = False

    def is_noticed(self) -> bool:
        return bool(self.type or self.location)


@frozen
class ArmorDamaged(FighterEvent):
    """`lost` is how much DR is gone, of what kind, and where."""

    tag = "armor-damaged.1"
    lost: Armor


@frozen
class Healed(FighterEvent):
    tag = "healed.1"
    public = ()
    hp: int

    def is_noticed(self) -> bool:
        return self.rule != GM_EDIT


@frozen
class FatigueSpent(FighterEvent):
    tag = "fatigue-spent.1"
    fp: int


@frozen
class FatigueRestored(FighterEvent):
    tag = "fatigue-restored.1"
    fp: int


@frozen
class ShockSuffered(FighterEvent):
    """`shock` is the whole penalty on the next turn, or with `now`, on this one."""

    tag = "shock-suffered.1"
    shock: int
    now: bool = False


@frozen
class TraitTallied(FighterEvent):
    """What a trait keeps count of now stands at `count`, such as the HP that will not regenerate."""

    tag = "trait-tallied.1"
    trait: str
    count: int


@frozen
class Crippled(FighterEvent):
    """`until` is the round in which the part works again, or 0 if that is after the fight."""

    tag = "crippled.1"
    public = ("part",)
    part: str
    until: int = 0


@frozen
class LimbRecovered(FighterEvent):
    tag = "limb-recovered.1"
    public = ("part",)
    part: str


@frozen
class ConditionGained(FighterEvent):
    """`stunned`, `off-balance`, `upside-down` and the like."""

    tag = "condition-gained.1"
    public = ("condition",)
    condition: str


@frozen
class ConditionEnded(FighterEvent):
    tag = "condition-ended.1"
    public = ("condition",)
    condition: str


@frozen
class ConsciousnessRollOwed(FighterEvent):
    """This turn's roll waits until the fighter acts or defends. With `owed` off, it is about to be made."""

    tag = "consciousness-roll-owed.1"
    owed: bool = True


@frozen
class StatusChanged(FighterEvent):
    tag = "status-changed.1"
    public = ("status",)
    status: Status

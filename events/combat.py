"""Attacks, defenses and holds."""

from typing import Literal

from fightlog.events.frames import StrikeKind
from fightlog.events.freezing import frozen
from fightlog.events.holds import HoldTerms
from fightlog.events.shapes import FighterEvent, ItemEvent
from fightlog.events.words import Defense, Hands


@frozen
class Aimed(ItemEvent):
    tag = "aimed.1"
    public = ("item", "target", "seconds")
    target: str
    seconds: int


@frozen
class AimLost(FighterEvent):
    tag = "aim-lost.1"
    public = ()


@frozen
class Evaluated(FighterEvent):
    tag = "evaluated.1"
    public = ("target",)
    target: str
    bonus: int


@frozen
class Feinted(FighterEvent):
    """The penalty is one margin less the other, so from it either side could work out its foe's.

    A Beat lowers only the defense `beaten`, made with `item`. A `defensive` feint lowers an attack.
    """

    tag = "feinted.1"
    public = ("target", "beaten", "item")
    signs = ("penalty",)
    parties = ("who", "target")
    target: str
    penalty: int
    beaten: Defense | None = None
    item: str = ""
    defensive: bool = False


@frozen
class FeintSpent(FighterEvent):
    """The attack that the fighter's Defensive Feint was meant for has come."""

    tag = "feint-spent.1"


@frozen
class Riposted(FighterEvent):
    """A parry has drawn the target's `item` out of line, for the fighter's next attack."""

    tag = "riposted.1"
    public = ("target", "item")
    parties = ("who", "target")
    target: str
    item: str
    penalty: int


@frozen
class AttackMade(ItemEvent):
    """`item` is `punch` or `kick` for a bare limb. `too_weak` tires the fighter after the fight."""

    tag = "attack-made.1"
    public = ("item", "target", "kind", "mode", "location", "technique")
    target: str
    kind: StrikeKind = "melee"
    mode: str = ""
    location: str = "torso"
    technique: str = ""
    too_weak: bool = False


@frozen
class DefenseMade(FighterEvent):
    tag = "defense-made.1"
    public = ("defense", "attacker", "item")
    defense: Defense
    attacker: str
    item: str = ""


@frozen
class Retreated(FighterEvent):
    """`how` is `retreat`, `dive`, `sideslip` or `slip`."""

    tag = "retreated.1"
    public = ("foe", "how")
    foe: str
    how: str


@frozen
class GuardSpoiled(FighterEvent):
    """Until the fighter's next turn, that technique costs them a retreat, or puts `modifier` on a defense."""

    tag = "guard-spoiled.1"
    public = ("technique", "what", "modifier")
    technique: str
    what: Literal["defenses", "parries", "retreat"]
    modifier: int = 0


@frozen
class HitAvoided(FighterEvent):
    tag = "hit-avoided.1"
    public = ("attacker",)
    attacker: str


@frozen
class HitLanded(FighterEvent):
    tag = "hit-landed.1"
    public = ("attacker", "location")
    attacker: str
    location: str


@frozen
class LimbExposed(FighterEvent):
    """An unarmed attacker's `part` meets the `weapon` that parried it or, with none, the target's armor."""

    tag = "limb-exposed.1"
    public = ("part", "weapon")
    part: str
    weapon: str = ""


@frozen
class KnockedBack(FighterEvent):
    tag = "knocked-back.1"
    public = ("yards",)
    yards: int


@frozen
class CriticalResult(FighterEvent):
    """The line of a critical table that came up. Its effects follow as events of their own."""

    tag = "critical-result.1"
    public = ("result",)
    result: str


@frozen
class EffortSpent(FighterEvent):
    tag = "effort-spent.1"
    public = ("effort",)
    effort: str


@frozen
class Grasp:
    """A grapple, made with `hands` or with the weapon `using`; or a grab at the victim's `item`.

    One made by a `technique` keeps its `terms`, and counts the victim's failed `escapes`.
    """

    holder: str
    victim: str
    hands: Hands
    location: str = "torso"
    using: str = ""
    item: str = ""
    pinned: bool = False
    technique: str = ""
    terms: HoldTerms | None = None
    escapes: int = 0
    choking: bool = False


@frozen
class HoldTaken(FighterEvent):
    """It replaces any earlier hold by the same fighter on the same victim."""

    tag = "hold-taken.1"
    public = ("hold",)
    hold: Grasp


@frozen
class HoldTightened(FighterEvent):
    """The same hold, after an escape has failed or once it chokes."""

    tag = "hold-tightened.1"
    public = ("hold",)
    hold: Grasp


@frozen
class HoldWorked(FighterEvent):
    """The hold's contest for this turn. It names the `technique` where that is a free action."""

    tag = "hold-worked.1"
    public = ("victim", "technique")
    victim: str
    technique: str = ""


@frozen
class HoldEnded(FighterEvent):
    tag = "hold-ended.1"
    public = ("victim",)
    victim: str

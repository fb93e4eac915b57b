"""Weapon statistics. They enter a log as part of an event, so a log needs no other file."""

from typing import Literal

from fightlog.events.areas import Spread
from fightlog.events.freezing import frozen

DamageType = Literal["cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat"]
Quality = Literal["cheap", "good", "fine", "very-fine"]
Material = Literal["wood", "composite", "metal"]

# The armor divisor of an attack that ignores DR, written (∞). JSON has no infinity.
IGNORES_DR = 100_000.0


@frozen
class Damage:
    """`sw+2 cut`, or `6dx2(5) burn`: dice and adds go on top of the wielder's thrust or swing."""

    base: Literal["", "thr", "sw"] = ""
    dice: int = 0
    adds: int = 0
    times: int = 1
    divisor: float = 1.0
    type: DamageType = "cr"
    # What the GM says it is made of, for a trait that fears silver or the like.
    bane: str = ""

    @property
    def roll(self) -> str:
        dice = f"{'+' if self.base else ''}{self.dice}d" if self.dice else ""
        adds = f"{self.adds:+}" if self.adds else ""
        text = self.base + dice + adds if self.base or dice else str(self.adds)
        times = f"x{self.times}" if self.times != 1 else ""
        divisor = "∞" if self.divisor == IGNORES_DR else f"{self.divisor:g}"
        return text + times + (f"({divisor})" if self.divisor != 1 else "")

    def __str__(self) -> str:
        return f"{self.roll} {self.type}"


@frozen
class Ranged:
    """What a thrown or shot mode adds. With `by_st`, the ranges are multiples of ST."""

    thrown: bool = False
    acc: int = 0
    half: float = 0.0
    far: float = 0.0
    by_st: bool = False
    rof: int = 1
    rcl: int = 1
    shots: int = 1
    reload: int = 1
    one_by_one: bool = False
    bulk: int = 0
    # The 9 of RoF 3x9; the ST that a bow is built for; and the yards within which it cannot be used.
    pellets: int = 1
    rated_st: int = 0
    min_range: int = 0


@frozen
class CarriedEffect:
    """Damage or a condition that comes with a hit. `bare` damage is plain HP, and times are in seconds."""

    damage: Damage | None = None
    bare: bool = False
    condition: str = ""
    needs_wound: bool = False
    resisted_by: str = ""
    resisted_at: int = 0
    # The damage that is left after a successful roll.
    milder: Damage | None = None
    delay: int = 0
    interval: int = 0
    cycles: int = 0
    lasts: int = 0

    def __str__(self) -> str:
        roll = self.resisted_by + f"{self.resisted_at:+}" * bool(self.resisted_at)
        harm = self.damage and (f"{self.damage.roll} HP" if self.bare else str(self.damage))
        clauses = (
            harm or self.condition,
            roll and (f"or {self.milder.roll} with a {roll} roll" if self.milder else f"resisted by {roll}"),
            f"after {self.delay} s" * bool(self.delay),
            f"every {self.interval} s" * bool(self.interval),
            f"{self.cycles} cycles" * bool(self.cycles),
            f"for {self.lasts} s" * bool(self.lasts),
        )
        return ", ".join(filter(None, clauses))


@frozen
class Effects:
    """All that a mode's hits do beside plain damage. `note` is what no rule reads."""

    follow_up: CarriedEffect | None = None
    linked: CarriedEffect | None = None
    # It has no damage of its own, or that damage can be resisted.
    harmless: bool = False
    resisted_by: str = ""
    resisted_at: int = 0
    knockback: int = 1
    note: str = ""
    tight_beam: bool = False
    # What each use costs the attacker.
    fp: int = 0

    @property
    def resistance(self) -> str:
        return self.resisted_by + f"{self.resisted_at:+}" * bool(self.resisted_at)


@frozen
class Mode:
    """One line of a weapon table. Reach 0 is C, and `awkward` is the `*` on a reach."""

    name: str
    skill: str
    damage: Damage
    reach: tuple[int, ...] = ()
    awkward: bool = False
    parry: int | None = None
    unbalanced: bool = False
    fencing: bool = False
    st: int = 0
    mark: Literal["", "†", "‡"] = ""
    sticks: bool = False
    ranged: Ranged | None = None
    # The rest comes from a character sheet, and holds for that character alone.
    bonus: int = 0
    parry_bonus: int = 0
    default: int | None = None
    saved: Damage | None = None
    # For any wielder: what it fills, if it explodes or is a cone or area.
    spread: Spread | None = None
    effects: Effects | None = None


@frozen
class Gear:
    """A kind of item. `fast_draw` is needed only where the modes' skills do not imply a specialty."""

    name: str
    weight: float = 0.0
    modes: tuple[Mode, ...] = ()
    db: int = 0
    fast_draw: str = ""
    natural: bool = False
    quality: Quality = "good"
    material: Material | None = None
    # Made by a power, for one throw that cannot be parried.
    conjured: bool = False

"""What is known of a fighter before the fight."""

from typing import Literal

from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.gear import Damage, DamageType, Gear
from fightlog.events.pictures import Picture
from fightlog.events.stances import StanceSheet

Aside = Literal["language", "quirk", "background"]


@frozen
class Sheet:
    """Attributes. The defense bonuses leave out shields and Combat Reflexes, which the rules add.

    `load` is the weight carried apart from the fighter's items. `lift`, `thrust` and `swing` are
    given only where they differ from what ST yields.
    """

    public = ("sm", "left_handed", "female", "body", "legs")
    st: int = 10
    dx: int = 10
    iq: int = 10
    ht: int = 10
    will: int = 10
    per: int = 10
    hp: int = 10
    fp: int = 10
    speed: float = 5.0
    move: int = 5
    dr: int = 0
    sm: int = 0
    left_handed: bool = False
    female: bool = False
    load: float = 0.0
    lift: float | None = None
    thrust: Damage | None = None
    swing: Damage | None = None
    dodge_bonus: int = 0
    parry_bonus: int = 0
    block_bonus: int = 0
    # A plan's name or a table, as `body=` spells it, and the count of legs where the plan's will not do.
    body: str = ""
    legs: int = 0


@frozen
class Armor:
    """DR on one location, on top of the sheet's and the skull's own. With `against`, for that type only.

    `natural` DR lies under what is worn. A `layer` replaces nothing, and below 0 it is DR that is missing.
    """

    location: str
    dr: int
    against: DamageType | None = None
    flexible: bool = False
    natural: bool = False
    hardened: int = 0
    ablative: bool = False
    semi_ablative: bool = False
    layer: bool = False

    @property
    def qualities(self) -> tuple[str, ...]:
        named = {
            "tough skin": self.flexible and self.natural,
            "flexible": self.flexible and not self.natural,
            "natural": self.natural and not self.flexible,
            f"hardened {self.hardened}": self.hardened,
            "ablative": self.ablative,
            "semi-ablative": self.semi_ablative,
        }
        return tuple(name for name, has in named.items() if has)


@frozen
class Kit:
    """`name`, `place` and `scabbard` are known only of gear that comes from an earlier fight."""

    gear: Gear
    count: int = 1
    name: str = ""
    place: str = ""
    scabbard: bool = True


@frozen
class Row:
    """Something on a sheet that only a pack has rules for, as plain data. `pack` is one that reads it."""

    pack: str
    kind: str
    name: str
    level: int = 0
    fields: FrozenMap[str, str] = EMPTY


@frozen
class Character:
    """Everything read from a character file. `left_out` says, a sentence each, what could not be used."""

    name: str
    sheet: Sheet
    skills: FrozenMap[str, int] = EMPTY
    traits: FrozenMap[str, int] = EMPTY
    armor: tuple[Armor, ...] = ()
    kit: tuple[Kit, ...] = ()
    hp_lost: int = 0
    fp_lost: int = 0
    left_out: tuple[str, ...] = ()
    crippled: tuple[str, ...] = ()
    side: str = ""
    # From an earlier fight with stances: the figures, and which of them had been stated.
    stance_sheet: StanceSheet | None = None
    stated: tuple[str, ...] = ()
    # Which of the skills are techniques, each with the skill that it was learned for, if any.
    techniques: FrozenMap[str, str] = EMPTY
    # These are told on joining, and make no event. A caution is a sentence on what could change a roll.
    cautions: tuple[str, ...] = ()
    # The traits that have no bearing on a fight.
    asides: FrozenMap[str, Aside] = EMPTY
    rows: tuple[Row, ...] = ()
    # For each pack, the sentence of `left_out` that holds only while that pack is off.
    without: FrozenMap[str, str] = EMPTY
    portrait: Picture | None = None


@frozen
class Library:
    """Everything read from an equipment file."""

    gear: tuple[Gear, ...] = ()
    left_out: tuple[str, ...] = ()

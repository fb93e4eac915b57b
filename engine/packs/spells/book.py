"""The pack, and what it keeps of each caster."""

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.spell import Spell


@api.frozen
class Casting:
    """A spell as it is being cast. `energy` is None where the spell's usual cost stands.

    An area has a `radius`, and lies around `at` or else the subject. With no map it holds the `caught`.
    """

    spell: Spell
    subject: str
    energy: int | None = None
    seconds: int = 1
    done: int = 0
    hp: int = 0
    radius: int = 0
    at: api.Hex | None = None
    caught: tuple[str, ...] = ()
    touch: bool = False
    staff: bool = False
    unseen: bool = False
    # The seconds of casting that the line gave, before skill alters them.
    time: int | None = None
    # Where a blow that carries it has landed.
    location: str = "torso"


@api.frozen
class Held:
    """A Missile or Melee spell in hand, with all its energy so far. A critical success made it `free`."""

    casting: Casting
    growing: bool = False
    free: bool = False


@api.frozen
class Running:
    """A spell that is on. It runs out as the caster's turn starts in round `until`, or with 0, never."""

    spell: Spell
    subjects: tuple[str, ...]
    until: int = 0
    seconds: int = 0
    # Before the discount for skill. None if the caster has to say.
    upkeep: int | None = None
    kept: bool = False
    suspended: bool = False
    at: api.Hex | None = None

    @property
    def key(self) -> tuple[object, ...]:
        return self.spell.key, self.subjects, self.at


@api.frozen
class Cure:
    """A healing spell that was tried on someone, that many minutes ago."""

    spell: str
    subject: str
    minutes: int = 0


@api.frozen
class Caster:
    spells: api.FrozenMap[str, Spell] = api.FrozenMap()
    casting: Casting | None = None
    held: Held | None = None
    wards: int = 0
    on: tuple[Running, ...] = ()
    cures: tuple[Cure, ...] = ()
    # What is gone from the Energy Reserve, and the minutes toward its next point.
    drained: int = 0
    refilling: int = 0
    # FP spent on spells and not yet regained, and those that very high mana is about to give back.
    spent: int = 0
    returning: int = 0


@api.frozen
class Book:
    casters: api.FrozenMap[str, Caster] = api.FrozenMap()

    def __getitem__(self, who: str) -> Caster:
        return self.casters.get(who, _NOBODY)

    def amended(self, who: str, caster: Caster) -> "Book":
        return Book(self.casters.put(who, caster))

    def seen_by(self, own: frozenset[str]) -> "Book":
        return Book(api.FrozenMap({who: each for who, each in self.casters.items() if who in own}))


_NOBODY = Caster()

PACK = api.Pack("spells", 1, "Casting spells: time, energy, range, resistance and upkeep.", start=Book())

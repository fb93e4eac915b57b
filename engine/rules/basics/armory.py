"""The starter weapons, and the tables that every weapon leans on."""

from functools import lru_cache

from fightlog.engine.commands.figures import read_damage, read_parry, read_range, read_reach, read_strength
from fightlog.events.gear import Damage, DamageType, Gear, Material, Mode, Ranged
from fightlog.events.words import slug


def _melee(
    skill: str, damage: str, type: DamageType, reach: str, parry: str, st: str, sticks: bool = False
) -> Mode:
    name = "thrust" if damage.startswith("thr") else "swing"
    figures = (*read_reach(reach), *read_parry(parry), *read_strength(st))
    return Mode(name, skill, read_damage(damage, type), *figures, sticks=sticks)


def _thrown(specialty: str, damage: str, type: DamageType, acc: int, range: str, st: int, bulk: int) -> Mode:
    ranged = Ranged(True, acc, *read_range(range), bulk=bulk)
    return Mode("thrown", f"Thrown Weapon ({specialty})", read_damage(damage, type), st=st, ranged=ranged)


def _blade(skill: str, swing: str, thrust: str, reach: str, parry: str, st: str) -> tuple[Mode, Mode]:
    """`reach` is the swing's, then the thrust's if that differs."""
    reaches = reach.split()
    return (
        _melee(skill, swing, "cut", reaches[0], parry, st),
        _melee(skill, thrust, "imp", reaches[-1], parry, st),
    )


def _stick(skill: str, adds: str, reach: str, parry: str, st: str) -> tuple[Mode, Mode]:
    reaches = reach.split()
    return (
        _melee(skill, f"sw{adds}", "cr", reaches[0], parry, st),
        _melee(skill, f"thr{adds}", "cr", reaches[-1], parry, st),
    )


def _polearm(swing: str, swing_st: str, thrust_st: str) -> tuple[Mode, Mode]:
    return (
        _melee("Polearm", swing, "cut", "2-3*", "0U", swing_st),
        _melee("Polearm", "thr+3", "imp", "1-3*", "0U", thrust_st),
    )


_BOW = Ranged(False, 2, *read_range("x15/x20"), reload=2, bulk=-7)
_STARTERS = (
    Gear(
        "dagger",
        0.25,
        (
            _melee("Knife", "thr-1", "imp", "C", "-1", "5"),
            _thrown("Knife", "thr-1", "imp", 0, "x0.5/x1", 5, -1),
        ),
    ),
    Gear(
        "knife",
        1.0,
        (
            *_blade("Knife", "sw-2", "thr", "C,1 C", "-1", "6"),
            _thrown("Knife", "thr", "imp", 0, "x0.8/x1.5", 6, -2),
        ),
    ),
    Gear("shortsword", 2.0, _blade("Shortsword", "sw", "thr", "1", "0", "8")),
    Gear("broadsword", 3.0, _blade("Broadsword", "sw+1", "thr+2", "1", "0", "10")),
    Gear("rapier", 2.75, (_melee("Rapier", "thr+1", "imp", "1-2", "0F", "9"),)),
    Gear(
        "bastard-sword",
        5.0,
        (
            *_blade("Broadsword", "sw+1", "thr+2", "1-2 2", "0U", "11"),
            *_blade("Two-Handed Sword", "sw+2", "thr+3", "1-2 2", "0", "10†"),
        ),
    ),
    Gear("greatsword", 7.0, _blade("Two-Handed Sword", "sw+3", "thr+3", "1-2 2", "0", "12†")),
    Gear("force-sword", 2.0, (_melee("Force Sword", "8d(5)", "burn", "1-2", "0", "3"),)),
    Gear("axe", 4.0, (_melee("Axe/Mace", "sw+2", "cut", "1", "0U", "11"),)),
    Gear("pick", 3.0, (_melee("Axe/Mace", "sw+1", "imp", "1", "0U", "10", sticks=True),)),
    Gear("great-axe", 8.0, (_melee("Two-Handed Axe/Mace", "sw+3", "cut", "1-2*", "0U", "12‡"),)),
    Gear("glaive", 8.0, _polearm("sw+3", "11‡", "11†")),
    Gear("halberd", 12.0, _polearm("sw+5", "13‡", "12†")),
    Gear(
        "spear",
        4.0,
        (
            _melee("Spear", "thr+2", "imp", "1*", "0", "9"),
            _thrown("Spear", "thr+3", "imp", 2, "x1/x1.5", 9, -6),
            _melee("Spear", "thr+3", "imp", "1-2*", "0", "9†"),
            *_stick("Staff", "+2", "1-2", "+2", "9†"),
        ),
    ),
    Gear("quarterstaff", 4.0, _stick("Staff", "+2", "1-2", "+2", "7†")),
    Gear("tonfa", 1.5, _stick("Tonfa", "", "1 C,1", "0", "7")),
    Gear("kusari", 5.0, (_melee("Kusari", "sw+2", "cr", "1-4*", "-2U", "11"),)),
    Gear("shuriken", 0.1, (_thrown("Shuriken", "thr-1", "cut", 1, "x0.5/x1", 5, 0),)),
    Gear("bow", 2.0, (Mode("shoot", "Bow", read_damage("thr+1", "imp"), st=10, mark="†", ranged=_BOW),)),
    Gear("arrow", 0.1, fast_draw="Arrow"),
    Gear("shield", 15.0, (_melee("Shield", "thr", "cr", "1", "no", "0"),), db=2),
    Gear("food"),
    Gear("drink"),
)
STARTERS = {gear.name: gear for gear in _STARTERS}

LIMBS = {
    "punch": Gear("punch", modes=(Mode("punch", "DX", Damage("thr", adds=-1), (0,), parry=0),), natural=True),
    "kick": Gear("kick", modes=(Mode("kick", "DX", Damage("thr"), (0, 1)),), natural=True),
}
# A bow in one hand.
CLUB = _stick("Broadsword", "", "1", "0", "0")
BATON = _stick("Shortsword", "", "1", "0", "6")

_EASY = (
    "knife",
    "shield",
    "crossbow",
    "guns",
    "beam-weapons",
    "thrown-weapon",
    "brawling",
    "innate-attack",
    "garrote",
)
_HARD = ("flail", "two-handed-flail", "kusari", "sling", "blowpipe", "net", "karate", "judo", "monowire-whip")
SWORDS = ("broadsword", "shortsword", "rapier", "saber", "smallsword", "two-handed-sword")
FLAILS = ("flail", "two-handed-flail", "kusari")
_METAL = frozenset({"Knife", "Force Sword", "Flexible", "Shuriken", "Pistol"})
_SPECIALTY = {
    **dict.fromkeys(("knife", "main-gauche", "thrown-weapon-(knife)", "thrown-weapon-(dart)"), "Knife"),
    **dict.fromkeys((*SWORDS, "jitte/sai"), "Sword"),
    **dict.fromkeys(("kusari", "whip"), "Flexible"),
    **dict.fromkeys(("guns-(rifle)", "guns-(shotgun)", "guns-(smg)", "guns-(musket)"), "Long Arm"),
    "guns-(pistol)": "Pistol",
    "two-handed-sword": "Two-Handed Sword",
    "force-sword": "Force Sword",
    "tonfa": "Tonfa",
    "thrown-weapon-(shuriken)": "Shuriken",
}


@lru_cache(maxsize=512)
def family(skill: str) -> str:
    """A skill without its specialty."""
    return slug(skill.partition("(")[0])


def difficulty(skill: str) -> int:
    """0, 1 or 2 for Easy, Average or Hard."""
    return 0 if family(skill) in _EASY else 2 if family(skill) in _HARD else 1


def specialty_of(mode: Mode) -> str:
    return _SPECIALTY.get(slug(mode.skill), "")


def specialties(gear: Gear) -> tuple[str, ...]:
    """The Fast-Draw specialties that can draw it."""
    if gear.fast_draw:
        return (gear.fast_draw,)
    return tuple(dict.fromkeys(filter(None, map(specialty_of, gear.modes))))


def is_bow(gear: Gear) -> bool:
    return any(mode.ranged and family(mode.skill) == "bow" for mode in gear.modes)


def is_arrow(gear: Gear) -> bool:
    return slug(gear.fast_draw) == "arrow"


def is_sword(gear: Gear) -> bool:
    return any(family(mode.skill) in SWORDS and mode.damage.type in ("cut", "imp") for mode in gear.modes)


def material_of(gear: Gear) -> Material:
    if gear.material:
        return gear.material
    return "metal" if is_sword(gear) or _METAL.intersection(specialties(gear)) else "wood"


def lift_at(st: int) -> float:
    """Basic Lift, in whole pounds from 10 up."""
    lift = st * st / 5
    return round(lift) if lift >= 10 else lift


def _in_pips(pips: int) -> tuple[int, int]:
    """The table climbs a pip at a time, four to the die: 1d+2 is followed by 2d-1."""
    dice = max(1, (pips + 1) // 4)
    return dice, pips - 4 * dice


# Where the table keeps no pattern: thrust and swing, by ST.
_HIGH_ST = {
    45: ((5, 0), (7, 1)),
    50: ((5, 2), (8, -1)),
    55: ((6, 0), (8, 1)),
    60: ((7, -1), (9, 0)),
    65: ((7, 1), (9, 2)),
}


def st_damage(st: int, base: str) -> tuple[int, int]:
    """Dice and adds of thrust or swing. An ST between two rows takes the lower."""
    swing = base == "sw"
    if st >= 70:
        adds = 2 if st < 100 and st % 10 >= 5 else 0
        return st // 10 + (3 if swing else 1), adds
    if st >= 45:
        thrusting, swinging = _HIGH_ST[st - st % 5]
        return swinging if swing else thrusting
    pair = (max(1, min(st, 40)) + 1) // 2
    if not swing:
        return _in_pips(pair - 3)
    if st <= 8:
        return _in_pips(pair - 2)
    return _in_pips(st - 6 if st <= 26 else pair + 7)

"""Hit locations, armor and how much of a blow becomes injury."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.wound import Wound
from fightlog.engine.rules.basics.fighters import side_of
from fightlog.engine.rules.basics.wielding import CRIPPLED
from fightlog.events.copying import but
from fightlog.projections.state import Fighter, State

LOCATION = rule(
    "hit.location",
    "Skull -{skull}, face -{face}, eye -{eye}, neck -{neck}, vitals -{vitals}, groin -{groin}, arm -{arm}, "
    "leg -{leg}, hand -{hand}, foot -{foot}. Only points and beams reach the vitals or an eye.",
    "B398",
    skull=Number(7),
    face=Number(5),
    eye=Number(9),
    neck=Number(5),
    vitals=Number(3),
    groin=Number(3),
    arm=Number(2),
    leg=Number(2),
    hand=Number(4),
    foot=Number(4),
)
NEAR_MISS = rule(
    "hit.near-miss",
    "A miss by up to {by} at the head, neck, groin or vitals hits the torso.",
    "B552",
    by=Number(1),
)
RANDOM = rule("hit.random", "A random location is rolled on 3d, with 1d for which hand or foot.", "B552")
DR = rule(
    "injury.dr",
    "DR, over any armor divisor, comes off damage. The skull has {skull} of its own. "
    "`DR=` is not on the eyes.",
    "B378",
    skull=Number(2),
)
WOUNDING = rule(
    "injury.wounding",
    "What gets through DR is multiplied, and is at least {least}: pi- x{small_piercing}, pi+ "
    "x{large_piercing}, pi++ x{huge_piercing}, cut x{cutting}, imp x{impaling}. Skull or eye x{brain}; "
    "vitals x{vitals} for a point, x{vitals_burning} for a burn; neck x{neck_cutting} for a cut, "
    "x{neck_crushing} for cr or cor; face x{face_corrosion} for cor. A point in a limb is at most x{limb}.",
    "B379",
    least=Number(1),
    small_piercing=Number(0.5),
    large_piercing=Number(1.5),
    huge_piercing=Number(2.0),
    cutting=Number(1.5),
    impaling=Number(2.0),
    brain=Number(4.0),
    vitals=Number(3.0),
    vitals_burning=Number(2.0),
    neck_cutting=Number(2.0),
    neck_crushing=Number(1.5),
    face_corrosion=Number(1.5),
    limb=Number(1.0),
)

PARTS = ("torso", *LOCATION.numbers)
LIMBS = ("arm", "leg", "hand", "foot")
HEAD = ("skull", "face", "eye")
NEAR_MISSES = (*HEAD, "neck", "groin", "vitals")
BODY_PARTS = (*PARTS, *(f"{side}-{part}" for part in (*LIMBS, "eye") for side in ("right", "left")))
PIERCING = ("imp", "pi-", "pi", "pi+", "pi++")

_BY_ROLL = {
    **{3: "skull", 4: "skull", 5: "face", 6: "right-leg", 7: "right-leg", 8: "right-arm"},
    **{9: "torso", 10: "torso", 11: "groin", 12: "left-arm", 13: "left-leg", 14: "left-leg"},
    **{15: "hand", 16: "foot", 17: "neck", 18: "neck"},
}
# The name of each multiplier: by type of damage, and where the part makes a difference, by both.
_BY_TYPE = {
    "pi-": "small_piercing",
    "pi+": "large_piercing",
    "pi++": "huge_piercing",
    "cut": "cutting",
    "imp": "impaling",
}
_BY_PART = {
    "vitals": {**dict.fromkeys(PIERCING, "vitals"), "burn": "vitals_burning"},
    "neck": {"cut": "neck_cutting", "cr": "neck_crushing", "cor": "neck_crushing"},
    "face": {"cor": "face_corrosion"},
}


def to_hit(state: State, part: str) -> int:
    return -LOCATION[state][part] if part in LOCATION.numbers else 0


def part_of(location: str) -> str:
    return location.rpartition("-")[2]


def with_side(fighter: Fighter, location: str) -> str:
    """A limb with no side is the one on the weapon side."""
    return f"{side_of(fighter, 'main')}-{location}" if location in (*LIMBS, "eye") else location


def random_location(r: Referee, who: str) -> str:
    if not r.applies(RANDOM):
        return "torso"
    location = _BY_ROLL[r.amount(who, "hit-location", "hit location", RANDOM)]
    if location in LIMBS:
        side = "right" if r.amount(who, "which-side", f"which {location}", RANDOM, 1) <= 3 else "left"
        return f"{side}-{location}"
    return location


def crippling_injury(state: State, fighter: Fighter, part: str) -> int | None:
    """The least injury that cripples the part."""
    kind = {"arm": "limb", "leg": "limb", "hand": "extremity", "foot": "extremity", "eye": "eye"}.get(part)
    return fighter.sheet.hp // CRIPPLED[state][kind] + 1 if kind else None


@hooks.WOUNDING.attach(place=-1)
def by_type_and_part(r: Referee, wound: Wound) -> Wound:
    most = crippling_injury(r.state, r[wound.who], wound.part) if wound.part in LIMBS else None
    if not r.applies(WOUNDING):
        return but(wound, most=most)
    return but(wound, multiplier=_multiplier(r.state, wound.part, wound.type), most=most, rule=WOUNDING.id)


def _multiplier(state: State, part: str, type: str) -> float:
    brain = part in ("skull", "eye") and type != "tox"
    name = "brain" if brain else _BY_PART.get(part, {}).get(type) or _BY_TYPE.get(type)
    multiplier = WOUNDING[state][name] if name else 1.0
    return float(min(WOUNDING[state].limb, multiplier) if part in LIMBS and type in PIERCING else multiplier)

"""Hit locations, armor and how much of a blow becomes injury."""

from attrs import frozen

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.basics.fighters import side_of
from fightlog.engine.rules.basics.traits import tolerances
from fightlog.engine.rules.basics.wielding import CRIPPLED
from fightlog.events.gear import DamageType
from fightlog.projections.state import Fighter, State

LOCATION = rule(
    "hit.location", "Each location has its penalty. Only points and beams reach the vitals or an eye.", "B398"
)
NEAR_MISS = rule("hit.near-miss", "A miss by 1 at the head, neck, groin or vitals hits the torso.", "B552")
RANDOM = rule("hit.random", "A random location is rolled on 3d, with 1d for which hand or foot.", "B552")
DR = rule("injury.dr", "DR, over any armor divisor, comes off damage. The skull has 2 of its own.", "B378")
WOUNDING = rule(
    "injury.wounding", "What gets through DR is multiplied by type and location, and is at least 1.", "B379"
)
TOLERANCE = rule(
    "injury.tolerance", "Injury Tolerance lessens piercing and impaling, or takes away a weak spot.", "B380"
)

PENALTIES = {
    "torso": 0,
    "skull": -7,
    "face": -5,
    "eye": -9,
    "neck": -5,
    "vitals": -3,
    "groin": -3,
    "arm": -2,
    "leg": -2,
    "hand": -4,
    "foot": -4,
}
LIMBS = ("arm", "leg", "hand", "foot")
HEAD = ("skull", "face", "eye")
NEAR_MISSES = (*HEAD, "neck", "groin", "vitals")
BODY_PARTS = (*PENALTIES, *(f"{side}-{part}" for part in (*LIMBS, "eye") for side in ("right", "left")))
PIERCING = ("imp", "pi-", "pi", "pi+", "pi++")

_BY_ROLL = {
    **{3: "skull", 4: "skull", 5: "face", 6: "right-leg", 7: "right-leg", 8: "right-arm"},
    **{9: "torso", 10: "torso", 11: "groin", 12: "left-arm", 13: "left-leg", 14: "left-leg"},
    **{15: "hand", 16: "foot", 17: "neck", 18: "neck"},
}
_MULTIPLIERS = {"pi-": 0.5, "cut": 1.5, "pi+": 1.5, "imp": 2.0, "pi++": 2.0}
_TOLERATED = {
    "homogenous": {"imp": 1 / 2, "pi++": 1 / 2, "pi+": 1 / 3, "pi": 1 / 5, "pi-": 1 / 10},
    "unliving": {"imp": 1.0, "pi++": 1.0, "pi+": 1 / 2, "pi": 1 / 3, "pi-": 1 / 5},
}
_STANDS_IN = {
    "no-brain": {"skull": "face", "eye": "face"},
    "no-vitals": {"vitals": "torso", "groin": "torso"},
    "no-neck": {"neck": "torso"},
}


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


def _tolerated(r: Referee, fighter: Fighter) -> set[str]:
    return tolerances(fighter) if r.applies(TOLERANCE) else set()


def _counts_as(r: Referee, fighter: Fighter, part: str) -> str:
    for tolerance in _tolerated(r, fighter):
        if part in _STANDS_IN.get(tolerance, ()):
            return _STANDS_IN[tolerance][part]
    return part


def dr_at(r: Referee, fighter: Fighter, location: str, type: DamageType) -> int:
    if not r.applies(DR):
        return 0
    part = part_of(location)
    worn = [
        armor.dr
        for armor in fighter.armor
        if armor.location in (location, part) and armor.against in (None, type)
    ]
    return max(0, fighter.sheet.dr + sum(worn) + (2 if _counts_as(r, fighter, part) == "skull" else 0))


@frozen
class Wounding:
    """`part` is what the location counts as, and `most` caps the injury."""

    part: str
    multiplier: float
    most: int | None
    rule: str


def crippling_injury(state: State, fighter: Fighter, part: str) -> int | None:
    """The least injury that cripples the part."""
    kind = {"arm": "limb", "leg": "limb", "hand": "extremity", "foot": "extremity", "eye": "eye"}.get(part)
    return fighter.sheet.hp // CRIPPLED[state][kind] + 1 if kind else None


def wounding(r: Referee, fighter: Fighter, location: str, type: DamageType) -> Wounding:
    part, tolerated = _counts_as(r, fighter, part_of(location)), _tolerated(r, fighter)
    usual = multiplier = _multiplier(part, type) if r.applies(WOUNDING) else 1.0
    most = crippling_injury(r.state, fighter, part) if part in LIMBS else None
    for tolerance, table in _TOLERATED.items():
        if tolerance in tolerated and type in table and part not in ("skull", "eye", "vitals"):
            multiplier = min(multiplier, table[type])
    if "diffuse" in tolerated:
        most = 1 if type in PIERCING else 2
    changed = "diffuse" in tolerated or part != part_of(location) or multiplier != usual
    rule_id = TOLERANCE.id if changed else WOUNDING.id if r.applies(WOUNDING) else ""
    return Wounding(part, multiplier, most, rule_id)


def _multiplier(part: str, type: DamageType) -> float:
    usual = _MULTIPLIERS.get(type, 1.0)
    if part in ("skull", "eye") and type != "tox":
        return 4.0
    if part == "vitals":
        return 3.0 if type in PIERCING else 2.0 if type == "burn" else usual
    if part == "neck":
        return {"cut": 2.0, "cr": 1.5, "cor": 1.5}.get(type, usual)
    if part == "face" and type == "cor":
        return 1.5
    return min(1.0, usual) if part in LIMBS and type in PIERCING else usual

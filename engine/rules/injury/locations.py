"""Hit locations, armor and how much of a blow becomes injury."""

from fightlog.engine.commands.body_plans import PAIRED, ROLLS
from fightlog.engine.commands.body_plans import part_of as part_of
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.wound import Wound
from fightlog.engine.rules.basics import anatomy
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
APPENDAGE = rule(
    "hit.appendage",
    "Wing -{wing}, tail -{tail}, fin -{fin}. A wing is crippled as a limb, as is a tail that strikes or "
    "swims; other tails, and fins, as extremities.",
    "B552",
    fixed="It only adds parts to `hit.location` and `injury.crippled`. Waive those.",
    wing=Number(2),
    tail=Number(3),
    fin=Number(4),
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
LIMBS = ("arm", "leg", "hand", "foot", *APPENDAGE.numbers)
HEAD = ("skull", "face", "eye")
NEAR_MISSES = (*HEAD, "neck", "groin", "vitals")
_SIDES = ("right", "left")
HUMAN_PARTS = (
    *PARTS,
    *(f"{side}-{part}" for part in ("arm", "leg", "hand", "foot", "eye") for side in _SIDES),
)
_OTHER_PAIRS = (
    *(name for name in PAIRED if name not in PARTS),
    *(f"{rank}-{part}" for rank in anatomy.MIDDLE for part in ("leg", "foot")),
)
_OTHER_PARTS = ("tail", *_OTHER_PAIRS, *(f"{side}-{name}" for name in _OTHER_PAIRS for side in _SIDES))
BODY_PARTS = (*HUMAN_PARTS, *_OTHER_PARTS, "brain", "hind-leg", "right-hind-leg", "left-hind-leg")
_CRIPPLED_AS = {
    **dict.fromkeys(("arm", "leg", "wing"), "limb"),
    **dict.fromkeys(("hand", "foot", "tail", "fin"), "extremity"),
    "eye": "eye",
}
PIERCING = ("imp", "pi-", "pi", "pi+", "pi++")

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
    return next((-table[state][part] for table in (LOCATION, APPENDAGE) if part in table.numbers), 0)


def named_in(state: State) -> tuple[str, ...]:
    """The locations worth offering in this fight: a human's, and those of any other body in it."""
    odd = [f for f in state.fighters.values() if f.sheet.body or anatomy.legs_of(f) > 2]
    return (*HUMAN_PARTS, *(name for name in _OTHER_PARTS if any(places(f, name) for f in odd)))


def places(fighter: Fighter, location: str) -> list[str]:
    """Each of the fighter's parts that the location could mean, the weapon side first."""
    part, sides = part_of(location), [side_of(fighter, "main"), side_of(fighter, "off")]
    if part not in anatomy.parts_of(fighter):
        return []
    if part not in PAIRED:
        return [part]
    names = [part]
    if part in ("leg", "foot") and (legs := anatomy.legs_of(fighter)) > 2:
        middle = anatomy.MIDDLE[: (legs + 1) // 2 - 2]
        names = [f"fore{part}", *(f"{rank}-{part}" for rank in middle), f"hind{part}"]
    elif part in ("arm", "hand") and anatomy.has_trait(fighter, "one-arm", f"one-{part}"):
        sides = sides[:1]
    asked = unsided(location).replace("hind-", "hind")
    return [
        f"{side}-{name}"
        for name in names
        for side in sides
        if asked in (part, name) and (unsided(location) == location or location.startswith(side))
    ]


def unsided(location: str) -> str:
    return location.removeprefix("right-").removeprefix("left-")


def covering(location: str) -> tuple[str, ...]:
    """The names under which armor can cover it."""
    part, plain = part_of(location), unsided(location)
    names = (location, part, plain, location.removesuffix(plain) + part)
    return (*names, plain.replace("hind", "hind-"), *(["brain"] if part == "skull" else []))


def with_side(fighter: Fighter, location: str) -> str:
    """A limb with no side is the one on the weapon side or, unless the body is human, one still whole."""
    if location not in BODY_PARTS:
        return location
    found = places(fighter, location) or ["torso"]
    if part_of(location) in PARTS and unsided(found[0]) == part_of(location):
        return found[0]
    return min(found, key=lambda place: place in fighter.crippled)


def random_location(r: Referee, who: str, target: str = "") -> str:
    """`who` rolls, on the target's table. With no target, on their own."""
    if not r.applies(RANDOM):
        return "torso"
    fighter = r[target or who]
    rolled = r.amount(who, "hit-location", "hit location", RANDOM)
    location = anatomy.plan_of(fighter).by_roll[rolled - ROLLS.start]
    if location in PAIRED and places(fighter, location):
        side = "right" if r.amount(who, "which-side", f"which {location}", RANDOM, 1) <= 3 else "left"
        location = f"{side}-{location}"
    return with_side(fighter, location)


def crippling_injury(state: State, fighter: Fighter, part: str) -> int | None:
    """The least injury that cripples the part."""
    if part in ("leg", "foot") and (legs := anatomy.legs_of(fighter)) > 2:
        return int(fighter.sheet.hp / (legs * (anatomy.LEGS[state].foot if part == "foot" else 1))) + 1
    kind = "limb" if part == "tail" and _has_stout_tail(state, fighter) else _CRIPPLED_AS.get(part)
    return fighter.sheet.hp // CRIPPLED[state][kind] + 1 if kind else None


def _has_stout_tail(state: State, fighter: Fighter) -> bool:
    strikes = any(item.gear.natural and "tail" in item.gear.name.lower() for item in state.owned_by(fighter))
    return strikes or "fin" in anatomy.parts_of(fighter)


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

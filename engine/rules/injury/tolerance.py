"""Injury Tolerance: bodies that lack a weak spot, or that a point does little to."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.wound import Wound
from fightlog.engine.rules.basics.traits import tolerances
from fightlog.engine.rules.injury.locations import PIERCING, part_of
from fightlog.events.copying import but
from fightlog.projections.state import Fighter

TOLERANCE = rule(
    "injury.tolerance",
    "Injury Tolerance lessens piercing and impaling, or takes away a weak spot. "
    "The Diffuse take at most {piercing} from those, and {other} from any other blow but a blast, "
    "cone or area. They and the Homogenous have no location's penalty against knockdown.",
    "B380",
    piercing=Number(1),
    other=Number(2),
)

_MULTIPLIERS = {
    "homogenous": {"imp": 1 / 2, "pi++": 1 / 2, "pi+": 1 / 3, "pi": 1 / 5, "pi-": 1 / 10},
    "unliving": {"imp": 1.0, "pi++": 1.0, "pi+": 1 / 2, "pi": 1 / 3, "pi-": 1 / 5},
}
# Each weak spot, the tolerance that takes it away, and what it then counts as.
_STANDS_IN = {
    "skull": ("no-brain", "face"),
    "eye": ("no-brain", "face"),
    "vitals": ("no-vitals", "torso"),
    "groin": ("no-vitals", "torso"),
    "neck": ("no-neck", "torso"),
}


def _tolerated(r: Referee, who: str) -> frozenset[str]:
    return tolerances(r[who]) if r.applies(TOLERANCE) else frozenset()


def part_struck(fighter: Fighter, part: str) -> str:
    tolerance, instead = _STANDS_IN.get(part, ("", ""))
    return instead if tolerance in tolerances(fighter) else part


def is_uniform(r: Referee, who: str) -> bool:
    """Whether no part of the body is easier to stun than another."""
    return not _tolerated(r, who).isdisjoint(("homogenous", "diffuse"))


@hooks.STRUCK.attach()
def lack_a_weak_spot(r: Referee, wound: Wound) -> Wound:
    return but(wound, part=part_struck(r[wound.who], wound.part)) if r.applies(TOLERANCE) else wound


@hooks.WOUNDING.attach()
def tolerate(r: Referee, wound: Wound) -> Wound:
    tolerated, multiplier, most = _tolerated(r, wound.who), wound.multiplier, wound.most
    for tolerance, table in _MULTIPLIERS.items():
        if tolerance in tolerated and wound.type in table and wound.part not in ("skull", "eye", "vitals"):
            multiplier = min(multiplier, table[wound.type])
    if "diffuse" in tolerated and not wound.spread:
        most = TOLERANCE[r.state]["piercing" if wound.type in PIERCING else "other"]
        most = most if wound.most is None else min(most, wound.most)
    changed = (
        "diffuse" in tolerated or wound.part != part_of(wound.location) or multiplier != wound.multiplier
    )
    return but(wound, multiplier=multiplier, most=most, rule=TOLERANCE.id) if changed else wound

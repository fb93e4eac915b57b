"""Injury to the whole body at once."""

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.wound import Wound
from fightlog.engine.rules.basics import anatomy
from fightlog.engine.rules.injury import armor, locations
from fightlog.events.copying import but
from fightlog.events.frames import Hit

LARGE_AREA = rule(
    "injury.large-area",
    "A blast, cone or area wounds as on the torso, against the mean of its DR and the weakest part's, eyes "
    "aside, rounded up. So does a melee blow from someone {larger} or more SM larger.",
    "B400",
    "reading",
    larger=Number(7, 1),
)


def covers_all(r: Referee, hit: Hit) -> bool:
    larger = r[hit.attacker].sheet.sm - r[hit.strike.target].sheet.sm
    huge = hit.strike.kind == "melee" and larger >= LARGE_AREA[r.state].larger
    return (huge or "large-area" in hit.nature) and r.applies(LARGE_AREA)


def mean_dr(r: Referee, torso: Wound, rated: float | None) -> int:
    """Each is after any armor divisor."""

    def dr_of(location: str) -> int:
        there = but(torso, location=location, part=locations.part_of(location))
        return armor.protection(r, there, rated, rigid_only=False).dr

    fighter = r[torso.who]
    parts = anatomy.parts_of(fighter) - {"eye", "vitals"}
    weakest = min(dr_of(place) for part in parts for place in locations.places(fighter, part))
    return (dr_of(torso.location) + weakest + 1) // 2

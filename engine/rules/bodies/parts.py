"""Aiming only at the parts that a body has, and destroying them."""

import math
from collections.abc import Iterator

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.improvising import GmDamage
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule, setting
from fightlog.engine.kernel.wound import Wound
from fightlog.engine.rules.basics import anatomy
from fightlog.engine.rules.injury import locations
from fightlog.events.recovery import CripplingJudged
from fightlog.events.rolls import Modifier
from fightlog.events.wounds import Injured
from fightlog.projections.state import Fighter, State

PLAN = rule(
    "body.plan",
    "A body has the parts and penalties of its own table, less what No Head, No Eyes, No Legs, No "
    "Manipulators or One Arm takes away. A stray blow to a part that it lacks hits the torso.",
    "B552",
)
DESTROYED = rule(
    "body.destroyed",
    "{times} times the injury that cripples a part, before the cap, destroys it for good.",
    "B421",
    times=Number(2, 1),
)
DISMEMBERMENT = setting(
    "dismemberment",
    "creatures",
    "Whose parts a great blow destroys: everyone's, only those of a body that is not humanoid, or nobody's.",
    ("on", "creatures", "off"),
    of=DESTROYED,
)


def _check_part(r: Referee, fighter: Fighter, location: str) -> None:
    if location in locations.BODY_PARTS and not locations.places(fighter, location):
        parts = ", ".join(sorted(anatomy.parts_of(fighter)))
        r.refuse(PLAN, f"{fighter.name} has no {location.replace('-', ' ')}. That body has: {parts}.")


@hooks.CHECKING.attach()
def check_aim(r: Referee, attempt: Attempt) -> None:
    _check_part(r, attempt.target, attempt.strike.location)


@hooks.DECLARING.attach()
def check_gm_damage(r: Referee, command: Declaration) -> None:
    if isinstance(command, GmDamage):
        for who in command.targets:
            _check_part(r, r[who], command.location)


@hooks.TO_HIT.attach()
def by_its_own_table(state: State, attempt: Attempt) -> Iterator[Modifier]:
    for part, own in anatomy.plan_of(attempt.target).to_hit:
        if part == locations.part_of(attempt.strike.location) and attempt.strike.kind != "feint":
            share = 2 if attempt.strike.kind == "grapple" else 1
            yield PLAN(own // share - locations.to_hit(state, part) // share, f"this body's {part}")


@hooks.WOUNDED.attach()
def destroy(r: Referee, wound: Wound) -> Wound:
    fighter, whose = r[wound.who], DISMEMBERMENT.of(r.state)
    is_creature = anatomy.plan_of(fighter) != anatomy.HUMANOID
    if wound.location not in fighter.crippled or whose == "off" or (whose == "creatures" and not is_creature):
        return wound
    least = locations.crippling_injury(r.state, fighter, wound.part)
    blows = (e for e in reversed(r.events) if isinstance(e, Injured) and e.location == wound.location)
    blow, judged = next(blows, None), fighter.mending.get(wound.location)
    if least and blow and wound.injury >= least and not (judged and judged.outcome == "permanent"):
        uncapped = math.floor((blow.basic - blow.dr) * wound.multiplier + 1e-9)
        if uncapped >= DESTROYED[r.state].times * least:
            r.impose(CripplingJudged(wound.who, wound.location, "permanent", rule=DESTROYED.id))
    return wound

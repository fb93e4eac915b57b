"""The ST that Wrestling and Sumo Wrestling add at close quarters."""

from collections.abc import Container
from typing import Literal

from fightlog.engine.kernel.referee import Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics.fighters import strength
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State

WRESTLING = rule(
    "grapple.strength",
    "Wrestling adds 1 ST for each level above DX, up to +{most}, to make or resist a grapple, takedown, "
    "pin, choke, lock or neck snap, and to break free. Sumo Wrestling does so for grapples, takedowns and "
    "breaking free. Only the better counts.",
    "B228",
    most=Number(2),
)

Use = Literal["grapple", "takedown", "break-free", "pin", "choke", "lock", "neck-snap"]
_SUMO_SERVES = ("grapple", "takedown", "break-free")


def levels_above_dx(fighter: Fighter, skill: str) -> int:
    """Below 0 for a skill that the fighter lacks."""
    level = fighter.skills.get(slug(skill))
    return -100 if level is None else level - fighter.sheet.dx


def wrestling_strength(state: State, fighter: Fighter, use: Use, waived: Container[str] = ()) -> Score:
    """ST for that use, on either side of the contest."""
    skills = ("Wrestling", "Sumo Wrestling") if use in _SUMO_SERVES else ("Wrestling",)
    best = max(skills, key=lambda skill: levels_above_dx(fighter, skill))
    bonus = min(WRESTLING[state].most, levels_above_dx(fighter, best))
    return Score("ST", strength(state, fighter, waived), (WRESTLING(bonus, best),) if bonus > 0 else ())

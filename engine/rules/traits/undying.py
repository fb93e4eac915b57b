"""Unkillable and Supernatural Durability."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.wound import Harm, Wound
from fightlog.engine.rules.injury import wounds
from fightlog.engine.rules.traits import banes, particulars
from fightlog.projections.state import Fighter, State

UNKILLABLE = rule(
    "trait.unkillable",
    "The Unkillable roll against death only for a blow of their Achilles' Heel, and die at -{times} x HP. "
    "At level 2 or 3, or if Total, even that only knocks them out.",
    "B95",
    "reading",
    times=Number(10, 1),
)
DURABLE = rule(
    "trait.supernatural-durability",
    "Supernatural Durability: no shock, physical stun or knockout, and no crippling or reeling until below "
    "0 HP. Only a blow of its Bane or a Vulnerability risks death, or one injury of {times} x HP.",
    "B89",
    times=Number(10, 1),
)

_DURABLE = "supernatural-durability"

particulars.reads("unkillable", _DURABLE, known=particulars.SOURCES, types=True)


def _is_bane(fighter: Fighter, trait: str, wound: Wound | None) -> bool:
    return any(wound and one.names(wound.damage) for one in particulars.each(fighter, trait, *banes.HEELS))


@hooks.SPARING.attach()
def will_not_die(r: Referee, who: str, harm: Harm, wound: Wound | None) -> bool:
    is_unkillable = harm == "death" and particulars.level(r[who], "unkillable") > 0
    return is_unkillable and r.applies(UNKILLABLE) and not _is_bane(r[who], "unkillable", wound)


@hooks.SPARING.attach()
def endure(r: Referee, who: str, harm: Harm, wound: Wound | None) -> bool:
    if not (particulars.level(r[who], _DURABLE) and r.applies(DURABLE)):
        return False
    if harm == "death":
        return not (_is_bane(r[who], _DURABLE, wound) or (wound and banes.vulnerability(r, wound)))
    return harm != "crippling" or r[who].hp >= 0


@hooks.UNSLOWED.attach()
def keep_pace(state: State, fighter: Fighter) -> bool:
    return fighter.hp >= 0 and DURABLE.id not in state.rules_off and particulars.level(fighter, _DURABLE) > 0


@hooks.WOUNDED.attach(place=-2)
def be_destroyed(r: Referee, wound: Wound) -> Wound:
    who, fighter = wound.who, r[wound.who]
    level, full = particulars.level(fighter, "unkillable"), fighter.sheet.hp
    if fighter.status == "dead":
        return wound
    if level and fighter.hp <= -UNKILLABLE[r.state].times * full:
        wounds.put_out(r, who, "dead" if level == 1 else "unconscious", UNKILLABLE)
    elif particulars.level(fighter, _DURABLE) and wound.injury >= DURABLE[r.state].times * full:
        wounds.put_out(r, who, "dead", DURABLE)
    return wound

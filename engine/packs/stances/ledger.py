"""Every change of SC or Initiative that a rule makes goes through here, and stays within its limits."""

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Rule
from fightlog.engine.packs.stances.layer import STANCES, stamina
from fightlog.events.stances import InitiativeLost, StaminaCrossed, StaminaRecovered, StaminaSpent

COST = STANCES.rule(
    "stamina.cost",
    "Moving more than a step costs SC, and each attack its weapon's and technique's. "
    "What cannot be paid is refused.",
    standing="house",
)


def spend(r: Referee, who: str, sc: int, cause: str, rule: Rule = COST) -> None:
    left = stamina(r[who]).sc
    if sc > left:
        r.refuse(COST, f"{who} needs {sc} SC for {cause}, and has {left}.")
        if rule is not COST and r.applies(COST):
            r.refuse(rule, f"Its cost of {sc} SC must be paid in full.")
    if min(sc, left) > 0 and r.applies(COST):
        r.emit(StaminaSpent(who, min(sc, left), cause, rule=rule.id))


def recover(r: Referee, who: str, sc: int, cause: str, rule: Rule) -> None:
    room = stamina(r[who]).sc_max - stamina(r[who]).sc
    if min(sc, room) > 0:
        r.emit(StaminaRecovered(who, min(sc, room), cause, rule=rule.id))


def cross(r: Referee, who: str, sc: int, cause: str, rule: Rule) -> None:
    """Lower the maximum. SC that no longer fit under it are lost."""
    over = stamina(r[who]).sc - (stamina(r[who]).sc_max - sc)
    if over > 0:
        r.emit(StaminaSpent(who, over, "the lower maximum", rule=rule.id))
    r.emit(StaminaCrossed(who, sc, cause, rule=rule.id))


def lose_initiative(r: Referee, who: str, points: int, cause: str, rule: Rule) -> None:
    """Losses stop at REF."""
    above = (stamina(r[who]).initiative or 0) - stamina(r[who]).sheet.ref
    if min(points, above) > 0:
        r.impose(InitiativeLost(who, min(points, above), cause, rule=rule.id))

"""Stun, and what else wears off from turn to turn."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.basics.wielding import CRIPPLED
from fightlog.engine.rules.injury.wounds import MENTAL_STUN, STUN, UNTIL_NEXT_TURN
from fightlog.events.rolls import Modifier
from fightlog.events.wounds import (
    ConditionEnded,
    LimbRecovered,
)
from fightlog.projections.state import Fighter, State


def recover(r: Referee, who: str) -> None:
    """What wears off as the fighter's turn starts."""
    fighter = r[who]
    for condition in fighter.conditions:
        if condition in UNTIL_NEXT_TURN:
            r.emit(ConditionEnded(who, condition))
    for part, until in fighter.crippled.items():
        if 0 < until <= r.state.round:
            r.emit(LimbRecovered(who, part, rule=CRIPPLED.id))


@hooks.TO_DEFEND.attach(place=-2)
def defend_stunned(state: State, fighter: Fighter) -> Iterator[Modifier]:
    if "stunned" in fighter.conditions:
        yield STUN(-STUN[state].penalty, "stunned")


def shake_off_stun(r: Referee, who: str) -> None:
    """The roll comes at the end of a turn spent stunned, not of the one in which it happened."""
    fighter = r[who]
    if (
        "stunned" not in fighter.conditions
        or fighter.status != "fighting"
        or fighter.turn.maneuver != "do-nothing"
    ):
        return
    if any(holds(r, fighter) for holds in hooks.FROZEN.each(r.state)):
        return
    score = Score("HT to recover from stun", fighter.sheet.ht)
    if (surprised := "surprised" in fighter.conditions) or MENTAL_STUN in fighter.conditions:
        bonus = STUN[r.state].reflexes if level_of(r.state, fighter, "combat-reflexes") else 0
        reflexes = STUN(bonus, "Combat Reflexes")
        score = Score(
            f"IQ to recover from {'surprise' if surprised else 'stun'}", fighter.sheet.iq, (reflexes,)
        )
    if not r.applies(STUN) or r.roll(who, "recovery", score, STUN).succeeded:
        r.emit(ConditionEnded(who, "stunned", rule=STUN.id))
        if surprised:
            r.emit(ConditionEnded(who, "surprised", rule=STUN.id))

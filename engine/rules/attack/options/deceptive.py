"""Deceptive Attack: skill given up to get past a defense."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.attack import attack_scores
from fightlog.engine.rules.attack.attack_options import RANGED, SCOPE, marked
from fightlog.engine.rules.basics.traits import check_option
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

DECEPTIVE = rule(
    "option.deceptive",
    "Deceptive Attack: -{to_hit} to hit per -1 to the defense, down to skill {floor}.",
    "B369",
    to_hit=Number(2),
    floor=Number(10),
)
_SETTING = option("deceptive-attack", DECEPTIVE, "Deceptive Attack")
VerbOption(Attack, "deceptive", picker="Style", offers=(1, 2, 3), place=20)


@hooks.CHECKING.attach(place=-90)
def check_deceptive(r: Referee, attempt: Attempt) -> None:
    if attempt.strike.deceptive:
        if attempt.strike.kind in RANGED and not marked(attempt.strike.options, "melee"):
            r.refuse(SCOPE, "deceptive is for melee attacks.")
        check_option(r, _SETTING, attempt.attacker)


@hooks.CHECKED.attach()
def check_floor_early(r: Referee, attempt: Attempt) -> None:
    """So that a later attack of the maneuver is refused before the first is rolled."""
    strike = attempt.strike
    if strike.deceptive and not attempt.mode.ranged and not (r.owed or strike.modifiers):
        attack_scores.capped(r, attempt, attack_scores.aimed(r, attempt, strike.location))


@hooks.CAPPING.attach(place=100)
def check_floor(r: Referee, attempt: Attempt, score: Score) -> tuple[()]:
    if attempt.strike.deceptive and (left := r.target(score)) < (floor := DECEPTIVE[r.state].floor):
        r.refuse(DECEPTIVE, f"A Deceptive Attack must leave skill {floor} or more, and this leaves {left}.")
    return ()


@hooks.TO_HIT.attach(place=-30)
def hard_to_land(state: State, attempt: Attempt) -> Iterator[Modifier]:
    yield DECEPTIVE(-DECEPTIVE[state].to_hit * attempt.strike.deceptive, "Deceptive Attack")


@hooks.TO_FOES_DEFENSE.attach(place=-30)
def hard_to_see(state: State, attempt: Attempt) -> Iterator[Modifier]:
    yield DECEPTIVE(-attempt.strike.deceptive, "Deceptive Attack")

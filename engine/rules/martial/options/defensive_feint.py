"""Defensive Feint: spoil the foe's next attack, and not their defense."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.attack import feints
from fightlog.engine.rules.martial.options.feint import kind_of_feint
from fightlog.events.combat import AttackMade, Feinted, FeintSpent
from fightlog.events.copying import but
from fightlog.events.rolls import Modifier
from fightlog.projections.state import Fighter, State

DEFENSIVE_FEINT = rule(
    "option.defensive-feint",
    "Defensive Feint: the margin comes off the foe's next attack on you, until your next turn.",
    "MA101",
    "reading",
)
_FLAG = kind_of_feint("Defensive Feint", DEFENSIVE_FEINT)


def _guard(fighter: Fighter, foe: str, kind: str) -> Feinted | None:
    feint = fighter.turn.feint
    return feint if feint and feint.defensive and feint.target == foe and kind != "feint" else None


@feints.FOOLING.attach()
def turn_to_defense(r: Referee, attempt: Attempt, outcome: Feinted) -> Feinted:
    return (
        but(outcome, defensive=True) if _FLAG.on(attempt.strike) and r.applies(DEFENSIVE_FEINT) else outcome
    )


@hooks.TO_HIT.attach()
def misled(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if feint := _guard(attempt.target, attempt.attacker.name, attempt.strike.kind):
        yield DEFENSIVE_FEINT(-feint.penalty, "Defensive Feint")


@hooks.after(AttackMade)
def spend(r: Referee, made: AttackMade) -> None:
    if made.target in r.state.fighters and _guard(r[made.target], made.who, made.kind):
        r.emit(FeintSpent(made.target))

"""Wild Swing: an attack on a foe who is not in front."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack.attack_maneuvers import at_most
from fightlog.engine.rules.attack.attack_options import AttackOption
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

WILD = rule(
    "attack.wild-swing",
    "An attack to the side or back is a Wild Swing: -{penalty}, and at most {cap}.",
    "B388",
    penalty=Number(5),
    cap=Number(9),
)
AttackOption(Attack, "wild-swing", place=25, marks=("wild",))


@hooks.REACHING.attach()
def stab_behind(state: State, attempt: Attempt, yards: tuple[int, ...]) -> tuple[int, ...]:
    return (
        (0, 1) if attempt.wild and attempt.item.grip == "reversed" and attempt.mode.reach == (1,) else yards
    )


@hooks.TO_STRIKE.attach(place=-10)
def unseen_target(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if attempt.wild:
        yield WILD(-WILD[state].penalty, "Wild Swing")


@hooks.CAPPING.attach()
def cap_wild_swing(r: Referee, attempt: Attempt, score: Score) -> Iterator[Modifier]:
    if attempt.wild:
        yield at_most(r, WILD, score)

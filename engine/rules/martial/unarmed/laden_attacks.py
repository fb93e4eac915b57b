"""Encumbrance on an attack, taken off before any cap or floor."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.rules.basics import burden
from fightlog.events.rolls import Modifier


@hooks.CAPPING.attach(place=-1000)
def load_on_an_attack(r: Referee, attempt: Attempt, score: Score) -> Iterator[Modifier]:
    if attempt.mode.fencing:
        yield burden.burden(r.state, attempt.attacker, burden.LADEN_TOO, r.waived)
    else:
        yield from burden.on_skill(r.state, attempt.attacker, score, r.waived)

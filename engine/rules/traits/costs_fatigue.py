"""An attack that tires whoever makes it, such as a dragon's breath."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.injury import wounds

COST = rule("trait.costs-fatigue", "An attack with Costs Fatigue takes its FP, hit or miss.", "B111")


@hooks.FOLLOWING_THROUGH.attach()
def pay(r: Referee, attempt: Attempt) -> None:
    if attempt.mode.effects:
        wounds.tire(r, attempt.attacker.name, attempt.mode.effects.fp, COST)

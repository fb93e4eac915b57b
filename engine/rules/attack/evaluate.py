"""Evaluate: studying a foe before attacking."""

from fightlog.engine.commands.combat import Evaluate
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.stack import handles, perform
from fightlog.engine.rules.basics.battlefield import target_of
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.combat import Evaluated

EVALUATE = rule(
    "evaluate.bonus",
    "Evaluate: +{per_turn} a turn, up to +{most}, on any melee attack on that foe next turn.",
    "B364",
    per_turn=Number(1),
    most=Number(3),
)


@handles(Evaluate)
def evaluate(r: Referee, command: Evaluate) -> None:
    who, target = command.who, target_of(r, command.who, command.target)
    walk, before = walking.step_for(r, command), r[who].last.evaluation
    take_maneuver(r, who, "evaluate")
    earlier = before.bonus if before and before.target == target.name else 0
    bonus = min(EVALUATE[r.state].most, earlier + EVALUATE[r.state].per_turn)
    r.impose(Evaluated(who, target.name, bonus, rule=EVALUATE.id))
    perform(r, who, *walk)

"""All-Out Defense."""

from fightlog.engine.commands.combat import AllOutDefense
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.stack import handles, perform
from fightlog.engine.rules.basics.fighters import halved, move_of
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.movement.routes import POINTS
from fightlog.engine.rules.movement.walking import Allowance
from fightlog.engine.rules.turns.taking_turns import take_maneuver

ALL_OUT_DEFENSE = rule(
    "defense.all-out",
    "All-Out Defense: +{bonus} to one defense, or two different ones.",
    "B366",
    bonus=Number(2),
)


@handles(AllOutDefense)
def all_out_defense(r: Referee, command: AllOutDefense) -> None:
    half = Allowance(
        "All-Out Defense (Dodge)", POINTS, points=halved(move_of(r.state, r[command.who], r.waived))
    )
    walk = walking.plan(r, command, half) if command.option == "dodge" else walking.step_for(r, command)
    take_maneuver(r, command.who, "all-out-defense", command.option, ALL_OUT_DEFENSE)
    perform(r, command.who, *walk)

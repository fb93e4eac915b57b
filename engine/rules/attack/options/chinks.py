"""Aiming at the chinks in armor."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.attack.attack_options import AttackOption, marked
from fightlog.engine.rules.readiness import grips
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.gear import Damage
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

CHINKS = rule(
    "option.chinks",
    "Chinks in armor are -{torso} on the torso and -{elsewhere} elsewhere, and divide DR by {divisor}.",
    "B400",
    torso=Number(8),
    elsewhere=Number(10),
    divisor=Number(2, 1),
)
_FLAG = AttackOption(
    Attack, "chinks", place=24, setting=option("chinks", CHINKS, "Aiming at chinks in armor")
)


@hooks.CHECKING.attach(place=-50)
def check_point(r: Referee, attempt: Attempt) -> None:
    strike = attempt.strike
    if _FLAG.on(strike) and (
        attempt.mode.damage.type in ("cr", "cut") or marked(strike.options, "off-point")
    ):
        r.refuse(CHINKS, "Only a point or a beam finds chinks in armor.")


@hooks.AIMING.attach()
def small_target(state: State, attempt: Attempt, part: str) -> Iterator[Modifier]:
    if _FLAG.on(attempt.strike):
        yield CHINKS(
            -CHINKS[state]["torso" if part == "torso" else "elsewhere"], f"chinks in the {part} armor"
        )
        yield grips.to_chinks(state, attempt.item)


@hooks.PENETRATING.attach()
def thin_armor(state: State, hit: Hit, damage: Damage) -> Damage:
    return but(damage, divisor=damage.divisor * CHINKS[state].divisor) if _FLAG.on(hit.strike) else damage

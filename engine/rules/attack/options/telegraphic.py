"""Telegraphic Attack: easy to land, and easy to see coming."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.attack.attack_options import AttackOption
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

TELEGRAPHIC = rule(
    "option.telegraphic",
    "Telegraphic Attack: +{to_hit} to hit, +{to_defend} to the defense, and not Deceptive.",
    "MA113",
    to_hit=Number(4),
    to_defend=Number(2),
)
_SETTING = option("telegraphic-attack", TELEGRAPHIC, "Telegraphic Attack")
_FLAG = AttackOption(Attack, "telegraphic", picker="Style", place=21, setting=_SETTING, marks=("melee",))


@hooks.CHECKING.attach(place=-80)
def check_not_deceptive(r: Referee, attempt: Attempt) -> None:
    if attempt.strike.deceptive and _FLAG.on(attempt.strike):
        r.refuse(TELEGRAPHIC, "An attack cannot be both Telegraphic and Deceptive.")


@hooks.TO_HIT.attach(place=-40)
def easy_to_land(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if _FLAG.on(attempt.strike):
        yield TELEGRAPHIC(TELEGRAPHIC[state].to_hit, "Telegraphic Attack")


@hooks.TO_FOES_DEFENSE.attach(place=-20)
def easy_to_see(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if _FLAG.on(attempt.strike):
        yield TELEGRAPHIC(TELEGRAPHIC[state].to_defend, "Telegraphic Attack")

"""Rapid Strike, and the Flurry of Blows that eases it."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.attack.attack_options import RANGED, AttackOption
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.traits import check_option
from fightlog.engine.rules.injury import fatigue
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

RAPID = rule(
    "option.rapid-strike",
    "Rapid Strike: -{penalty} on each attack per one added, halved for a master.",
    "B370",
    penalty=Number(6),
)
FLURRY = rule(
    "effort.flurry", "Flurry of Blows halves the Rapid Strike penalty, but not in a Move and Attack.", "B357"
)
_SETTING = option("rapid-strike", RAPID, "Rapid Strike")
fatigue.OFFENSIVE["flurry"] = option("flurry-of-blows", FLURRY, "Flurry of Blows")
VerbOption(Attack, "rapid-strike", picker="Style", place=22)
_FLURRY = AttackOption(Attack, "flurry", picker="Effort", place=31, marks=("lasting", "rapid"))


@hooks.CHECKING.attach(place=-70)
def check_rapid_strike(r: Referee, attempt: Attempt) -> None:
    if attempt.strike.rapid and attempt.strike.kind not in RANGED:
        check_option(r, _SETTING, attempt.attacker)


@hooks.CHECKING.attach(place=-30)
def check_flurry(r: Referee, attempt: Attempt) -> None:
    strike = attempt.strike
    if _FLURRY.on(strike) and (not strike.rapid or attempt.attacker.turn.maneuver == "move-and-attack"):
        r.refuse(FLURRY, "Flurry of Blows goes with a Rapid Strike, and not on the move.")


@hooks.TO_HIT.attach(place=-20)
def haste(state: State, attempt: Attempt) -> Iterator[Modifier]:
    strike = attempt.strike
    # Flurry of Blows gives back half of the penalty, so a waiver must take that too.
    if strike.rapid and RAPID.id not in attempt.waived:
        full = RAPID[state].penalty * (strike.rapid - 1)
        left = full // 2 if wielding.is_master(state, attempt.attacker, attempt.item, attempt.mode) else full
        yield RAPID(-left, f"Rapid Strike of {strike.rapid}" + (", as a master" if left < full else ""))
        if _FLURRY.on(strike):
            yield FLURRY(left - left // 2, "Flurry of Blows")

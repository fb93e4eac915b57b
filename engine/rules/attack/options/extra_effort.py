"""Mighty Blows, Great Lunge and Heroic Charge. What they cost is in injury/fatigue.py."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.attack.attack_maneuvers import flat_or_per_die
from fightlog.engine.rules.attack.attack_options import AttackOption
from fightlog.engine.rules.injury import fatigue
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

MIGHTY = rule(
    "effort.mighty",
    "Mighty Blows: +{damage} damage or +{per_die} per die, on a plain Attack only.",
    "B357",
    damage=Number(2),
    per_die=Number(1),
)
LUNGE = rule(
    "effort.great-lunge", "Great Lunge: the extra reach of a Long attack, keeping one's defenses.", "MA131"
)
CHARGE = rule(
    "effort.heroic-charge", "Heroic Charge: a melee Move and Attack with no penalty or cap.", "MA131"
)
fatigue.OFFENSIVE["mighty"] = option("mighty-blows", MIGHTY, "Mighty Blows")
fatigue.OFFENSIVE["great-lunge"] = option("great-lunge", LUNGE, "Great Lunge")
fatigue.OFFENSIVE["heroic-charge"] = option("heroic-charge", CHARGE, "Heroic Charge")
_MIGHTY = AttackOption(Attack, "mighty", picker="Effort", place=30, marks=("melee",))
_LUNGE = AttackOption(Attack, "great-lunge", place=32, marks=("melee", "lasting", "long"))
_CHARGE = AttackOption(Attack, "heroic-charge", place=33, marks=("melee", "lasting", "steady"))


@hooks.CHECKING.attach(place=-40)
def check_mighty(r: Referee, attempt: Attempt) -> None:
    if _MIGHTY.on(attempt.strike) and attempt.attacker.turn.maneuver != "attack":
        r.refuse(MIGHTY, "Mighty Blows goes only with a plain Attack.")


@hooks.CHECKING.attach(place=-20)
def check_charge_and_lunge(r: Referee, attempt: Attempt) -> None:
    maneuver = attempt.attacker.turn.maneuver
    if _CHARGE.on(attempt.strike) and maneuver != "move-and-attack":
        r.refuse(CHARGE, "Heroic Charge goes with a Move and Attack.")
    if _LUNGE.on(attempt.strike) and maneuver not in ("attack", "committed", "move-and-attack"):
        r.refuse(LUNGE, "Great Lunge goes with an Attack, Committed Attack or Move and Attack.")


@hooks.TO_DAMAGE.attach(place=-40)
def mighty_blow(state: State, attempt: Attempt, dice: int) -> Iterator[Modifier]:
    if _MIGHTY.on(attempt.strike) and attempt.by_muscle:
        yield MIGHTY(flat_or_per_die(MIGHTY[state], dice), "Mighty Blows")

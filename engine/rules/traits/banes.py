"""Vulnerability and Damage Reduction, and `bane`, by which the GM says what a blow is made of."""

from typing import Annotated

from fightlog.engine.commands.base import Bare, Declaration
from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.improvising import GmDamage
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import THE_VERB, Number, rule
from fightlog.engine.kernel.wound import Wound
from fightlog.engine.rules.attack.attack_options import AttackOption
from fightlog.engine.rules.traits import particulars
from fightlog.engine.rules.traits.particulars import ANY_BANE
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.gear import Damage
from fightlog.projections.state import Fighter, State

VULNERABLE = rule(
    "trait.vulnerability",
    "Vulnerability (Fire x3) multiplies that damage past DR, on top of wounding. With no figure it is "
    "x{times}.",
    "B161",
    times=Number(2, 1),
)
REDUCTION = rule(
    "trait.damage-reduction",
    "Damage Reduction divides a blow's injury by its level, or with none by {divisor}.",
    "",
    "reading",
    divisor=Number(2, 1),
)
BANE = rule(
    "trait.bane",
    "A Vulnerability, Achilles' Heel, Bane or limit on Regeneration that names only types of damage counts "
    "by itself. Any other counts when the GM adds `bane` or `bane=silver` to an attack or `gm damage`.",
    standing="house",
    fixed=THE_VERB,
)

HEELS = ("achilles-heel", "bane")
_WITH_A_BANE = ("vulnerability", "unkillable", "supernatural-durability", "regeneration", *HEELS)
_NAMED = Annotated[str, Bare(ANY_BANE), "gm"]
_ON_ATTACK = AttackOption(Attack, "bane", release=2, kind=_NAMED)
_ON_DAMAGE = VerbOption(GmDamage, "bane", release=2, kind=_NAMED)

particulars.reads("vulnerability", *HEELS, types=True, needs=True)
# It may share a line with other kinds of Injury Tolerance.
_TOLERANCES = "unliving homogenous homogeneous diffuse no brain vitals neck head eyes blood"
particulars.reads("damage-reduction", known=particulars.words_in(_TOLERANCES))


def _check_feared(r: Referee, bane: str | None, *targets: Fighter) -> None:
    if bane and not any(one.answers_to(bane) for f in targets for one in particulars.each(f, *_WITH_A_BANE)):
        what = "a bane" if bane == ANY_BANE else bane
        r.stop(BANE, f"No trait of {' or '.join(target.name for target in targets)} names {what}.")


@hooks.CHECKING.attach()
def check_attack(r: Referee, attempt: Attempt) -> None:
    _check_feared(r, _ON_ATTACK.on(attempt.strike), attempt.target)


@hooks.DECLARING.attach()
def check_damage(r: Referee, command: Declaration) -> None:
    if isinstance(command, GmDamage):
        _check_feared(r, _ON_DAMAGE.of(command), *(r[who] for who in command.targets))


@hooks.PENETRATING.attach()
def mark_hit(state: State, hit: Hit, damage: Damage) -> Damage:
    return but(damage, bane=bane) if (bane := _ON_ATTACK.on(hit.strike)) else damage


@hooks.STRUCK.attach(place=-10)
def mark_damage(r: Referee, wound: Wound) -> Wound:
    if wound.damage and isinstance(r.command, GmDamage) and (bane := _ON_DAMAGE.of(r.command)):
        return but(wound, damage=but(wound.damage, bane=bane))
    return wound


def vulnerability(r: Referee, wound: Wound) -> int:
    """The worst multiplier that the blow meets, or 0."""
    found = particulars.each(r[wound.who], "vulnerability") if r.applies(VULNERABLE) else []
    times = [one.figure or one.level for one in found if one.names(wound.damage)]
    return max([0, *(each if each > 1 else VULNERABLE[r.state].times for each in times)])


@hooks.WOUNDING.attach(place=10)
def multiply(r: Referee, wound: Wound) -> Wound:
    if (level := particulars.level(r[wound.who], "damage-reduction")) and r.applies(REDUCTION):
        divisor = level if level > 1 else REDUCTION[r.state].divisor
        wound = but(wound, multiplier=wound.multiplier / divisor, rule=REDUCTION.id)
    if times := vulnerability(r, wound):
        wound = but(wound, multiplier=wound.multiplier * times, rule=VULNERABLE.id)
    return wound

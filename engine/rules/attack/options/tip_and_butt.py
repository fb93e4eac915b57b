"""Tip Slash and the butt strike: blows with another part of the weapon."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.attack.attack_options import AttackOption
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.readiness import grips
from fightlog.events.copying import but
from fightlog.events.gear import Damage
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

TIP_SLASH = rule(
    "option.tip-slash",
    "Tip Slash: an impaling thrust's damage -{damage}, cutting, at full reach.",
    "MA113",
    damage=Number(2),
)
BUTT = rule(
    "option.butt-strike",
    "In a Reversed Grip the butt crushes at reach {reach}: thrust, -{damage} unless the weapon is blunt.",
    "MA112",
    reach=Number(1),
    damage=Number(1),
)
_SETTING = option("tip-slash", TIP_SLASH, "Tip Slash")
_TIP = AttackOption(
    Attack, "tip-slash", picker="Style", place=23, setting=_SETTING, marks=("melee", "swing", "off-point")
)
_BUTT = AttackOption(Attack, "butt", place=26, marks=("melee", "off-point"))


@hooks.CHECKING.attach(place=-60)
def check_weapon(r: Referee, attempt: Attempt) -> None:
    item, damage = attempt.item, attempt.mode.damage
    if _TIP.on(attempt.strike) and (
        damage.base != "thr" or damage.type != "imp" or item.blunted or item.half_sword
    ):
        r.refuse(TIP_SLASH, f"A Tip Slash needs an impaling thrust, and room to swing the {item.title}.")
    if _BUTT.on(attempt.strike) and item.grip != "reversed":
        r.refuse(BUTT, "A butt strike is made from a Reversed Grip.")


@hooks.REACHING.attach(place=-10)
def reach_of_butt(state: State, attempt: Attempt, yards: tuple[int, ...]) -> tuple[int, ...]:
    return (BUTT[state].reach,) if _BUTT.on(attempt.strike) else yards


@hooks.REACHING.attach(place=5)
def reach_of_tip(state: State, attempt: Attempt, yards: tuple[int, ...]) -> tuple[int, ...]:
    return yards[-1:] if _TIP.on(attempt.strike) else yards


@hooks.DEALING.attach(place=-10)
def crush_or_cut(state: State, attempt: Attempt, damage: Damage) -> Damage:
    if _BUTT.on(attempt.strike):
        thrust = wielding.thrust_or_swing(attempt.attacker, "thr")
        return Damage("", thrust.dice, thrust.adds - (0 if damage.type == "cr" else BUTT[state].damage))
    return but(damage, type="cut") if _TIP.on(attempt.strike) else damage


@hooks.TO_DAMAGE.attach(place=-20)
def business_end(state: State, attempt: Attempt, dice: int) -> Iterator[Modifier]:
    """What a grip does to damage, it does not do to the butt's."""
    if _TIP.on(attempt.strike) and not attempt.mode.ranged:
        yield TIP_SLASH(-TIP_SLASH[state].damage, "Tip Slash")
    if not _BUTT.on(attempt.strike) and not attempt.mode.ranged:
        yield from grips.to_damage(state, attempt.item, attempt.swung, dice)

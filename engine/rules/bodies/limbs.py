"""Striking and parrying with only the limbs that the body has."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import anatomy, wielding
from fightlog.engine.rules.basics.natural_weapons import NATURAL, has_limb
from fightlog.events.rolls import Modifier
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, Item, State

HORIZONTAL = rule(
    "body.horizontal",
    "A Horizontal creature with no claws kicks at -{per_die} damage per die. A sheet's own figure stands.",
    "B139",
    "reading",
    per_die=Number(1),
)

# A body with no hands still slams, shoves, and grapples with its jaws or coils.
_NEED_THE_LIMB = ("melee", "feint", "grab", "disarm")


@hooks.TRAITS.attach()
def traits_of_the_body() -> tuple[str, ...]:
    return (*anatomy.LACKING, "no-fine-manipulators", "one-arm", "one-hand", "extra-legs", "horizontal")


def _check_limb(r: Referee, fighter: Fighter, item: Item) -> None:
    if item.id in wielding.LIMB_ITEMS and not has_limb(r.state, fighter, item.id):
        own = [each.name for each in r.state.owned_by(fighter) if each.gear.natural]
        lacks = "hand to punch or parry with" if item.id == "punch" else "kick"
        r.refuse(NATURAL, f"{fighter.name} has no {lacks}. Its own weapons: {', '.join(own) or 'none'}.")
    if anatomy.is_useless(fighter, item):
        r.refuse(wielding.CRIPPLED, f"{fighter.name}'s {item.title} is crippled.")


hooks.PARRYING.attach()(_check_limb)


@hooks.CHECKING.attach()
def check_striking_limb(r: Referee, attempt: Attempt) -> None:
    form = attempt.technique
    if attempt.strike.kind in _NEED_THE_LIMB and not (form and form.limb):
        _check_limb(r, attempt.attacker, attempt.item)


@hooks.TO_DAMAGE.attach()
def kick_on_all_fours(state: State, attempt: Attempt, dice: int) -> Iterator[Modifier]:
    fighter = attempt.attacker
    if attempt.item.name == "kick" and not attempt.mode.saved and anatomy.has_trait(fighter, "horizontal"):
        names = (*fighter.traits, *(slug(item.gear.name) for item in state.owned_by(fighter)))
        if not any(word in name for name in names for word in ("claw", "talon", "hooves")):
            yield HORIZONTAL(-HORIZONTAL[state].per_die * dice, "Horizontal")

"""What a fighter strikes and parries with when nothing is in hand."""

from collections.abc import Callable

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.basics import anatomy, wielding
from fightlog.events.gear import Mode
from fightlog.projections.state import Fighter, Item, State

NATURAL = rule(
    "body.natural-weapons",
    "A punch or bare-handed parry needs hands, and a kick feet, unless the sheet gives one. With nothing in "
    "hand and no punch of its own, a creature uses its most skilled attack.",
    "B370",
    "reading",
)


def has_limb(state: State, fighter: Fighter, name: str) -> bool:
    """Whether it has a `punch`, or a `kick`."""
    by_body = anatomy.has_hand(fighter) if name == "punch" else "foot" in anatomy.parts_of(fighter)
    return by_body or wielding.limb(state, fighter, name).id not in wielding.LIMB_ITEMS


def usual(r: Referee, fighter: Fighter, serves: Callable[[Mode], bool]) -> Item:
    """Its own weapon with a melee mode that serves, or else a hand. The first listed wins a tie."""
    hand = wielding.limb(r.state, fighter, "punch")
    own = [
        (item, mode)
        for item in r.state.owned_by(fighter)
        if item.gear.natural and not anatomy.is_useless(fighter, item)
        for mode in item.gear.modes
        if not mode.ranged and serves(mode)
    ]
    if anatomy.has_hand(fighter):
        own = [(item, mode) for item, mode in own if item.name != "kick"]
        if any(item.id == hand.id for item, _ in own):
            return hand
    if not own or not r.applies(NATURAL):
        return hand
    return max(own, key=lambda each: wielding.level_in(r.state, fighter, *each))[0]

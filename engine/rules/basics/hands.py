"""What fills a fighter's hands. Something sheathed and carried `in-hand` takes whichever is spare."""

from collections.abc import Sequence

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.basics import anatomy, armory
from fightlog.engine.rules.basics.fighters import each_hand, is_crippled
from fightlog.events.words import Hands
from fightlog.projections.state import Fighter, Item, State

IN_HAND = rule("ready.in-hand", "What is carried `in-hand` takes a hand, until drawn or dropped.", "MA104")


def is_carried_in_hand(item: Item) -> bool:
    return item.place == "in-hand" and item.state == "stowed"


def carried_in_hand(state: State, fighter: Fighter) -> list[Item]:
    return [item for item in state.owned_by(fighter) if is_carried_in_hand(item)]


def handfuls(state: State, fighter: Fighter, taking: Sequence[Item] = ()) -> list[Item]:
    """One item for each hand that is needed, apart from those about to be taken up.

    Small things of a kind share a hand, and arrows share the bow's.
    """
    ids = [item.id for item in taking]
    carried = [item for item in carried_in_hand(state, fighter) if item.id not in ids]
    if carried and any(armory.is_bow(item.gear) for item in (*taking, *state.held_by(fighter))):
        carried = [item for item in carried if not armory.is_arrow(item.gear)]
    return list({item.name if item.gear.weight < 1 else item.id: item for item in carried}.values())


def contents(state: State, fighter: Fighter, hand: Hands) -> list[Item]:
    return [item for item in state.held_by(fighter) if item.hands in (hand, "both")]


def is_grappling(state: State, fighter: Fighter, hand: Hands) -> bool:
    return any(hold.holder == fighter.name and hold.hands in (hand, "both") for hold in state.holds)


def spare_hands(state: State, fighter: Fighter) -> list[Hands]:
    one_handed = anatomy.is_one_handed(fighter) and anatomy.HANDS.id not in state.rules_off
    return [
        hand
        for hand in each_hand("main" if one_handed else "both")
        if not (
            contents(state, fighter, hand) or is_grappling(state, fighter, hand) or is_crippled(fighter, hand)
        )
    ]


def free_hands(state: State, fighter: Fighter) -> list[Hands]:
    """What is carried in hand takes the off hand first."""
    spare = spare_hands(state, fighter)
    taken = len(handfuls(state, fighter)) if spare and IN_HAND.id not in state.rules_off else 0
    return spare[: max(0, len(spare) - taken)]


def check_carrying(r: Referee, who: str, taking: Sequence[Item] = (), hands: Hands | None = None) -> None:
    """With those items in those hands, a hand is left for each thing that is carried in one."""
    if carried := handfuls(r.state, r[who], taking):
        left = {*spare_hands(r.state, r[who]), *(hand for item in taking for hand in each_hand(item.hands))}
        if len(carried) > len(left - set(each_hand(hands))):
            r.refuse(
                IN_HAND, f"{who} would have no hand for the {carried[-1].title}, which is carried in one."
            )

"""What is worth trying now with each weapon, short of attacking."""

from collections.abc import Iterator
from typing import get_args

from fightlog.engine.commands import combat, readiness
from fightlog.engine.commands.base import Declaration
from fightlog.engine.rules import offers
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.readiness import loading
from fightlog.events.words import Grip, Hands
from fightlog.projections.state import Fighter, Item, State


@offers.ON_TURN.attach(place=2)
def offer_readiness(state: State, fighter: Fighter) -> Iterator[Declaration]:
    who = fighter.name
    for item in offers.one_of_each(state.owned_by(fighter)):
        if item.state == "stowed":
            yield readiness.Ready(who, item.name)
            yield readiness.FastDraw(who, item.name)
            if item.place == "in-hand":
                yield readiness.Drop(who, item.name)
        elif item.hands:
            yield from _with_held(fighter, item)
    for item in offers.one_of_each(item for item in state.items.values() if item.state == "dropped"):
        yield readiness.PickUp(who, item.name)
        yield readiness.Snatch(who, item.name)


def _with_held(fighter: Fighter, item: Item) -> Iterator[Declaration]:
    who, name = fighter.name, item.name
    if item.state != "ready" or loading.is_short(item):
        yield readiness.Ready(who, name)
    if wielding.current_modes(item) and not item.gear.db:
        yield from (readiness.Ready(who, name, grip=grip) for grip in get_args(Grip) if grip != item.grip)
        yield from (
            readiness.Ready(who, name, hands=hands) for hands in get_args(Hands) if hands != item.hands
        )
        reaches = [reach for reach in wielding.reach_choices(item, item.hands) if reach != item.reach]
        yield from (readiness.Ready(who, name, reach=reach) for reach in reaches)
        skills = dict.fromkeys(mode.skill for mode in wielding.melee_modes(item, item.hands))
        yield from (readiness.Use(who, name, skill=skill) for skill in skills if skill != item.skill)
        yield readiness.Flip(who, name)
        yield combat.Wait(who, for_="reach", do=combat.Attack(who, with_=name))
    yield readiness.Sheathe(who, name)
    if any(trait.startswith("quick-sheathe") for trait in fighter.traits):
        yield readiness.FastSheathe(who, name)
    yield readiness.Drop(who, name)

"""Arrows stuck in the ground, which stay behind when the archer moves."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import hexes_of
from fightlog.events.turns import Moved
from fightlog.events.weapons import ItemsLeftBehind
from fightlog.projections.state import Fighter, Item, State

PLANTED = rule(
    "ready.planted",
    "What is carried in the ground stays in its hex, and is drawn from within {reach} yard. "
    "With no map, a longer move leaves it behind.",
    "MA104",
    "reading",
    reach=Number(1),
)


@hooks.LEAVING.attach()
def leave_behind(r: Referee, who: str) -> None:
    """Until its owner first moves, it is simply where they are."""
    owned = r.state.owned_by(r[who])
    ids = tuple(
        item.id for item in owned if item.place == "ground" and item.state == "stowed" and not item.on
    )
    if ids and r.state.begun:
        r.impose(ItemsLeftBehind(who, ids, r[who].at, rule=PLANTED.id))


@hooks.after(Moved)
def leave_behind_with_no_map(r: Referee, event: Moved) -> None:
    if r[event.who].at is None and r[event.who].turn.moved > PLANTED[r.state].reach:
        leave_behind(r, event.who)


def is_out_of_reach(state: State, fighter: Fighter, item: Item) -> bool:
    if item.state != "stowed" or item.on != "planted":
        return False
    there = item.at
    return there is None or all(hexes.distance(at, there) > PLANTED[state].reach for at in hexes_of(fighter))


def within_reach(r: Referee, who: str, items: list[Item]) -> list[Item]:
    """Those that can be drawn from here. If there are none, the draw is refused."""
    near = [item for item in items if not is_out_of_reach(r.state, r[who], item)]
    if items and not near:
        item = items[0]
        where = f"at {item.at}" if item.at else f"behind. If {who} is back there, add waive={PLANTED.id}"
        r.refuse(PLANTED, f"{who} left the {item.title} in the ground {where}.")
    return near or items

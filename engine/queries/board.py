"""What a map or a fighter's card shows that takes the rules to work out."""

from functools import lru_cache

from fightlog.engine.rules.basics import hexes, wielding
from fightlog.engine.rules.basics.battlefield import head_of, sees
from fightlog.engine.rules.basics.fighters import is_reeling, is_tired, move_of
from fightlog.engine.rules.gm import value_paths
from fightlog.engine.rules.movement import routes
from fightlog.engine.rules.movement.walking import MAX_DISTANCE
from fightlog.engine.rules.setup.equipment import catalog
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.words import Arc, Direction, Hex
from fightlog.projections.state import Fighter, Item, State


@frozen
class Zone:
    """A hex about a fighter: its arc, and whether they can strike into it."""

    at: Hex
    arc: Arc
    reached: bool


@frozen
class Route:
    """The cheapest way to a hex, in movement points, whether or not the fighter has that many."""

    hexes: tuple[Hex, ...]
    cost: float
    points: int


def scores(state: State, fighter: Fighter) -> dict[str, int]:
    """Move and the best of each defense, as they are now. One that cannot be made is left out."""
    found = {name: [value_paths.FIGHTER[name].get(state, fighter)] for name in ("move", "dodge")}
    for item in state.held_by(fighter):
        defense = "block" if item.gear.db else "parry"
        found.setdefault(defense, []).append(value_paths.ITEM[defense].get(state, fighter, item))
    numbers = {name: [score for score in each if isinstance(score, int)] for name, each in found.items()}
    return {name: max(each) for name, each in numbers.items() if each}


def running_low(state: State, name: str) -> dict[str, bool]:
    """Whether HP and FP are each low enough to slow the fighter."""
    return {"hp": is_reeling(state, state.fighters[name]), "fp": is_tired(state, state.fighters[name])}


def reach(item: Item) -> tuple[int, ...]:
    """In yards, as the weapon is held. 0 is close combat."""
    return wielding.reach_now(item)


def zones(state: State, fighter: Fighter) -> tuple[Zone, ...]:
    """The six neighbors, and whatever else a ready weapon reaches to the front, past no wall."""
    head = head_of(fighter)
    if head is None or fighter.facing is None or fighter.status != "fighting":
        return ()
    ready = [item for item in state.held_by(fighter) if item.state == "ready"]
    around = _zones(head, fighter.facing, frozenset(yards for item in ready for yards in reach(item)))
    if not state.terrain:
        return around
    return tuple(zone for zone in around if sees(state, fighter, but(fighter, at=zone.at, sprawl=None)))


@lru_cache(maxsize=1024)
def _zones(head: Hex, facing: Direction, reaches: frozenset[int]) -> tuple[Zone, ...]:
    radius = max([1, *reaches])
    span = range(-radius, radius + 1)
    found = []
    for at in (Hex(head.q + q, head.r + r) for q in span for r in span if q or r):
        yards, arc = hexes.distance(head, at), hexes.arc_of(head, facing, at)
        reached = arc == "front" and yards in reaches
        if reached or yards == 1:
            found.append(Zone(at, arc, reached))
    return tuple(found)


def route(state: State, fighter: Fighter, goal: Hex) -> Route | None:
    """None where there is no way there."""
    if fighter.at is None or fighter.facing is None or hexes.distance(fighter.at, goal) > MAX_DISTANCE:
        return None
    found = routes.cheapest(routes.Ground(state, fighter), fighter.at, fighter.facing, goal)
    if found is None:
        return None
    return Route((fighter.at, *(pace.to for pace in found.paces)), found.cost, move_of(state, fighter))


def stock(state: State) -> dict[str, str]:
    """What a fighter can be given by name, each with the skill that it is used with."""
    return {name: gear.modes[0].skill if gear.modes else "" for name, gear in sorted(catalog(state).items())}

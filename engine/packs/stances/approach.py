"""The shortest way up to another fighter, in plain hexes."""

from itertools import pairwise

from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import hexes_of, is_open
from fightlog.engine.rules.movement import routes
from fightlog.events.frames import Pace, Walk
from fightlog.events.words import Hex
from fightlog.projections.state import Fighter, State


def way_to(state: State, fighter: Fighter, target: Fighter) -> list[Hex] | None:
    """The hexes to a free one beside the target. None if there is no way, and empty if already there."""
    assert fighter.at is not None
    start, body = fighter.at, hexes_of(target)
    if min(hexes.distance(start, at) for at in body) <= 1:
        return []
    beside = [hexes.neighbor(at, direction) for at in body for direction in hexes.CLOCKWISE]
    goals = [at for at in beside if at not in body and is_open(state, at, fighter.name)]
    ground = routes.Ground(state, fighter, plain=True)
    best: list[Hex] | None = None
    for goal in sorted(goals, key=lambda at: hexes.distance(start, at)):
        if best is not None and len(best) <= hexes.distance(start, goal):
            break
        route = routes.cheapest(ground, start, fighter.facing or "n", goal)
        if route and (best is None or len(route.paces) < len(best)):
            best = [pace.to for pace in route.paces]
    return best


def run_along(fighter: Fighter, way: list[Hex], target: Fighter) -> Walk:
    """Facing the way of each pace, and at the end the target."""
    assert fighter.at is not None and target.at is not None
    paces = tuple(Pace(to, hexes.toward(at, to)) for at, to in pairwise([fighter.at, *way]))
    end = way[-1] if way else fighter.at
    nearest = min(hexes_of(target), key=lambda at: hexes.distance(end, at))
    return Walk(paces, facing=hexes.toward(end, nearest) if end != nearest else None, length=len(paces))

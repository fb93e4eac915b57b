"""What a path costs in movement points, and the cheapest one to a hex."""

from collections.abc import Iterable
from heapq import heappop, heappush

from attrs import frozen

from fightlog.engine.rules import hexes
from fightlog.engine.rules.battlefield import hexes_of, is_wall
from fightlog.engine.rules.book import rule
from fightlog.engine.rules.fighters import LYING
from fightlog.engine.rules.referee import Referee
from fightlog.events.frames import Pace
from fightlog.events.words import Direction, Hex, Stride
from fightlog.projections.state import Fighter, State

BLOCKED = rule(
    "move.blocked", "Nobody enters a wall, or goes on through the hex of a foe on their feet.", "B387"
)

POSTURE_COST = {"crouching": 0.5, "kneeling": 2.0, "crawling": 2.0}
MAX_SEARCH = 20_000


@frozen
class Route:
    paces: tuple[Pace, ...]
    cost: float
    facing: Direction
    forward: bool = True


class Ground:
    """The map as one fighter meets it. With `plain`, every hex costs 1 and nobody turns."""

    def __init__(self, state: State, fighter: Fighter, *, plain: bool = False) -> None:
        self.state = state
        self.plain = plain
        self.extra = POSTURE_COST.get(fighter.posture, 0.0)
        self.foes: dict[Hex, str] = {}
        self.obstructed: dict[Hex, int] = {}
        for other in state.fighters.values():
            for at in hexes_of(other) if other is not fighter and other.status != "fled" else ():
                if other.side != fighter.side and other.status == "fighting" and other.posture not in LYING:
                    self.foes[at] = other.name
                else:
                    self.obstructed[at] = self.obstructed.get(at, 0) + 1

    def pace(self, at: Hex, facing: Direction, direction: Direction) -> tuple[Pace, float]:
        """Going into any front hex is forward, and turns the fighter that way."""
        to = hexes.neighbor(at, direction)
        if self.plain:
            return Pace(to, facing), 1
        forward = hexes.hexsides(facing, direction) <= 1
        ground = self.obstructed.get(to, 0) + (self.state.terrain.get(to) == "bad-footing")
        return Pace(to, direction if forward else facing), (1 if forward else 2) + self.extra + ground


def follow(r: Referee, ground: Ground, at: Hex, facing: Direction, path: Iterable[Stride]) -> Route:
    paces: list[Pace] = []
    total, forward = 0.0, True
    for stride in path:
        if stride == "left" or stride == "right":
            facing, total = hexes.turned(facing, 1 if stride == "right" else -1), total + (not ground.plain)
            continue
        if paces and at in ground.foes:
            r.refuse(BLOCKED, f"{ground.foes[at]} bars the way at {at}.")
        forward = forward and hexes.hexsides(facing, stride) <= 1
        pace, cost = ground.pace(at, facing, stride)
        if is_wall(ground.state, pace.to):
            r.refuse(BLOCKED, f"There is a wall at {pace.to}.")
        paces.append(pace)
        at, facing, total = pace.to, pace.facing, total + cost
    return Route(tuple(paces), total, facing, forward)


def cheapest(
    ground: Ground, start: Hex, facing: Direction, goal: Hex, *, forward: bool = False
) -> Route | None:
    """A*, over hex and facing. Of equal paths it takes the one that turns least."""
    if is_wall(ground.state, goal):
        return None
    per_hex = 1 if ground.plain else 1 + ground.extra
    heap: list[tuple[float, int, int, int, Hex, Route]] = [(0, 0, 0, 0, start, Route((), 0, facing))]
    seen: set[tuple[Hex, Direction]] = set()
    tried = 0
    while heap and tried < MAX_SEARCH:
        _, turns, _, _, at, route = heappop(heap)
        if at == goal:
            return route
        if (at, route.facing) in seen or (route.paces and at in ground.foes):
            continue
        seen.add((at, route.facing))
        for direction in hexes.nearest_first(route.facing):
            off = hexes.hexsides(route.facing, direction)
            choices = [] if forward and off > 1 else [(*ground.pace(at, route.facing, direction), off <= 1)]
            if off > 1 and not ground.plain:
                pace, cost = ground.pace(at, direction, direction)
                choices.append((pace, cost + off - 1, True))
            for pace, cost, ahead in choices:
                if not is_wall(ground.state, pace.to):
                    tried += 1
                    left = hexes.distance(pace.to, goal)
                    longer = Route(
                        (*route.paces, pace), route.cost + cost, pace.facing, route.forward and ahead
                    )
                    turning = turns + hexes.hexsides(route.facing, pace.facing)
                    heappush(heap, (longer.cost + left * per_hex, turning, left, tried, pace.to, longer))
    return None

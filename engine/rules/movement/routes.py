"""What a path costs in movement points, and the cheapest one to a hex."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import hexes_of, is_wall, knows_of, wall_at
from fightlog.engine.rules.basics.fighters import LYING
from fightlog.events.frames import Pace
from fightlog.events.freezing import frozen
from fightlog.events.words import Direction, Hex, Stride
from fightlog.projections.state import Fighter, State

POINTS = rule(
    "move.points",
    "A hex costs 1 forward and {sideways} otherwise; a hexside costs {hexside}. Each hex is +{crouching:g} "
    "crouching, +{kneeling} kneeling, +{crawling} crawling, +{footing} on bad footing, and "
    "+{obstruction} for each friend or body in it.",
    "B387",
    sideways=Number(2, 1),
    hexside=Number(1),
    crouching=Number(0.5),
    kneeling=Number(2),
    crawling=Number(2),
    footing=Number(1),
    obstruction=Number(1),
)
BLOCKED = rule(
    "move.blocked", "Nobody enters a wall, or goes on through the hex of a foe on their feet.", "B387"
)

_SLOW_POSTURES = ("crouching", "kneeling", "crawling")
# Enough to try every hex and facing within 20 yards.
MAX_SEARCH = 8_000


@frozen
class Route:
    paces: tuple[Pace, ...]
    cost: float
    facing: Direction
    forward: bool = True

    def then(self, pace: Pace, cost: float, *, forward: bool) -> "Route":
        return Route((*self.paces, pace), self.cost + cost, pace.facing, self.forward and forward)


class Ground:
    """The map as one fighter meets it.

    With `plain`, every hex costs 1 and nobody turns. With `rough`, every hex is bad footing.
    The foes in `passing` bar nothing.
    """

    def __init__(
        self,
        state: State,
        fighter: Fighter,
        *,
        plain: bool = False,
        rough: bool = False,
        passing: tuple[str, ...] = (),
    ) -> None:
        self.state = state
        self.plain = plain
        self.rough = rough
        self.costs = POINTS[state]
        self.extra: float = self.costs[fighter.posture] if fighter.posture in _SLOW_POSTURES else 0
        self.foes: dict[Hex, str] = {}
        self.obstructed: dict[Hex, int] = {}
        for other in state.fighters.values():
            if other.name == fighter.name or other.status == "fled" or not knows_of(fighter, other):
                continue
            for at in hexes_of(other):
                if other.side != fighter.side and other.status == "fighting" and other.posture not in LYING:
                    if other.name not in passing:
                        self.foes[at] = other.name
                else:
                    self.obstructed[at] = self.obstructed.get(at, 0) + self.costs.obstruction

    @property
    def least_cost(self) -> float:
        """Of a hex straight ahead, with nothing in it."""
        return 1 if self.plain else 1 + self.extra + self.rough * self.costs.footing

    def pace(self, at: Hex, facing: Direction, direction: Direction) -> tuple[Pace, float]:
        """Going into any front hex is forward, and turns the fighter that way."""
        to = hexes.neighbor(at, direction)
        if self.plain:
            return Pace(to, facing), 1
        forward = hexes.hexsides(facing, direction) <= 1
        cost = (1 if forward else self.costs.sideways) + self.extra + self.obstructed.get(to, 0)
        if self.rough or self.state.terrain.get(to) == "bad-footing":
            cost += self.costs.footing
        return Pace(to, direction if forward else facing), cost


def follow(r: Referee, ground: Ground, at: Hex, facing: Direction, path: Iterable[Stride]) -> Route:
    paces: list[Pace] = []
    total, forward = 0.0, True
    for stride in path:
        if stride == "left" or stride == "right":
            facing = hexes.turned(facing, 1 if stride == "right" else -1)
            total += 0 if ground.plain else ground.costs.hexside
            continue
        if paces and at in ground.foes:
            r.refuse(BLOCKED, f"{ground.foes[at]} bars the way at {at}.")
        forward = forward and hexes.hexsides(facing, stride) <= 1
        pace, cost = ground.pace(at, facing, stride)
        if is_wall(ground.state, pace.to):
            r.refuse(BLOCKED, wall_at(ground.state, pace.to))
        paces.append(pace)
        at, facing, total = pace.to, pace.facing, total + cost
    return Route(tuple(paces), total, facing, forward)


def cheapest(
    ground: Ground,
    start: Hex,
    facing: Direction,
    goal: Hex,
    *,
    forward: bool = False,
    last_turn: Callable[[Route], float] = lambda route: 0,
) -> Route | None:
    """A*, over hex and facing. Of equal paths it takes the one that turns least.

    `last_turn` is what a route has still to pay on arriving, to face as it should.
    """
    if is_wall(ground.state, goal):
        return None
    serial = count()
    heap: list[tuple[float, int, int, int, Hex, Route]] = [(0, 0, 0, 0, start, Route((), 0, facing))]
    seen: set[tuple[Hex, Direction]] = set()
    while heap and len(seen) < MAX_SEARCH:
        _, turns, _, _, at, route = heappop(heap)
        if at == goal:
            return route
        if (at, route.facing) in seen or (route.paces and at in ground.foes):
            continue
        seen.add((at, route.facing))
        for longer in _ways_on(ground, at, route):
            to = longer.paces[-1].to
            if is_wall(ground.state, to) or (to, longer.facing) in seen or (forward and not longer.forward):
                continue
            left = hexes.distance(to, goal)
            estimate = longer.cost + (left * ground.least_cost if left else last_turn(longer))
            turning = turns + hexes.hexsides(route.facing, longer.facing)
            heappush(heap, (estimate, turning, left, next(serial), to, longer))
    return None


def _ways_on(ground: Ground, at: Hex, route: Route) -> Iterator[Route]:
    """One hex more: as the fighter faces, or after turning until it is a front hex."""
    for direction in hexes.nearest_first(route.facing):
        off = hexes.hexsides(route.facing, direction)
        yield route.then(*ground.pace(at, route.facing, direction), forward=off <= 1)
        if off > 1 and not ground.plain:
            pace, cost = ground.pace(at, direction, direction)
            yield route.then(pace, cost + (off - 1) * ground.costs.hexside, forward=True)

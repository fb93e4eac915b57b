"""Fitting a drawing's walls and doors, which are lines, to hexes. Points are yards east and south of 0,0.

Wherever a line runs between the middles of two neighbors, one of them is blocked, so no wall leaks.
That is the one nearer the line, unless a doorway or a narrow passage needs it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import ceil, floor, sqrt

from fightlog.engine.rules.basics.hexes import CLOCKWISE, distance, neighbor
from fightlog.events.freezing import frozen
from fightlog.events.words import Hex

Line = tuple[complex, complex]

_COLUMN = sqrt(3) / 2
# So that no line runs exactly through the middle of a hex.
_NUDGE = 1.3e-5 + 0.7e-5j
# Lines that are meant to meet can fall a hair short.
_OVERLAP = 0.03
# How far round a hex to look for another way, before taking it for a passage.
_DETOUR = 2
# What runs between two hexes is a door, by its number, or else this.
_WALL = -1


@frozen
class Fit:
    """`doors` are in the drawing's order, and one with no room has no hexes. `pinched` block a way."""

    walls: tuple[Hex, ...]
    doors: tuple[tuple[Hex, ...], ...]
    pinched: tuple[Hex, ...]


def middle(at: Hex) -> complex:
    return complex(at.q * _COLUMN, at.r + at.q / 2)


def near(point: complex) -> Iterator[Hex]:
    """At least every hex whose middle is within a yard."""
    for q in range(ceil((point.real - 1) / _COLUMN), floor((point.real + 1) / _COLUMN) + 1):
        for r in range(ceil(point.imag - 1 - q / 2), floor(point.imag + 1 - q / 2) + 1):
            yield Hex(q, r)


def fit(walls: Sequence[Line], doors: Sequence[Line], occupied: Iterable[Hex] = ()) -> Fit:
    """A wall goes round a hex that is `occupied`, if it can."""
    site, taken = _Site(), set(occupied)
    for barrier, line in [*((_WALL, wall) for wall in walls), *enumerate(doors)]:
        site.draw(barrier, line)

    def hang(first: set[int]) -> set[int]:
        """Gives the doors that find no room."""
        site.kept, site.blocked = set(taken), {}
        for door in sorted(range(len(doors)), key=lambda door: door not in first):
            site.hang(door, sum(doors[door]) / 2)
        return set(range(len(doors))) - set(site.blocked.values())

    # Doors side by side can crowd each other out, so those that lose get first pick in a second try.
    if crowded := hang(set()):
        crowded = hang(crowded if len(hang(crowded)) < len(crowded) else set())
    pinched = site.seal()
    hexes: dict[int, list[Hex]] = defaultdict(list)
    for at, barrier in sorted(site.blocked.items()):
        hexes[_WALL if barrier in crowded else barrier].append(at)
    return Fit(tuple(hexes[_WALL]), tuple(tuple(hexes[door]) for door in range(len(doors))), pinched)


def _cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real


def _around(at: Hex) -> list[Hex]:
    return [neighbor(at, way) for way in CLOCKWISE]


class _Site:
    def __init__(self) -> None:
        self.kept: set[Hex] = set()
        self.blocked: dict[Hex, int] = {}
        # For each hex: what parts it from each neighbor, and how near to it a line runs.
        self.parted: dict[Hex, dict[Hex, int]] = defaultdict(dict)
        self.room: dict[Hex, float] = defaultdict(lambda: 1.0)
        self.doorways: dict[int, list[tuple[Hex, Hex]]] = defaultdict(list)

    def draw(self, barrier: int, line: Line) -> None:
        if not (length := abs(line[1] - line[0])):
            return
        way, pieces = (line[1] - line[0]) / length, ceil(length * 2)
        start = line[0] + _NUDGE
        close = {at for step in range(pieces + 1) for at in near(start + way * length * step / pieces)}
        sides = {at: _cross(way, middle(at) - start) for at in sorted(close)}
        for at, side in sides.items():
            for other in _around(at) if side > 0 else ():
                if (far := _cross(way, middle(other) - start)) > 0:
                    continue
                crossing = middle(at) + (middle(other) - middle(at)) * side / (side - far)
                if -_OVERLAP <= ((crossing - start) / way).real <= length + _OVERLAP:
                    self._part(at, other, barrier, side)
                    self._part(other, at, barrier, -far)

    def _part(self, at: Hex, other: Hex, barrier: int, gap: float) -> None:
        # Two doors in one gap would each have to block it, so it counts as wall.
        self.parted[at][other] = barrier if self.parted[at].get(other, barrier) == barrier else _WALL
        self.room[at] = min(self.room[at], gap)
        if barrier != _WALL:
            self.doorways[barrier].append((at, other))

    def _steps(self, at: Hex) -> list[Hex]:
        """The open hexes next to it, with no line between."""
        return [to for to in _around(at) if to not in self.blocked and to not in self.parted[at]]

    def _leaks(self, at: Hex) -> dict[Hex, int]:
        """The neighbors across a line, where neither hex stands for that line or for a wall."""
        ends = self.blocked.get
        return {
            other: barrier
            for other, barrier in self.parted[at].items()
            if not {ends(at), ends(other)} & {barrier, _WALL}
        }

    def hang(self, door: int, center: complex) -> None:
        """Give the door a hex, and keep one open on each side of it."""
        ways = [
            (hinge, before, behind)
            for hinge, behind in self.doorways[door]
            if self.parted[hinge][behind] == door and not {hinge, behind} & self.blocked.keys()
            for before in self._steps(hinge)
            if hinge not in self.kept and self._can_keep(hinge, (hinge, before, behind), door)
        ]
        if ways:
            hinge, *landings = min(ways, key=lambda way: self._awkwardness(way, center))
            self.blocked[hinge] = door
            self.kept |= {hinge, *landings}

    def _can_keep(self, hinge: Hex, way: tuple[Hex, ...], door: int) -> bool:
        return not any(
            (other in way or other in self.kept) and not (barrier == door and hinge in (at, other))
            for at in way
            for other, barrier in self._leaks(at).items()
        )

    def _awkwardness(self, way: tuple[Hex, Hex, Hex], center: complex) -> tuple[int, float]:
        hinge, *landings = way
        dead_ends = sum(not set(self._steps(at)) - {hinge} for at in landings)
        return dead_ends + self._is_passage(hinge), round(
            2 * abs(middle(hinge) - center) - sum(self.room[at] for at in landings), 6
        )

    def _is_passage(self, at: Hex) -> bool:
        """Whether blocking it would part its neighbors from each other."""
        wanted = self._steps(at)
        reached = wanted[:1]
        for here in reached:
            if all(each in reached for each in wanted):
                return False
            reached += [
                to for to in self._steps(here) if to not in reached and 0 < distance(to, at) <= _DETOUR
            ]
        return bool(wanted)

    def seal(self) -> tuple[Hex, ...]:
        """Block hexes until nothing leaks, those that can be spared first. Gives those that could not be."""
        order = sorted(self.parted, key=lambda at: (round(self.room[at], 6), at))
        pinched = []
        # Blocking one hex can leave another a dead end, so each round is made twice.
        for need, _, at in product(("spare", "passage", "kept"), range(2), order):
            if not (leaks := self._leaks(at)) or (at in self.kept and need != "kept"):
                continue
            if at in self.kept or (at not in self.blocked and self._is_passage(at)):
                if need == "spare":
                    continue
                pinched.append(at)
            barriers = set(leaks.values())
            self.blocked[at] = barriers.pop() if len(barriers) == 1 and at not in self.blocked else _WALL
        return tuple(pinched)

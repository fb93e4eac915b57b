"""Geometry on flat-topped hexes."""

import math
from collections.abc import Iterator

from fightlog.engine.errors import Invalid
from fightlog.events.words import Arc, Direction, Hex

# From one corner of the map to the other.
MAX_LINE = 40_000
CLOCKWISE: tuple[Direction, ...] = ("n", "ne", "se", "s", "sw", "nw")
_OFFSETS = dict(zip(CLOCKWISE, ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)), strict=True))


def neighbor(at: Hex, direction: Direction, count: int = 1) -> Hex:
    q, r = _OFFSETS[direction]
    return Hex(at.q + q * count, at.r + r * count)


def distance(a: Hex, b: Hex) -> int:
    q, r = a.q - b.q, a.r - b.r
    return max(abs(q), abs(r), abs(q + r))


def turned(facing: Direction, hexsides: int) -> Direction:
    return CLOCKWISE[(CLOCKWISE.index(facing) + hexsides) % 6]


def hexsides(a: Direction, b: Direction) -> int:
    apart = abs(CLOCKWISE.index(a) - CLOCKWISE.index(b))
    return min(apart, 6 - apart)


def nearest_first(direction: Direction) -> list[Direction]:
    return sorted(CLOCKWISE, key=lambda other: hexsides(direction, other))


def bearing(a: Hex, b: Hex) -> float:
    """Degrees clockwise from north."""
    q, r = b.q - a.q, b.r - a.r
    return round(math.degrees(math.atan2(1.5 * q, -math.sqrt(3) * (r + q / 2))), 6) % 360


def toward(a: Hex, b: Hex) -> Direction:
    return CLOCKWISE[int((bearing(a, b) + 30) // 60) % 6]


def arc_of(at: Hex, facing: Direction, other: Hex) -> Arc:
    """Three neighbors are in front, one at each side and one behind. A boundary goes to the front."""
    angle = (bearing(at, other) - 60 * CLOCKWISE.index(facing)) % 360
    if at == other or angle <= 90 or angle >= 270:
        return "front"
    return "right" if angle <= 150 else "left" if angle >= 210 else "back"


def lines(a: Hex, b: Hex) -> list[list[Hex]]:
    """The hexes that a straight line passes, twice: where it runs along an edge, either side will do."""
    return [list(between(a, b, nudge)) for nudge in (1e-6, -1e-6)]


def between(a: Hex, b: Hex, nudge: float) -> Iterator[Hex]:
    """The hexes that a line passes. The nudge picks a side where it runs along an edge."""
    length = distance(a, b)
    if length > MAX_LINE:
        raise Invalid(f"{a} and {b} are more than {MAX_LINE:,} hexes apart, which is off the map.")
    for step in range(1, length):
        q = a.q + (b.q - a.q) * step / length + nudge
        r = a.r + (b.r - a.r) * step / length + 2 * nudge
        yield min(
            (Hex(x, y) for x in (math.floor(q), math.ceil(q)) for y in (math.floor(r), math.ceil(r))),
            key=lambda near: max(abs(near.q - q), abs(near.r - r), abs(near.q + near.r - q - r)),
        )

"""A body's table of hit locations, as `body=` spells it: a plan's name, or `PART:ROLLS:PENALTY` for each."""

import re
from functools import lru_cache

from fightlog.events.freezing import frozen
from fightlog.events.words import slug

MAX_LEGS = 16
ROLLS = range(3, 19)
SINGLE = ("torso", "skull", "face", "neck", "vitals", "groin", "tail")
PAIRED = ("eye", "arm", "leg", "hand", "foot", "wing", "fin", "foreleg", "hindleg", "forefoot", "hindfoot")

_HUMANOID = (
    "skull:3-4 face:5 right-leg:6-7 right-arm:8 torso:9-10 groin:11 left-arm:12 left-leg:13-14 hand:15 "
    "foot:16 neck:17-18 eye vitals"
)
_BEAST = "skull:3-4 face:5 neck:6 {}:7-8 torso:9-11 {}:12 {}:13-14 foot:15-16 tail:17-18 eye vitals"
PLANS = {
    "humanoid": _HUMANOID,
    "winged-humanoid": f"{_HUMANOID} wing",
    "quadruped": _BEAST.format("foreleg", "groin", "hindleg"),
    "winged-quadruped": _BEAST.format("foreleg", "wing", "hindleg"),
    "avian": _BEAST.format("wing", "groin", "leg"),
    "vermiform": "skull:3-4 face:5 neck:6-8 torso:9-18 eye vitals",
    "fish": "skull:3-4 face:5 fin:6 torso:7-12 fin:13-16 tail:17-18 eye vitals",
    "arachnoid": "skull:3-4 neck:5 face:6 leg:7-8 torso:9-11 groin:12 leg:13-18 eye vitals",
}
_PARTS = {"foreleg": "leg", "hindleg": "leg", "forefoot": "foot", "hindfoot": "foot", "brain": "skull"}
_ROW = re.compile(r"((?:right-|left-)?([a-z]+))(?::(?:(\d\d?)(?:-(\d\d?))?)?(?::([+-]?\d\d?))?)?")


@frozen
class Plan:
    """`by_roll` has a location for each of 3 to 18. `to_hit` has only the penalties that the table states."""

    by_roll: tuple[str, ...]
    parts: frozenset[str]
    to_hit: frozenset[tuple[str, int]]


def part_of(location: str) -> str:
    word = location.rpartition("-")[2]
    return _PARTS.get(word, word)


@lru_cache(maxsize=256)
def read_plan(body: str) -> Plan:
    """Raises ValueError with the reason."""
    rolled: list[tuple[int, str]] = []
    parts, to_hit = {"torso"}, {}
    for row in PLANS.get(slug(body) or "humanoid", body).lower().split():
        found = _ROW.fullmatch(row)
        if not found or found[2] not in (PAIRED if "-" in found[1] else (*SINGLE, *PAIRED)):
            raise ValueError(
                f'"{row}" is no body. Use one of {", ".join(PLANS)}, or a table like "skull:3-5 torso:6-18".'
            )
        location, word, low, high, penalty = found.groups()
        parts.add(part_of(word))
        rolled += [(roll, location) for roll in range(int(low), int(high or low) + 1)] if low else []
        if penalty:
            to_hit[part_of(word)] = int(penalty)
    rolled.sort()
    if [roll for roll, _ in rolled] != list(ROLLS):
        raise ValueError(f'The body "{body}" needs one location for each roll from 3 to 18.')
    return Plan(tuple(location for _, location in rolled), frozenset(parts), frozenset(to_hit.items()))

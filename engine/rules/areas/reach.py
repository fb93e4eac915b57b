"""Whom an explosion, cone or area reaches, on a map or by the distances given."""

import math

from fightlog.engine.commands.figures import read_plain_damage
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, Number, rule
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import SIGHT, hexes_of, is_wall
from fightlog.events.areas import Burst, Spread
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.gear import Damage
from fightlog.events.words import Hex
from fightlog.projections.state import Fighter, State

EXPLOSION = rule(
    "area.explosion",
    "An explosion does full damage to one whom it strikes. Within {radius} yards a die, others divide theirs "
    "by {falloff} x yards, counting at least a yard, with no armor divisor.",
    "B414",
    "reading",
    radius=Number(2),
    falloff=Number(3, 1),
)
FRAGMENTS = rule(
    "area.fragments",
    "Fragments fly {radius} yards a die, and attack at {skill} with range, posture and size, for one more "
    "hit per {margin} of margin. Each cuts a random location. One who is struck takes one with no roll.",
    "B414",
    "reading",
    radius=Number(5),
    skill=Number(15),
    margin=Number(3, 1),
)
CONE = rule(
    "area.cone",
    "A cone widens evenly to its full width at its greatest range, and is at least {least} wide. With no "
    "width stated, it is as wide as it is long.",
    "B413",
    fixed="It is the shape of the attack. Name those whom it catches with also=.",
    least=Number(1),
)
PLACED = rule(
    "area.placed",
    "An area of radius 1 is one hex, and all in it take full damage. With no map, a blast reaches those who "
    "are named or whose `distance` from its target is given. One named with no yards is a yard from an "
    "explosion, or just inside an area.",
    standing="reading",
    fixed=BOOKKEEPING,
)


def around(r: Referee, spread: Spread, middle: str, named: dict[str, int | None]) -> FrozenMap[str, int]:
    """The yards from a fighter, if any, to those whom no map places."""
    given = {middle: 0, **r[middle].apart} if middle and r[middle].at is None else {}
    for name, yards in named.items():
        if name not in r.state.fighters:
            r.stop(PLACED, f"There is nobody called {name}.")
        if yards is not None:
            given[name] = yards
        elif r[name].at is None:
            given.setdefault(name, spread.yards - 1 if spread.kind == "area" else 1)
    return FrozenMap(given)


def blast_radius(state: State, damage: Damage) -> int:
    """Damage that is a plain number counts a die for each 3.5."""
    dice = (damage.dice or math.ceil(damage.adds / 3.5)) * damage.times
    return EXPLOSION[state].radius * dice


def fragment_radius(state: State, spread: Spread) -> int:
    if not spread.fragments:
        return -1
    damage = read_plain_damage(spread.fragments)
    return FRAGMENTS[state].radius * damage.dice * damage.times


def width_at(state: State, burst: Burst, yards: int) -> float:
    widest = burst.spread.yards or burst.length
    return max(CONE[state].least, yards * widest / max(1, burst.length))


def in_cone(state: State, burst: Burst, at: Hex) -> bool:
    apex, toward = burst.apex, burst.at
    if apex is None or toward is None or not 0 < (yards := hexes.distance(apex, at)) <= burst.length:
        return apex == toward == at
    angle = math.radians(hexes.bearing(apex, at) - hexes.bearing(apex, toward))
    q, r = at.q - apex.q, at.r - apex.r
    aside = math.sqrt(q * q + q * r + r * r) * abs(math.sin(angle))
    return math.cos(angle) > 0 and aside <= width_at(state, burst, yards) / 2 + 1e-6


def _covers(state: State, burst: Burst, damage: Damage, yards: int) -> bool:
    if burst.spread.kind == "explosion":
        return yards <= max(blast_radius(state, damage), fragment_radius(state, burst.spread))
    return yards < burst.spread.yards if burst.spread.kind == "area" else yards <= burst.length


def yards_to(r: Referee, burst: Burst, damage: Damage, at: Hex) -> int | None:
    """From the middle, or from a cone's apex. None if the hex is out of reach or behind a wall."""
    source = burst.apex or burst.at
    if source is None or not _covers(r.state, burst, damage, yards := hexes.distance(source, at)):
        return None
    if burst.spread.kind == "cone" and not in_cone(r.state, burst, at):
        return None
    lines = hexes.lines(source, at) if r.state.terrain and r.applies(SIGHT) else [[]]
    return None if all(any(is_wall(r.state, passed) for passed in line) for line in lines) else yards


def _yards_of(r: Referee, burst: Burst, damage: Damage, fighter: Fighter) -> int | None:
    if fighter.name in burst.near:
        yards = burst.near[fighter.name]
        return yards if _covers(r.state, burst, damage, yards) else None
    reached = [yards_to(r, burst, damage, at) for at in hexes_of(fighter)]
    return min((yards for yards in reached if yards is not None), default=None)


def caught_in(r: Referee, burst: Burst, damage: Damage) -> dict[str, int]:
    """All but the one who is struck, nearest first, with their yards."""
    found = {
        fighter.name: yards
        for fighter in r.state.fighters.values()
        if fighter.name != burst.struck and fighter.status not in ("fled", "dead")
        if (yards := _yards_of(r, burst, damage, fighter)) is not None
    }
    return dict(sorted(found.items(), key=lambda each: each[1]))


def leaves_unplaced(state: State, burst: Burst, by: str) -> bool:
    return any(
        fighter.at is None and fighter.status == "fighting" and name not in (*burst.near, burst.struck, by)
        for name, fighter in state.fighters.items()
        if not fighter.hidden
    )

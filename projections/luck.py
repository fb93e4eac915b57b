"""Every roll that a log holds, and each fighter's dice against what fair dice give."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import erfc, sqrt
from typing import NamedTuple

from attrs import frozen

from fightlog.events.entry import Entry
from fightlog.events.refereeing import Replayed, SeedSet, Throw
from fightlog.events.rolls import Roll, Source, SuccessRolled
from fightlog.projections.timeline import Timeline

__all__ = ["Luck", "Rolled", "luck_in", "rolls_in"]

# Below this many dice, the normal curve says little about their sum.
_ENOUGH_DICE = 12


class Rolled(NamedTuple):
    """`serial` counts the fighter's earlier rolls for that purpose. A ruling `reused` earlier dice."""

    entry: Entry
    roll: Roll
    serial: int
    seed: SeedSet | None
    reused: bool


@frozen
class Luck:
    """One fighter's rolls of one `kind` from one `source`. Success rolls want low dice, and damage high.

    `mean` and `fair` are per roll. `chance` is how often fair dice stray as far, either way.
    """

    who: str
    source: Source
    kind: str
    rolls: int
    mean: float
    fair: float
    chance: float | None


def rolls_in(timeline: Timeline) -> Iterator[Rolled]:
    """Oldest first, on every branch, undone ones included."""
    seed: SeedSet | None = None
    thrown: list[Throw] = []
    for entry in timeline.entries:
        for event in entry.events:
            if isinstance(event, SeedSet):
                seed = event
            elif isinstance(event, Replayed):
                thrown = list(event.thrown)
        rolls = [event for event in entry.events if isinstance(event, Roll)]
        if not rolls or entry.parent is None:
            continue
        fighters = timeline.state_before(entry).fighters
        spare = list(timeline.steps[timeline.steps[entry.number].before].spare)
        earlier: Counter[tuple[str, str]] = Counter()
        for roll in rolls:
            serial = fighters[roll.who].rolls.get(roll.purpose, 0) if roll.who in fighters else 0
            reused = not _take(thrown, roll) if entry.replaces else _take(spare, roll)
            yield Rolled(entry, roll, serial + earlier[roll.who, roll.purpose], seed, reused)
            earlier[roll.who, roll.purpose] += 1


def _take(throws: list[Throw], roll: Roll) -> bool:
    found = Throw.of(roll) in throws
    if found:
        throws.remove(Throw.of(roll))
    return found


def luck_in(timeline: Timeline) -> list[Luck]:
    """Each throw counts once: not again after a ruling, nor when the engine repeats it after an undo."""
    groups: defaultdict[tuple[str, Source, str], list[Roll]] = defaultdict(list)
    generated = set()
    for _, roll, serial, seed, reused in rolls_in(timeline):
        key = (seed, serial, Throw.of(roll))
        if reused or key in generated:
            continue
        if roll.source == "engine":
            generated.add(key)
        groups[roll.who, roll.source, _kind_of(roll)].append(roll)
    return [_luck(*group, groups[group]) for group in sorted(groups)]


def _kind_of(roll: Roll) -> str:
    if isinstance(roll, SuccessRolled):
        return "success"
    return "damage" if roll.purpose == "damage" else "other"


def _luck(who: str, source: Source, kind: str, rolls: list[Roll]) -> Luck:
    total = sum(roll.total for roll in rolls)
    fair = sum(roll.dice * (roll.sides + 1) / 2 for roll in rolls)
    variance = sum(roll.dice * (roll.sides**2 - 1) / 12 for roll in rolls)
    chance = None
    if variance and sum(roll.dice for roll in rolls) >= _ENOUGH_DICE:
        # Sums are whole numbers, hence the half.
        chance = erfc(max(0.0, abs(total - fair) - 0.5) / sqrt(2 * variance))
    return Luck(who, source, kind, len(rolls), total / len(rolls), fair / len(rolls), chance)

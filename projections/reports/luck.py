"""Every roll that a log holds, and each fighter's dice against what fair dice give."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import erfc, sqrt
from operator import itemgetter

from fightlog.events.freezing import frozen
from fightlog.events.history import SeedSet
from fightlog.events.rolls import Roll, Source, SuccessRolled
from fightlog.projections.dice_ledger import DiceLedger, Traced
from fightlog.projections.timeline import Timeline

__all__ = ["Luck", "luck_in", "rolls_in"]

# Below this many dice, the normal curve says little about their sum.
_ENOUGH_DICE = 12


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


def rolls_in(timeline: Timeline) -> Iterator[tuple[Traced, SeedSet | None]]:
    """Every roll in the log, with the seed that was in force."""
    seeds = [(e.number, event) for e in timeline.entries for event in e.events if isinstance(event, SeedSet)]
    for traced in DiceLedger(timeline).rolls():
        known = bisect_right(seeds, traced.entry.number, key=itemgetter(0))
        yield traced, seeds[known - 1][1] if known else None


def luck_in(timeline: Timeline) -> list[Luck]:
    return luck_of(throws_in(timeline))


def throws_in(timeline: Timeline) -> Iterator[Roll]:
    """Each throw counts once: not again after a ruling, nor when the engine repeats it after an undo."""
    generated = set()
    for (_, roll, throw, earlier, _), seed in rolls_in(timeline):
        if earlier or (seed, throw) in generated:
            continue
        if roll.source == "engine":
            generated.add((seed, throw))
        yield roll


def luck_of(rolls: Iterable[Roll]) -> list[Luck]:
    groups: defaultdict[tuple[str, Source, str], list[Roll]] = defaultdict(list)
    for roll in rolls:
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

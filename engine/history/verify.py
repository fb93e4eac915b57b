"""Checking a log: its chain, a hash that someone kept, its dice, and what today's rules make of it."""

import re
from collections.abc import Iterator
from contextlib import closing
from os import PathLike
from pathlib import Path

from fightlog.engine.dice import GENERATOR, generate
from fightlog.engine.errors import Invalid
from fightlog.engine.history import packs
from fightlog.engine.history.drafter import Drafter
from fightlog.engine.history.drift import drift_of
from fightlog.engine.history.forgery import suspecting
from fightlog.engine.kernel.referee import Ask
from fightlog.events.errors import LogDamaged
from fightlog.events.freezing import frozen
from fightlog.events.progress import tracked
from fightlog.events.store.pictures import check_pictures
from fightlog.events.store.sqlite import SqliteLog
from fightlog.projections.reports.luck import rolls_in
from fightlog.projections.timeline import Timeline, timeline_in

SHORTEST_HASH = 12


@frozen
class Finding:
    """`entry` is None for damage that belongs to no one entry."""

    entry: int | None
    problem: str


@frozen
class DiceCheck:
    """Engine rolls: how many were `checked`, how many have no seed to check them by, and any that fail."""

    checked: int = 0
    unchecked: int = 0
    wrong: tuple[Finding, ...] = ()


@frozen
class KeptHash:
    """The `entry` that has the hash, if any does, and how many are `following` it."""

    hash: str
    entry: int | None
    following: int


@frozen
class Verification:
    """With `damage`, nothing else was checked. `packs` says how those here differ from the log's.

    With a pack missing, `undecided` entries of play could not be checked for drift.
    """

    entries: int = 0
    head: str = ""
    damage: Finding | None = None
    kept: KeptHash | None = None
    dice: DiceCheck = DiceCheck()
    drift: tuple[Finding, ...] = ()
    packs: tuple[str, ...] = ()
    undecided: int = 0

    def passes(self, *, strict: bool = False) -> bool:
        is_cut = self.kept is not None and self.kept.entry is None
        return not (self.damage or is_cut or self.dice.wrong or (strict and (self.drift or self.undecided)))


def verify(path: str | PathLike[str], head: str | None = None) -> Verification:
    """`head` is a hash that was kept, or its start. Raises LogError if the file is missing or is no log."""
    if head is not None and not re.fullmatch(
        rf"[0-9a-f]{{{SHORTEST_HASH},64}}", head := head.strip().lower()
    ):
        raise Invalid(f"A head hash has {SHORTEST_HASH} to 64 hexadecimal digits, as `verify` prints it.")
    try:
        timeline = timeline_in(Path(path))
        with closing(SqliteLog(Path(path), read_only=True)) as log:
            check_pictures(log, timeline.entries)
        with suspecting(timeline):
            return Verification(
                entries=len(timeline.entries),
                head=timeline.entries[-1].hash if timeline.entries else "",
                kept=_find_hash(timeline, head) if head else None,
                dice=check_dice(timeline),
                drift=tuple(find_drift(timeline)),
                packs=tuple(packs.notices(timeline)),
                undecided=len(packs.undecidable(timeline)),
            )
    except LogDamaged as error:
        return Verification(damage=Finding(error.entry, str(error)))


def _find_hash(timeline: Timeline, start: str) -> KeptHash:
    number = next((entry.number for entry in timeline.entries if entry.hash.startswith(start)), None)
    return KeptHash(start, number, len(timeline.entries) - number if number else 0)


def check_dice(timeline: Timeline) -> DiceCheck:
    """A new roll is what the seed gives for the next serial. A reused one is as it was first rolled."""
    checked, unchecked, wrong = 0, 0, []
    for (entry, roll, throw, earlier, due), seed in rolls_in(timeline):
        if roll.source != "engine":
            continue
        fault = ""
        if earlier:
            fault = f"the roll that it reuses was {earlier.total}" if earlier.total != roll.total else ""
        elif throw.serial != due:
            fault = f"it has the serial {throw.serial}, and the engine would have taken {due}"
        elif seed is None or seed.generator != GENERATOR:
            unchecked += 1
        else:
            checked += 1
            ask = Ask(roll.who, roll.purpose, roll.label, due, False, roll.dice, roll.sides)
            fault = f"the seed gives {total}" if (total := generate(seed.seed, ask)) != roll.total else ""
        if fault:
            told = f"{roll.who}'s roll for {roll.label} is recorded as {roll.total}"
            wrong.append(Finding(entry.number, f"{told}, but {fault}."))
    return DiceCheck(checked, unchecked, tuple(wrong))


def find_drift(timeline: Timeline) -> Iterator[Finding]:
    """Entries of play, live or not, that today's rules would decide otherwise."""
    drafter, undecidable = Drafter(timeline), packs.undecidable(timeline)
    for entry in tracked(timeline.entries, len(timeline.entries), "Deciding each entry again"):
        if (
            entry.parent is not None
            and entry.number not in undecidable
            and (problem := drift_of(drafter, entry))
        ):
            yield Finding(entry.number, problem)

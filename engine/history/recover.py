"""Saving what is sound of a damaged log. The original is only ever read."""

import os
from collections.abc import Iterator
from contextlib import closing
from os import PathLike
from pathlib import Path

from fightlog.events.errors import LogDamaged, LogError
from fightlog.events.freezing import frozen
from fightlog.events.history import DieCalled, Inserted, Replayed, TotalGiven
from fightlog.events.progress import tracked
from fightlog.events.shapes import Event
from fightlog.events.store.entry import NO_HASH, Entry, read_entry
from fightlog.events.store.pictures import LOST, named_in
from fightlog.events.store.salvage import salvage, salvage_pictures
from fightlog.events.store.sqlite import SqliteLog, check_file, rolled_back_copy
from fightlog.projections.timeline import Timeline

__all__ = ["Recovery", "recover"]


@frozen
class Recovery:
    """Entries 1 to `saved` are in the new log, and `head` is the last one's hash.

    `lost` more are known to have followed. The first `unfinished` of those were sound, but belong to a
    ruling whose replay is not whole. The entries `without_picture` are saved, but their pictures were not.
    """

    saved: int
    lost: int
    unfinished: int
    head: str
    without_picture: tuple[int, ...] = ()


def recover(path: str | PathLike[str], to: str | PathLike[str]) -> Recovery:
    """Raises LogError if `to` exists, or if not even the first entry is sound."""
    path, to = Path(path), Path(to)
    check_file(path)
    taken = LogError(f"{to} already exists, and recover never overwrites. Name a new log.")
    if os.path.lexists(to):
        raise taken
    if os.path.realpath(to) in [os.path.realpath(path) + end for end in ("-journal", "-wal", "-shm")]:
        raise LogError(f"{to} would be taken for a part of {path}. Name another file.")
    try:
        with rolled_back_copy(path) as copy:
            chain, counted = _chain(copy)
            sound = list(_that_follow(chain))
            whole = sound[: _before_unfinished_ruling(sound)]
            named = named_in(whole)
            saved = dict(salvage_pictures(copy.read_bytes(), named)) if named else {}
    except OSError as error:
        raise LogError(f"{path} cannot be copied to work on: {error.strerror}.") from error
    if not whole:
        raise LogError(f"{path} does not start with a sound entry, so there is nothing to save.")
    try:
        SqliteLog.create(to, (entry.record for entry in whole), (dict.fromkeys(named, LOST) | saved).items())
    except FileExistsError:
        raise taken from None
    without = tuple(number for sha256, number in named.items() if sha256 not in saved)
    return Recovery(len(whole), counted - len(whole), len(sound) - len(whole), whole[-1].hash, without)


def _chain(copy: Path) -> tuple[list[Entry], int]:
    """The entries that match their hashes, and how many there once were."""
    entries: list[Entry] = []
    try:
        with closing(SqliteLog(copy, read_only=True)) as log:
            for entry in log.entries():
                entries.append(entry)
        return entries, len(entries)
    except LogError:
        # Even a later format may be one flipped bit. Entries from a later release are refused below.
        previous = entries[-1].record.hash if entries else NO_HASH
    found = salvage(copy.read_bytes(), len(entries), previous)
    for record in found.records:
        try:
            entries.append(read_entry(record, record.number, previous, {}))
        except LogDamaged:
            break
        previous = record.hash
    return entries, found.counted


def _that_follow(chain: list[Entry]) -> Iterator[Entry]:
    """A hash shows only that an entry is as it was sealed, and anyone can seal one."""
    timeline = Timeline()
    for entry in tracked(chain, len(chain), "Checking the entries"):
        try:
            timeline.add(entry)
            _ = entry.command
        except LogDamaged:
            return
        yield entry


def _before_unfinished_ruling(entries: list[Entry]) -> int:
    """A ruling and all that it decided again were one declaration, so they stand or fall together."""
    start = end = 0
    for entry in entries:
        start = entry.number if entry.number > end else start
        end = max(end, entry.number + sum(map(_entries_brought, entry.events)))
    return len(entries) if end <= len(entries) else start - 1


def _entries_brought(event: Event) -> int:
    """How many entries must follow the one that holds it. Another die that is called cancels a total's."""
    if isinstance(event, Replayed):
        return len(event.decided)
    return {Inserted: 1, TotalGiven: 1, DieCalled: -1}.get(type(event), 0)

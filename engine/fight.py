"""A fight: its log, and the one way to add to it."""

import warnings
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import Self, TypeVar

from fightlog.engine.commands.base import Declaration, OnTheRecord
from fightlog.engine.commands.history import Redo, Undo
from fightlog.engine.commands.including import Include
from fightlog.engine.errors import Invalid
from fightlog.engine.history import packs
from fightlog.engine.history.drafter import Drafter, drafted, number_of
from fightlog.engine.history.forgery import suspects_the_log
from fightlog.engine.history.while_waiting import (
    act_on_the_record,
    check_decision_stands,
    check_play_is_open,
    play_is_held,
)
from fightlog.engine.kernel.decide import check, decide
from fightlog.engine.notation import names
from fightlog.engine.notation.admitting import admit, files_in, line_of
from fightlog.engine.queries.options import Option, survey
from fightlog.engine.queries.readable import drafter_of
from fightlog.engine.rules.gm.value_paths import Value
from fightlog.events.errors import Conflict, FightlogError, LogError, PackWarning
from fightlog.events.pictures import pictures_in
from fightlog.events.shapes import Event
from fightlog.events.store.entry import Entry
from fightlog.events.store.log import Log, MemoryLog
from fightlog.events.store.pictures import LOST, named_in, sound_picture
from fightlog.events.store.sqlite import SqliteLog
from fightlog.projections.dice_ledger import DiceLedger
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline

T = TypeVar("T")

_HERE = Path()

# The formats know the fight, and not the other way round, so what plays an included file signs up here.
_INCLUDERS: list[Callable[["Fight", Include, Path | None], None]] = []
plays_includes = _INCLUDERS.append


class Fight:
    """`Fight()` lives in memory, and `Fight.open` in a file. One object serves one thread at a time."""

    def __init__(self) -> None:
        self._log: Log = MemoryLog()
        self.timeline = Timeline()
        self.ledger = DiceLedger(self.timeline)

    @classmethod
    def open(cls, path: str | PathLike[str], *, create: bool = False, read_only: bool = False) -> Self:
        """Reads the whole log, checking its chain. Raises LogError if it is missing or not sound."""
        path = Path(path)
        if create and not read_only:
            SqliteLog.create_if_missing(path)
        fight = cls()
        fight._log = SqliteLog(path, read_only=read_only)
        try:
            fight.refresh()
        except BaseException:
            fight.close()
            raise
        for notice in packs.notices(fight.timeline):
            warnings.warn(notice, PackWarning, stacklevel=2)
        return fight

    def close(self) -> None:
        self._log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @suspects_the_log
    def declare(
        self,
        declaration: str | Declaration,
        *,
        after: int | None = None,
        by: str | None = None,
        folder: str | PathLike[str] | None = _HERE,
    ) -> Entry:
        """Decide a line or a typed command, and append it. Whatever is raised, nothing was appended.

        `after` is the last entry that the caller has seen. `by` is a player's fighter. `folder` is where
        the paths in a line start, and None forbids them. A preview's entry has number 0, and is not kept.
        An `include` appends an entry for each line, and gives the first.
        """
        if after is not None and after != self.last:
            self.refresh()
            if after != self.last:
                raise Conflict(after, self.last)
        seen = self.last
        try:
            return self._declare(declaration, by, None if folder is None else Path(folder))
        except FightlogError as error:
            # A refusal made on a stale view is not worth hearing.
            if not isinstance(error, LogError) and self.refresh():
                raise Conflict(seen, self.last) from None
            raise

    def _declare(self, declaration: str | Declaration, by: str | None, folder: Path | None) -> Entry:
        # Read.
        packs.check_packs_are_here(self.timeline)
        files = files_in(folder)
        command, author = admit(declaration, self.state, by, files)
        drafter = Drafter(self.timeline, self.ledger, files)
        check_play_is_open(drafter, command)
        if isinstance(command, Include):
            return self._include(command, folder)
        # Decide.
        if isinstance(command, OnTheRecord):
            drafts = act_on_the_record(drafter, command)
        else:
            dice = drafter.dice_for(command)
            events, state = decide(self.state, command, dice)
            drafts = [drafted(command, dice, events, state)]
            check_decision_stands(drafter, drafts[0])
        packs.check_storable(drafts)
        entries = drafter.seal(drafts, line_of(declaration).strip(), author)
        packs.rehearse(self.timeline, entries, drafts)
        if getattr(drafts[0].command, "preview", False):
            return Entry(entries[0].record._replace(number=0), entries[0].events)
        # Append.
        pictures = {
            each.sha256: each.data for draft in drafts for each in pictures_in(draft.command) if each.data
        }
        self._log.append([entry.record for entry in entries], pictures)
        # Evolve. `decide` folded each event as it went, so the timeline is handed the state that came of it.
        for entry, draft in zip(entries, drafts, strict=True):
            self.timeline.add(entry, draft.state)
        return entries[0]

    def _include(self, command: Include, folder: Path | None) -> Entry:
        """Its lines are declared in a copy of the fight, and appended together once all are accepted."""
        trial = Fight()
        trial._log = brought = MemoryLog()
        for entry in self.entries():
            trial._log.append([entry.record])
            trial.timeline.add(entry)
        trial.timeline.seed = self.timeline.seed
        _INCLUDERS[-1](trial, command, folder)
        entries = trial.timeline.entries[self.last :]
        self._log.append([entry.record for entry in entries], brought.pictures)
        for entry in entries:
            self.timeline.add(entry)
        return entries[0]

    @suspects_the_log
    def check(self, declaration: str | Declaration, *, by: str | None = None) -> Declaration:
        """The command that `declare` would decide, or the error that it would raise. It rolls nothing."""
        packs.check_packs_are_here(self.timeline)
        command, _ = admit(declaration, self.state, by, None)
        check_play_is_open(drafter_of(self), command)
        if not isinstance(command, OnTheRecord):
            check(self.state, command)
        return command

    @suspects_the_log
    def options(self) -> list[Option]:
        """Plain lines that may be declared now. Most take further options."""
        if packs.missing(self.timeline) or play_is_held(drafter_of(self)):
            return []
        return [option for option, refusal in survey(self.state, next_too=True) if refusal is None]

    def undo(self, count: int = 1) -> Entry:
        return self.declare(Undo(count))

    def redo(self, count: int = 1) -> Entry:
        return self.declare(Redo(count))

    @property
    def last(self) -> int:
        """The number of the newest entry, or 0."""
        return len(self.timeline.entries)

    @property
    def state(self) -> State:
        return self.timeline.state

    def state_at(self, entry: int | str) -> State:
        return self.timeline.state_at(number_of(self.timeline, entry))

    @suspects_the_log
    def get(self, path: str, at: int | str | None = None) -> Value:
        """One value, such as `Aiko.hp` or `Aiko.glaive.grip`, now or just after an entry."""
        state = self.state if at is None else self.state_at(at)
        return names.address(state, path).read(state)

    def entry(self, entry: int | str) -> Entry:
        number = number_of(self.timeline, entry)
        if not number:
            raise Invalid("Entries are numbered from 1.")
        return self.timeline.entry(number)

    def picture(self, sha256: str) -> bytes | None:
        """The WebP file that an event names by that hash, or None if the log has no sound copy."""
        return sound_picture(self._log, sha256)

    def entries(self) -> Iterator[Entry]:
        """Oldest first, undone ones included."""
        return map(self.timeline.entry, range(1, self.last + 1))

    def live(self) -> Iterator[Entry]:
        """The entries of play that the present state is folded from."""
        return map(self.timeline.entry, self.timeline.live[1:])

    def fold(self, start: T, function: Callable[[T, Event], T]) -> T:
        """A projection of the caller's own, over the live path."""
        for entry in self.live():
            for event in entry.events:
                start = function(start, event)
        return start

    def replay(self) -> State:
        """The state, read and folded afresh from the log's first entry."""
        timeline = Timeline()
        timeline.catch_up(self._log)
        return timeline.state

    def refresh(self) -> bool:
        """Catch up with what others have appended. Whether there was any."""
        return self.timeline.catch_up(self._log)

    def save_as(self, path: str | PathLike[str]) -> None:
        """Write a copy of the log, whole or not at all. It never overwrites."""
        pictures = ((sha256, self.picture(sha256) or LOST) for sha256 in named_in(self.entries()))
        try:
            SqliteLog.create(Path(path), (entry.record for entry in self.entries()), pictures)
        except FileExistsError:
            raise LogError(f"{path} already exists, and a log is never overwritten.") from None

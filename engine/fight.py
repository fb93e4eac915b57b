"""A fight: its log, and the one way to add to it."""

import time
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import Self, TypeVar

from fightlog.engine import reading
from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.referee import Redo, Undo
from fightlog.engine.errors import Invalid
from fightlog.engine.files import files_in
from fightlog.engine.integrity.forgery import blame_log, suspecting
from fightlog.engine.notation import names
from fightlog.engine.options import Option, survey
from fightlog.engine.players.seats import GM, check_seat, player_of
from fightlog.engine.refereeing.desk import ACTS, Desk, Draft, number_of
from fightlog.engine.refereeing.drafting import check_play_is_open, drafts_of, play_is_held
from fightlog.engine.rules import decide
from fightlog.engine.rules.book import RULES_VERSION
from fightlog.engine.rules.values import Value
from fightlog.engine.rules.waivers import check_waivers
from fightlog.events.codec import pack_command, pack_events
from fightlog.events.entry import NO_HASH, Entry, Record
from fightlog.events.errors import Conflict, FightlogError, LogError
from fightlog.events.log import Log, MemoryLog
from fightlog.events.refereeing import Replayed
from fightlog.events.shapes import Event
from fightlog.events.sqlite import SqliteLog
from fightlog.projections.dice_ledger import DiceLedger
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline

T = TypeVar("T")

_HERE = Path()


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
        return fight

    def close(self) -> None:
        self._log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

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
        """
        if after is not None and after != self.last:
            self.refresh()
            if after != self.last:
                raise Conflict(after, self.last)
        seen = self.last
        try:
            return self._declare(declaration, by, files_in(None if folder is None else Path(folder)))
        except FightlogError as error:
            # A refusal made on a stale view is not worth hearing.
            if (isinstance(error, Conflict) or not isinstance(error, LogError)) and self.refresh():
                raise Conflict(seen, self.last) from None
            raise
        except Exception as error:
            blame_log(self.timeline, error)
            raise

    def check(self, declaration: str | Declaration, *, by: str | None = None) -> Declaration:
        """The command that `declare` would decide, or the error that it would raise. It rolls nothing."""
        with suspecting(self.timeline):
            command, _ = self._admit(declaration, by, None)
            check_play_is_open(desk_of(self), command)
            if type(command) not in ACTS:
                decide.check(self.state, command)
        return command

    def options(self) -> list[Option]:
        """Plain lines that may be declared now. Most take further options."""
        with suspecting(self.timeline):
            if play_is_held(desk_of(self)):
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

    def get(self, path: str, at: int | str | None = None) -> Value:
        """One value, such as `Aiko.hp` or `Aiko.glaive.grip`, now or just after an entry."""
        state = self.state if at is None else self.state_at(at)
        with suspecting(self.timeline):
            return names.address(state, path).read(state)

    def entry(self, entry: int | str) -> Entry:
        number = number_of(self.timeline, entry)
        if not number:
            raise Invalid("Entries are numbered from 1.")
        return self.timeline.entry(number)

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
        for entry in self._log.entries():
            timeline.add(entry)
        return timeline.state

    def refresh(self) -> bool:
        """Catch up with what others have appended. Whether there was any."""
        before = self.last
        for entry in self._log.entries(before, self._last_hash()):
            self.timeline.add(entry)
        return self.last != before

    def save_as(self, path: str | PathLike[str]) -> None:
        """Write a copy of the log, whole or not at all. It never overwrites."""
        try:
            SqliteLog.create(Path(path), (entry.record for entry in self.entries()))
        except FileExistsError:
            raise LogError(f"{path} already exists, and a log is never overwritten.") from None

    def _last_hash(self) -> bytes:
        return self.timeline.entries[-1].record.hash if self.timeline.entries else NO_HASH

    def _admit(
        self, declaration: str | Declaration, by: str | None, files: reading.Files
    ) -> tuple[Declaration, str]:
        player = player_of(self.state, by)
        if player is None:
            command = reading.read(declaration, self.state, files)
            check_waivers(command)
            return command, GM
        command = reading.read_as_player(declaration, self.state, player)
        check_seat(self.state, command, player)
        return command, player

    def _declare(self, declaration: str | Declaration, by: str | None, files: reading.Files) -> Entry:
        command, author = self._admit(declaration, by, files)
        desk = desk_of(self, files)
        drafts = drafts_of(desk, command)
        seeding = (desk.new_seed,) if desk.new_seed else ()
        first = drafts[0]
        line = first.line or reading.line_of(declaration).strip()
        drafts[0] = Draft(
            first.command, seeding + first.events, first.state, first.replaces, line, first.author
        )
        entries = list(self._seal(drafts, author))
        if getattr(first.command, "preview", False):
            return Entry(entries[0].record._replace(number=0), entries[0].events)
        self._log.append([entry.record for entry in entries])
        for entry, draft in zip(entries, drafts, strict=True):
            self.timeline.add(entry, draft.state)
        return entries[0]

    def _seal(self, drafts: list[Draft], author: str) -> Iterator[Entry]:
        now, previous, head = time.time_ns() // 1_000_000, self._last_hash(), self.timeline.head
        for number, draft in enumerate(drafts, self.last + 1):
            parent = None if draft.state is None else head
            command, events = pack_command(draft.command), pack_events(draft.events)
            record = Record(
                number,
                now,
                draft.author or author,
                parent,
                draft.replaces,
                RULES_VERSION,
                draft.line,
                command,
                events,
            )
            record = record.sealed(previous)
            yield Entry(record, draft.events)
            previous = record.hash
            if parent is not None:
                head = number
            elif isinstance(report := draft.events[-1], Replayed):
                head = report.base


def desk_of(fight: Fight, files: reading.Files = None) -> Desk:
    return Desk(fight.timeline, lambda line, state: reading.read(line, state, files), fight.ledger)

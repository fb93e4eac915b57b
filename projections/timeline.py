"""Which entries are live: the tree of play, and where undo, rulings and branches have left its head."""

import gc
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from attrs import Factory, define

from fightlog.events import history as ev
from fightlog.events.errors import LogDamaged
from fightlog.events.packs import PackUsed, UnreadEvent
from fightlog.events.rolls import Roll
from fightlog.events.shapes import Command, Event
from fightlog.events.store.entry import NO_HASH, Entry
from fightlog.events.store.log import Log
from fightlog.events.store.sqlite import SqliteLog
from fightlog.events.words import slug
from fightlog.projections.folds import evolve_all
from fightlog.projections.roster import NOBODY, Roster, joined
from fightlog.projections.state import State

# Undo restores a state instead of reversing events, so any state is this few entries from a kept one.
CHECKPOINT_EVERY = 16


class UndoStep(NamedTuple):
    """What one undo takes back: a declaration, or a ruling with all that it decided again.

    A step is named by its entry's number. `queue` is what a stopped replay has still to decide,
    and `spare` the dice that a ruling left over for the action under way. `amended` stands in for the
    first of the queue.
    """

    before: int
    head: int
    queue: tuple[int, ...] = ()
    spare: tuple[ev.BareRoll, ...] = ()
    amended: Command | None = None


@define
class Branch:
    """`upheld` are the entries that upheld a ruling here, or before this branch parted."""

    name: str
    step: int = 0
    redo: list[int] = Factory(list)
    upheld: set[int] = Factory(set)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Entries and states hold no cycles, and looking for some would go over a long log again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Timeline:
    """An index over a log's entries, fed one at a time. Entry 0 is the empty fight."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.live: list[int] = [0]
        self.marks: dict[str, int] = {}
        self.seed: ev.SeedSet | None = None
        self.branch = Branch("main")
        self.branches = {"main": self.branch}
        self.steps = {0: UndoStep(0, 0)}
        self.disputes: dict[int, ev.Disputed] = {}
        # For a ruling and each entry that it decided, the ruling.
        self.ruled: dict[int, int] = {}
        # The declaration that waits for a table die, and the entry that says so.
        self.called: tuple[int, ev.DieCalled] | None = None
        # Each pack and version that any entry names, and the packs that have an event passed over.
        self.packs: list[tuple[str, int]] = []
        self.unread: set[str] = set()
        self._inserting = 0
        self._rosters = {0: NOBODY}
        self._verdicts: list[tuple[int, int]] = []
        self._versions: dict[int, list[int]] = {}
        self._depth = {0: 0}
        self._head_after = [0]
        self._checkpoints = {0: State()}
        self._latest = self._looked_at = (0, State())
        self._fates: dict[int, str] | None = None

    @property
    def head(self) -> int:
        return self.live[-1]

    @property
    def queue(self) -> tuple[int, ...]:
        return self.steps[self.branch.step].queue

    @property
    def amended(self) -> Command | None:
        return self.steps[self.branch.step].amended

    @property
    def state(self) -> State:
        if self._latest[0] != self.head:
            self._latest = (self.head, self.state_at(self.head))
        return self._latest[1]

    @property
    def last_hash(self) -> bytes:
        return self.entries[-1].record.hash if self.entries else NO_HASH

    def catch_up(self, log: Log) -> bool:
        """Add the entries that the log has beyond these. Whether there were any."""
        before = len(self.entries)
        with _collector_paused():
            for entry in log.entries(before, self.last_hash):
                self.add(entry)
        return len(self.entries) != before

    def entry(self, number: int) -> Entry:
        return self.entries[number - 1]

    def head_after(self, number: int) -> int:
        """The entry itself if it is one of play; otherwise where it left the head."""
        return self._head_after[number]

    def roster(self, number: int) -> Roster:
        """Who is who, just after an entry of play."""
        return self._rosters[number]

    def decided_by(self, ruling: int) -> range:
        """The entries that a ruling put on the path. Any other entry has none."""
        is_ruling = self.ruled.get(ruling) == ruling
        return range(ruling + 1, self.steps[ruling].head + 1) if is_ruling else range(0)

    def is_live(self, number: int) -> bool:
        depth = self._depth.get(number)
        return depth is not None and depth < len(self.live) and self.live[depth] == number

    def live_after(self, number: int) -> list[int]:
        return self.live[self._depth[number] + 1 :]

    def versions(self, number: int) -> list[int]:
        """Every entry that decides the same declaration, oldest first."""
        return self._versions.get(number, [number])

    def live_version(self, number: int) -> int | None:
        if self.is_live(number):
            return number
        return next((version for version in self.versions(number) if self.is_live(version)), None)

    def lineage(self, number: int) -> Iterator[int]:
        """An entry, then the one that it replaced, and so on back to the declaration as first made."""
        while number:
            yield number
            number = self.entry(number).replaces or 0

    def path_to(self, number: int) -> list[int]:
        """The entries of play that the state after an entry is folded from, oldest first."""
        path, number = [], self._head_after[number]
        while number:
            path.append(number)
            number = self.entry(number).parent or 0
        return path[::-1]

    def steps_back(self, branch: Branch | None = None) -> Iterator[int]:
        """The steps that undo would take back, newest first."""
        step = (branch or self.branch).step
        while step:
            yield step
            step = self.steps[step].before

    def fate(self, number: int) -> str:
        """Why an entry is no part of the fight as it stands: `undone`, `replaced by #9`. Else empty.

        A ruling can be undone like play. Other entries outside play, such as marks, always stand.
        """
        if number not in self.steps or self.is_live(number):
            return ""
        if self._fates is None:
            self._fates = self._find_fates()
        return self._fates.get(number, "undone")

    def verdict_on(self, dispute: int) -> int | None:
        """The entry that settled a dispute. A verdict holds only on its own line of play, while it stands.

        Where the disputed entry is no part of this line, there is nothing to settle, so any verdict does.
        """
        versions = self.versions(self.disputes[dispute].entry)
        later = (at for at, entry in self._verdicts if at > dispute and entry in versions)
        elsewhere = self.live_version(versions[0]) is None
        return next((at for at in later if elsewhere or self._holds_here(at)), None)

    def open_disputes(self) -> dict[int, ev.Disputed]:
        """By their own entry numbers."""
        return {at: dispute for at, dispute in self.disputes.items() if self.verdict_on(at) is None}

    def state_at(self, number: int) -> State:
        """The state just after an entry, as it was recorded, whether or not that is live now."""
        number = wanted = self._head_after[number]
        if number == self._latest[0]:
            return self._latest[1]
        # Readers go through a log in order, so the last state asked for is usually one entry back.
        known, state = self._looked_at
        path = []
        while number != known and number not in self._checkpoints:
            path.append(self.entry(number))
            number = path[-1].parent or 0
        state = self._checkpoints.get(number, state)
        for entry in reversed(path):
            state = evolve_all(state, entry.events)
        self._looked_at = (wanted, state)
        return state

    def state_before(self, entry: Entry) -> State:
        """For a preview, which has no number, that is the state now."""
        if not entry.number:
            return self.state
        return self.state_at(entry.number - 1 if entry.parent is None else entry.parent)

    def add(self, entry: Entry, state: State | None = None) -> None:
        """`state` is the state after a play entry, where the caller has it already."""
        try:
            if entry.parent is not None:
                self._grow(entry, entry.parent, state)
            self.entries.append(entry)
            for event in entry.events:
                if type(event) is ev.SeedSet:
                    self.seed = event
                elif type(event) is PackUsed and (event.name, event.version) not in self.packs:
                    self.packs.append((event.name, event.version))
                elif type(event) is UnreadEvent:
                    self.unread.add(event.pack)
                elif entry.parent is None:
                    self._note(entry.number, event)
        except (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, AssertionError) as error:
            # Left out, it is met again by every refresh, and nothing is ever appended after it.
            del self.entries[entry.number - 1 :]
            raise LogDamaged.at(entry.number, "it does not follow from those before") from error
        self._head_after.append(self.head)
        self._fates = None

    def _holds_here(self, verdict: int) -> bool:
        return not self.fate(verdict) if verdict in self.ruled else verdict in self.branch.upheld

    def _history(self, branch: Branch) -> set[int]:
        """Every entry of play and every ruling that made a branch what it is, replaced ones too."""
        steps = list(self.steps_back(branch))
        tips = {*self.path_to(self.steps[branch.step].head), *steps}
        tips.update(number for step in steps for number in self.decided_by(step))
        history = {version for number in tips for version in self.lineage(number)}
        # A ruling comes just before the first entry that it decided.
        return history | {number - 1 for number in history if number in self.decided_by(number - 1)[:1]}

    def _find_fates(self) -> dict[int, str]:
        fates: dict[int, str] = {}
        for branch in reversed(self.branches.values()):
            if branch is not self.branch:
                fates |= dict.fromkeys(self._history(branch), f"on the branch {branch.name}")
        for number in sorted(self._history(self.branch)):
            entry = self.entry(number)
            fates[number] = "" if entry.parent is None else "undone"
            for event in entry.events:
                if isinstance(event, ev.Replayed):
                    fates |= {each.entry: f"skipped by #{number}" for each in event.skipped}
                elif isinstance(event, ev.Omitted):
                    fates |= dict.fromkeys((event.entry, *event.answers), f"omitted by #{number}")
            if entry.replaces:
                fates[entry.replaces] = f"replaced by #{number}"
        return fates | dict.fromkeys(self.queue, "queued")

    def _grow(self, entry: Entry, parent: int, state: State | None) -> None:
        number, branch = entry.number, self.branch
        if parent != self.head:
            raise ValueError(parent)
        if state is None:
            state = evolve_all(self.state_at(parent), entry.events)
        self._depth[number] = len(self.live)
        if len(self.live) % CHECKPOINT_EVERY == 0:
            self._checkpoints[number] = state
        self._latest = (number, state)
        self.live.append(number)
        roster = self._rosters[parent]
        if len(state.fighters) != len(roster):
            roster = joined(roster, state.fighters, self.versions(entry.replaces or number)[0])
        self._rosters[number] = roster
        if entry.replaces is None and number != self._inserting:
            spare = unspent(self.steps[branch.step].spare, entry) if state.pending else ()
            self._take_step(number, UndoStep(branch.step, number, self.queue, spare, self.amended))
            return
        # The ruling just before it is the step. This one is stood at only after `undo to=`.
        self.steps[number] = UndoStep(parent, number)
        self.steps[branch.step] = self.steps[branch.step]._replace(head=number)
        self._head_after[branch.step] = number
        self.ruled[number] = self.ruled[branch.step]
        if entry.replaces:
            self._versions[number] = self._versions.setdefault(entry.replaces, [entry.replaces])
            self._versions[number].append(number)

    def _take_step(self, number: int, step: UndoStep) -> None:
        self.steps[number] = step
        self.branch.step = number
        self.branch.redo.clear()

    def _note(self, number: int, event: Event) -> None:
        match event:
            case ev.Marked():
                self.marks[slug(event.name)] = self.steps[event.entry].head
            case ev.Undone():
                self.branch.redo.extend(event.steps)
                self._stand_at(event.to)
            case ev.Redone():
                del self.branch.redo[-len(event.steps) :]
                self._stand_at(event.steps[-1])
            case ev.Branched():
                self.branch = self.branches[slug(event.name)] = Branch(
                    event.name, upheld={*self.branch.upheld}
                )
                self._stand_at(event.start)
            case ev.Switched():
                self.branch = self.branches[slug(event.name)]
                self._stand_at(self.branch.step)
            case ev.Disputed():
                self.disputes[number] = event
            case ev.Upheld():
                self._verdicts.append((number, event.entry))
                self.branch.upheld.add(number)
            case ev.Overruled() | ev.Omitted():
                self._verdicts.append((number, event.entry))
            case ev.Inserted():
                self._inserting = number + 1
            case ev.DieCalled():
                self.called = number, event
            case ev.TotalGiven() | ev.DeclarationWithdrawn():
                self.called = None
            case ev.Replayed():
                if number in self.steps:
                    raise ValueError("a step cannot follow itself")
                queue = tuple(each.entry for each in event.queued)
                self._take_step(
                    number, UndoStep(self.branch.step, event.base, queue, event.spare, event.amended)
                )
                self._stand_at(number)
                self.ruled[number] = number

    def _stand_at(self, step: int) -> None:
        self.branch.step, head = step, self.steps[step].head
        missing = []
        while not self.is_live(head):
            if head not in self._depth:
                raise KeyError(head)
            missing.append(head)
            head = self.entry(head).parent or 0
        del self.live[self._depth[head] + 1 :]
        self.live.extend(reversed(missing))


def timeline_in(path: Path) -> Timeline:
    """Of a log that is only read."""
    timeline = Timeline()
    with closing(SqliteLog(path, read_only=True)) as log:
        timeline.catch_up(log)
    return timeline


def acts_in(entry: Entry) -> list[Event]:
    """What an entry outside play does. A ruling may come with a seed, a withdrawal and its report."""
    acts = [event for event in entry.events if not isinstance(event, ev.SeedSet)]
    return acts[:-1] if any(isinstance(event, ev.Mending) for event in acts) else acts


def act_in(entry: Entry) -> Event | None:
    return next(reversed(acts_in(entry)), None)


def throws_in(entry: Entry) -> list[ev.BareRoll]:
    return [ev.BareRoll.of(event) for event in entry.events if isinstance(event, Roll)]


def unspent(spare: tuple[ev.BareRoll, ...], entry: Entry) -> tuple[ev.BareRoll, ...]:
    left = list(spare)
    for made in throws_in(entry) if spare else ():
        if spent := next((throw for throw in left if throw.key == made.key), None):
            left.remove(spent)
    return tuple(left)

"""Which entries are live: the tree of play, and where undo, rulings and branches have left its head."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import Factory, define

from fightlog.events import refereeing as ev
from fightlog.events.entry import Entry
from fightlog.events.errors import LogDamaged
from fightlog.events.shapes import Event
from fightlog.events.words import slug
from fightlog.projections.folds import evolve_all
from fightlog.projections.state import State

# Undo restores a state instead of reversing events, so any state is this few entries from a kept one.
CHECKPOINT_EVERY = 16


class Step(NamedTuple):
    """What one undo takes back: a declaration, or a ruling with all that it decided again.

    A step is named by its entry's number. `queue` is what a stopped replay has still to decide.
    """

    before: int
    head: int
    queue: tuple[int, ...] = ()


@define
class Branch:
    name: str
    step: int = 0
    redo: list[int] = Factory(list)


class Timeline:
    """An index over a log's entries, fed one at a time. Entry 0 is the empty fight."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.live: list[int] = [0]
        self.marks: dict[str, int] = {}
        self.seed: ev.SeedSet | None = None
        self.branch = Branch("main")
        self.branches = {"main": self.branch}
        self.steps = {0: Step(0, 0)}
        self._disputes: dict[int, ev.Disputed] = {}
        self._verdicts: list[tuple[int, int, bool]] = []
        self._versions: dict[int, list[int]] = {}
        self._depth = {0: 0}
        self._head_after = [0]
        self._checkpoints = {0: State()}
        self._latest = (0, State())

    @property
    def head(self) -> int:
        return self.live[-1]

    @property
    def queue(self) -> tuple[int, ...]:
        return self.steps[self.branch.step].queue

    @property
    def state(self) -> State:
        if self._latest[0] != self.head:
            self._latest = (self.head, self.state_at(self.head))
        return self._latest[1]

    def entry(self, number: int) -> Entry:
        return self.entries[number - 1]

    def head_after(self, number: int) -> int:
        """The entry itself if it is one of play; otherwise where it left the head."""
        return self._head_after[number]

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

    def steps_back(self) -> Iterator[int]:
        """The steps that undo would take back, newest first."""
        step = self.branch.step
        while step:
            yield step
            step = self.steps[step].before

    def open_disputes(self) -> dict[int, ev.Disputed]:
        """By their own entry numbers. An overrule settles a dispute only while its new version stands."""
        return {
            number: dispute
            for number, dispute in self._disputes.items()
            if not any(
                at > number and entry in self.versions(dispute.entry) and (upheld or self._stands(at, entry))
                for at, entry, upheld in self._verdicts
            )
        }

    def state_at(self, number: int) -> State:
        """The state just after an entry, as it was recorded, whether or not that is live now."""
        number = self._head_after[number]
        if number == self._latest[0]:
            return self._latest[1]
        path = []
        while number not in self._checkpoints:
            path.append(self.entry(number))
            number = path[-1].parent or 0
        state = self._checkpoints[number]
        for entry in reversed(path):
            state = evolve_all(state, entry.events)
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
                elif entry.parent is None:
                    self._referee(entry.number, event)
        except (LookupError, ValueError, TypeError) as error:
            problem = f"The log is damaged at entry #{entry.number}: it does not follow from those before."
            raise LogDamaged(problem, entry.number) from error
        self._head_after.append(self.head)

    def _stands(self, ruling: int, entry: int) -> bool:
        return (self.live_version(entry) or 0) > ruling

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
        if entry.replaces is None:
            self._take_step(number, Step(branch.step, number, self.queue))
            return
        # The ruling just before it is the step. This one is stood at only after `undo to=`.
        self.steps[number] = Step(parent, number)
        self.steps[branch.step] = self.steps[branch.step]._replace(head=number)
        self._head_after[branch.step] = number
        self._versions[number] = self._versions.setdefault(entry.replaces, [entry.replaces])
        self._versions[number].append(number)

    def _take_step(self, number: int, step: Step) -> None:
        self.steps[number] = step
        self.branch.step = number
        self.branch.redo.clear()

    def _referee(self, number: int, event: Event) -> None:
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
                self.branch = self.branches[slug(event.name)] = Branch(event.name)
                self._stand_at(event.start)
            case ev.Switched():
                self.branch = self.branches[slug(event.name)]
                self._stand_at(self.branch.step)
            case ev.Disputed():
                self._disputes[number] = event
            case ev.Upheld() | ev.Overruled():
                self._verdicts.append((number, event.entry, isinstance(event, ev.Upheld)))
            case ev.Replayed():
                self._take_step(number, Step(self.branch.step, event.base, event.queued))
                self._stand_at(number)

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

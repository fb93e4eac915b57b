"""Which entries are live: the tree of play, and where undo and redo have left its head."""

from collections.abc import Iterator

from fightlog.events.entry import Entry
from fightlog.events.errors import LogDamaged
from fightlog.events.refereeing import Marked, Redone, SeedSet, Undone
from fightlog.events.shapes import Event
from fightlog.events.words import slug
from fightlog.projections.folds import evolve_all
from fightlog.projections.state import State

# Undo restores a state instead of reversing events, so any state is this few entries from a kept one.
CHECKPOINT_EVERY = 16


class Timeline:
    """An index over a log's entries, fed one at a time. Entry 0 is the empty fight.

    A *step* is what one undo takes back, and is named by its entry's number.
    """

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.live: list[int] = [0]
        self.marks: dict[str, int] = {}
        self.seed: SeedSet | None = None
        self.step = 0
        self.redo: list[int] = []
        self._before: dict[int, int] = {}
        self._depth: dict[int, int] = {0: 0}
        self._head_after: list[int] = [0]
        self._checkpoints: dict[int, State] = {0: State()}
        self._latest = (0, State())

    @property
    def head(self) -> int:
        return self.live[-1]

    @property
    def state(self) -> State:
        if self._latest[0] != self.head:
            self._latest = (self.head, self.state_at(self.head))
        return self._latest[1]

    def entry(self, number: int) -> Entry:
        return self.entries[number - 1]

    def is_live(self, number: int) -> bool:
        depth = self._depth.get(number)
        return depth is not None and depth < len(self.live) and self.live[depth] == number

    def steps_back(self) -> Iterator[int]:
        """The steps that undo would take back, newest first."""
        step = self.step
        while step:
            yield step
            step = self._before[step]

    def before(self, step: int) -> int:
        return self._before[step]

    def state_at(self, number: int) -> State:
        """The state just after an entry, as it was recorded, whether or not that is live now."""
        if number not in self._depth:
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

    def add(self, entry: Entry, state: State | None = None) -> None:
        """`state` is the state after a play entry, where the caller has it already."""
        try:
            if entry.parent is not None:
                self._grow(entry, entry.parent, state)
            self.entries.append(entry)
            for event in entry.events:
                if type(event) is SeedSet:
                    self.seed = event
                elif entry.parent is None:
                    self._referee(event)
        except (LookupError, ValueError) as error:
            problem = f"The log is damaged at entry #{entry.number}: it does not follow from those before."
            raise LogDamaged(problem, entry.number) from error
        self._head_after.append(self.head)

    def _grow(self, entry: Entry, parent: int, state: State | None) -> None:
        number = entry.number
        if parent != self.head:
            raise ValueError(parent)
        if state is None:
            state = evolve_all(self.state_at(parent), entry.events)
        self._depth[number] = len(self.live)
        if len(self.live) % CHECKPOINT_EVERY == 0:
            self._checkpoints[number] = state
        self._latest = (number, state)
        self.live.append(number)
        self._before[number] = self.step
        self.step = number
        self.redo.clear()

    def _referee(self, event: Event) -> None:
        match event:
            case Marked():
                self.marks[slug(event.name)] = event.entry
            case Undone():
                self.redo.extend(event.steps)
                self._stand_at(event.to)
            case Redone():
                del self.redo[-len(event.steps) :]
                self._stand_at(event.steps[-1])

    def _stand_at(self, step: int) -> None:
        self.step = head = step
        missing = []
        while not self.is_live(head):
            if head not in self._depth:
                raise KeyError(head)
            missing.append(head)
            head = self.entry(head).parent or 0
        del self.live[self._depth[head] + 1 :]
        self.live.extend(reversed(missing))

"""Which dice a line of play has used, and where each roll in a log came from.

An engine roll is known by its fighter, purpose and serial. The serial is the count of such rolls on the
path before it, until a ruling parts the two. From then on the roll states it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import count
from typing import NamedTuple

from fightlog.events.copying import but
from fightlog.events.history import BareRoll, Replayed
from fightlog.events.progress import tracked
from fightlog.events.rolls import Roll
from fightlog.events.store.entry import Entry
from fightlog.projections.roster import Roster, renamed
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline, throws_in, unspent

Serial = tuple[str, str, int]

# Before these rules no roll stated its serial, so only its total tells which one was reused.
_SERIALS_SINCE = 2


class Traced(NamedTuple):
    """A roll and its `throw`. That reuses an `earlier` one, or else should have the serial that is `due`."""

    entry: Entry
    roll: Roll
    throw: BareRoll
    earlier: BareRoll | None
    due: int


def first_free(asked: Serial, *taken: Set[Serial]) -> int:
    who, purpose, least = asked
    return next(n for n in count(least) if not any((who, purpose, n) in each for each in taken))


def serials_of(throws: Iterable[BareRoll]) -> set[Serial]:
    return {(throw.who, throw.purpose, throw.serial) for throw in throws if throw.serial is not None}


def under_new_names(taken: Set[Serial], names: Mapping[str, str]) -> set[Serial]:
    return {(names[who], purpose, n) for who, purpose, n in taken if who in names} if names else set()


def _counted(state: State, throws: Iterable[BareRoll]) -> Iterator[tuple[BareRoll, int]]:
    """Each with the count of such rolls before it, were they made in that order from that state."""
    earlier: Counter[tuple[str, str]] = Counter()
    for throw in throws:
        fighter = state.fighters.get(throw.who)
        yield (
            throw,
            earlier[throw.who, throw.purpose] + (fighter.rolls.get(throw.purpose, 0) if fighter else 0),
        )
        earlier[throw.who, throw.purpose] += 1


def with_serials(state: State, throws: Iterable[BareRoll]) -> list[BareRoll]:
    return [
        but(throw, serial=n) if throw.source == "engine" and throw.serial is None else throw
        for throw, n in _counted(state, throws)
    ]


def as_stored(state: State, throws: Iterable[BareRoll]) -> tuple[BareRoll, ...]:
    """The inverse of `with_serials`."""
    return tuple(but(each, serial=None) if each.serial == n else each for each, n in _counted(state, throws))


def actions_among(timeline: Timeline, numbers: Sequence[int]) -> list[list[int]]:
    """The entries in runs, each an action with its answers."""
    actions: list[list[int]] = []
    for number in numbers:
        if not actions or not timeline.state_before(timeline.entry(number)).pending:
            actions.append([])
        actions[-1].append(number)
    return actions


class DiceLedger:
    """It reads a timeline only when asked, and a fight with no ruling costs it nothing."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._dice: dict[int, list[BareRoll]] = {}
        self._spare: dict[int, list[BareRoll]] = {}
        self._latest: tuple[int, set[Serial]] = (0, set())
        self._read_to = 0

    def dice_of(self, number: int, roster: Roster | None = None) -> list[BareRoll]:
        """An entry's dice with their serials, under the names that the fighters have in `roster`."""
        self._read_older_rulings()
        timeline, entry = self._timeline, self._timeline.entry(number)
        if number not in self._dice:
            throws = throws_in(entry)
            self._dice[number] = throws and with_serials(timeline.state_before(entry), throws)
        return _called(self._dice[number], renamed(timeline.roster(number), roster) if roster else {})

    def spare(self, step: int, roster: Roster | None = None) -> list[BareRoll]:
        """The dice that a ruling left for the action under way."""
        timeline, since = self._timeline, []
        if not timeline.steps[step].spare:
            return []
        self._read_older_rulings()
        while step not in timeline.ruled:
            since.append(timeline.entry(step))
            step = timeline.steps[step].before
        head, left = timeline.steps[step].head, timeline.steps[step].spare
        left = tuple(self._spare.get(step) or with_serials(timeline.state_at(head), left))
        for entry in reversed(since):
            left = unspent(left, entry)
        return _called(left, renamed(timeline.roster(head), roster) if roster else {})

    def taken(self, step: int) -> Set[Serial]:
        """The serials that a new roll must pass over, beyond those below the count. Use it at once."""
        timeline, way, at = self._timeline, [], step
        first = next(iter(timeline.ruled), step + 1)
        while at >= first and at != self._latest[0]:
            way.append(at)
            at = timeline.steps[timeline.ruled.get(at, at)].before
        taken = self._latest[1] if at == self._latest[0] else set()
        for each in reversed(way):
            if each not in timeline.ruled:
                taken |= serials_of(throws_in(timeline.entry(each)))
                continue
            ruling = timeline.ruled[each]
            taken |= self._set_aside_by(ruling)
            for number in timeline.decided_by(ruling):
                taken |= self._renaming(number, taken) | serials_of(self.dice_of(number))
            # An undo into a replay gives back what follows, as any undo does.
            for number in timeline.decided_by(ruling) if each != ruling else ():
                taken -= serials_of(self.dice_of(number)) if number > each else set()
        self._latest = step, taken
        return taken

    def rolls(self) -> Iterator[Traced]:
        """Oldest first, on every branch, undone ones included."""
        timeline = self._timeline
        self._read_older_rulings()
        for entry in tracked(timeline.entries, len(timeline.entries), "Tracing the dice"):
            number = entry.number
            if timeline.ruled.get(number) == number:
                yield from self._replay_of(number)
            elif entry.parent is not None and number not in timeline.ruled:
                step = timeline.steps[number].before
                yield from self._trace(entry, self.spare(step), self.taken(step))

    def _replay_of(self, ruling: int) -> Iterator[Traced]:
        timeline = self._timeline
        taken = {*self.taken(timeline.steps[ruling].before), *self._set_aside_by(ruling)}
        hands = self._hands(ruling)
        for entry in map(timeline.entry, timeline.decided_by(ruling)):
            taken |= self._renaming(entry.number, taken)
            yield from self._trace(entry, hands.get(entry.replaces or 0, []), taken)
            taken |= serials_of(self.dice_of(entry.number))

    def _trace(self, entry: Entry, hand: list[BareRoll], taken: Set[Serial]) -> Iterator[Traced]:
        """What is reused leaves the `hand`."""
        rolls = [event for event in entry.events if isinstance(event, Roll)]
        if not rolls:
            return
        before, own = self._timeline.state_before(entry), set[Serial]()
        states_serials = entry.rules >= _SERIALS_SINCE
        for roll, (throw, n) in zip(rolls, _counted(before, throws_in(entry)), strict=True):
            due = first_free((roll.who, roll.purpose, n), taken, own) if states_serials else n
            if roll.source == "engine" and roll.serial is None:
                throw = but(throw, serial=n)
            earlier = _same_die(throw, hand, by_serial=states_serials and roll.source == "engine")
            if earlier:
                hand.remove(earlier)
                throw = but(throw, serial=earlier.serial)
            own |= serials_of([throw])
            yield Traced(entry, roll, throw, earlier, due)

    def _hands(self, ruling: int) -> dict[int, list[BareRoll]]:
        """For each entry that a ruling took up, the dice that were there to reuse."""
        timeline, entry = self._timeline, self._timeline.entry(ruling)
        report, step = _report_in(entry), timeline.steps[timeline.steps[ruling].before]
        roster: Roster | None = timeline.roster(timeline.steps[ruling].head)
        runs = [[*report.decided, *(each.entry for each in (*report.skipped, *report.queued))]]
        if entry.rules < _SERIALS_SINCE:
            roster, runs = None, actions_among(timeline, [*self._taken_off(ruling), *step.queue])
        hands: dict[int, list[BareRoll]] = {}
        for run in runs:
            hand = self.spare(timeline.steps[ruling].before, roster)
            for number in run:
                versions: Counter[BareRoll] = Counter()
                for version in timeline.lineage(number):
                    versions |= Counter(self.dice_of(version, roster))
                hand += versions.elements()
            hands |= dict.fromkeys(run, hand)
        return hands

    def _taken_off(self, ruling: int) -> list[int]:
        timeline, base = self._timeline, _report_in(self._timeline.entry(ruling)).base
        numbers, number = [], timeline.steps[timeline.steps[ruling].before].head
        while number > base:
            numbers.append(number)
            number = timeline.entry(number).parent or 0
        return numbers[::-1]

    def _set_aside_by(self, ruling: int) -> set[Serial]:
        return serials_of(throw for number in self._taken_off(ruling) for throw in self.dice_of(number))

    def _renaming(self, number: int, taken: Set[Serial]) -> set[Serial]:
        """A fighter's serials go with them to a new name."""
        timeline, entry = self._timeline, self._timeline.entry(number)
        roster = timeline.roster(number)
        if not entry.replaces or roster is timeline.roster(entry.parent or 0):
            return set()
        return under_new_names(taken, renamed(timeline.roster(entry.replaces), roster))

    def _read_older_rulings(self) -> None:
        """Find the serials that rules 1 left unsaid, in order, so that each ruling builds on those before."""
        timeline, start = self._timeline, self._read_to
        self._read_to = len(timeline.entries)
        for entry in timeline.entries[start:] if timeline.ruled else ():
            number = entry.number
            if entry.rules >= _SERIALS_SINCE or number not in timeline.steps:
                continue
            if timeline.ruled.get(number) == number:
                self._read_older_ruling(number)
            elif number not in timeline.ruled and (spare := self.spare(timeline.steps[number].before)):
                self._dice[number] = [each.throw for each in self._trace(entry, spare, set())]

    def _read_older_ruling(self, ruling: int) -> None:
        timeline, hands = self._timeline, self._hands(ruling)
        hand = self.spare(timeline.steps[ruling].before)
        for entry in map(timeline.entry, timeline.decided_by(ruling)):
            hand = hands.get(entry.replaces or 0, [])
            self._dice[entry.number] = [each.throw for each in self._trace(entry, hand, set())]
        left = timeline.steps[ruling].spare
        self._spare[ruling] = [_same_die(throw, hand, by_serial=False) or throw for throw in left]


def _report_in(ruling: Entry) -> Replayed:
    return next(event for event in ruling.events if isinstance(event, Replayed))


def _called(throws: Iterable[BareRoll], names: Mapping[str, str]) -> list[BareRoll]:
    return [but(throw, who=names[throw.who]) if throw.who in names else throw for throw in throws]


def _same_die(throw: BareRoll, hand: list[BareRoll], *, by_serial: bool) -> BareRoll | None:
    """A table's die has no serial, so its total is all that there is to know it by."""
    if by_serial and throw in hand:
        return throw
    alike = (each for each in hand if (each.key, each.source) == (throw.key, throw.source))
    return next(
        (e for e in alike if (e.serial == throw.serial if by_serial else e.total == throw.total)), None
    )

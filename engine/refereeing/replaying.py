"""Deciding recorded declarations again, each with the dice that it had."""

from collections.abc import Sequence

from attrs import Factory, define, evolve, fields

from fightlog.engine.commands.base import Answer, Declaration, OnTurn, Together
from fightlog.engine.dice import Kept
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid, Refused
from fightlog.engine.refereeing.desk import Desk, Draft
from fightlog.events.entry import Entry
from fightlog.events.errors import LogDamaged
from fightlog.events.refereeing import SeedSet
from fightlog.events.rolls import DiceLeftOver
from fightlog.events.shapes import Event
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline


def declared(entry: Entry) -> Declaration:
    """The entry's command, less the table's totals: those come back by key, never by position."""
    command = entry.command
    if not isinstance(command, Declaration):
        raise LogDamaged(f"Entry #{entry.number} holds no declaration.", entry.number)
    return evolve(command, roll=(), called=())


def outcome(events: Sequence[Event]) -> list[Event]:
    """The events that the rules decided."""
    return [event for event in events if not isinstance(event, DiceLeftOver | SeedSet)]


def drift_of(desk: Desk, entry: Entry) -> str:
    """How today's rules would decide a play entry otherwise, from the same state and dice. Else empty."""
    before = desk.timeline.state_before(entry)
    try:
        again = outcome(desk.play(before, declared(entry), Kept(entry.events), rolls=False).events)
    except DiceNeeded as needed:
        return f"it would need another roll: {needed}"
    except (Refused, Ambiguous, Invalid) as refusal:
        return f"it would be refused: {refusal}"
    recorded = outcome(entry.events)
    for old, new in zip([*recorded, None], [*again, None], strict=False):
        if old != new:
            return _contrast(old, new)
    return ""


def _contrast(old: Event | None, new: Event | None) -> str:
    if old is None or new is None or type(old) is not type(new):
        names = [type(event).__name__ if event else "nothing" for event in (new, old)]
        return "it would have {} in place of {}".format(*names)
    names = ["target", *(field.name for field in fields(type(old)))]
    changed = [name for name in names if getattr(old, name, None) != getattr(new, name, None)]
    name = changed[0] if changed else ""
    values = getattr(new, name, None), getattr(old, name, None)
    plain = all(isinstance(value, int | str) for value in values)
    detail = f"{name} {values[0]}, not {values[1]}" if plain else f"other {name or 'details'}"
    return f"its {type(old).__name__} would have {detail}"


def _shared_dice(timeline: Timeline, numbers: Sequence[int]) -> dict[int, Kept]:
    """An action and its answers draw on one pool, since a roll may move from one to another."""
    groups: list[list[Entry]] = []
    for entry in map(timeline.entry, numbers):
        if not groups or not timeline.state_before(entry).pending:
            groups.append([])
        groups[-1].append(entry)
    pools = [(group, Kept(event for entry in group for event in entry.events)) for group in groups]
    return {entry.number: pool for group, pool in pools for entry in group}


@define
class Replay:
    """A replay under way. With `rolls` off it stops at the first new roll, so that nobody can peek."""

    desk: Desk
    state: State
    queue: list[int]
    rolls: bool = True
    drafts: list[Draft] = Factory(list)
    skipped: list[int] = Factory(list)
    stopped: str = ""
    _dice: dict[int, Kept] = Factory(
        lambda self: _shared_dice(self.desk.timeline, self.queue), takes_self=True
    )

    def decide(self, command: Declaration) -> None:
        """Decide the head of the queue as this command. Raises whatever declaring it would."""
        number = self.queue[0]
        draft = self.desk.play(self.state, command, self._dice[number], rolls=self.rolls)
        assert draft.state is not None
        self.drafts.append(evolve(draft, replaces=number, line=self.desk.timeline.entry(number).line))
        self.state = draft.state
        del self.queue[0]

    def go_on(self, given: Declaration | None = None) -> None:
        """As far as it can. `given` has the table's totals for the first declaration that is decided."""
        while self.queue and not self.stopped:
            entry = self.desk.timeline.entry(self.queue[0])
            command = declared(entry)
            if isinstance(command, Answer) and not self.state.pending:
                self.skipped.append(self.queue.pop(0))
            elif self._meets_a_new_decision(entry, command):
                self.stopped = f"{self.state.pending} has a new decision to make."
            else:
                self._try(command, given)
                given = None

    def _try(self, command: Declaration, given: Declaration | None) -> None:
        number = self.queue[0]
        try:
            command = self._reread(command)
            self.decide(evolve(command, roll=given.roll, called=given.called) if given else command)
        except DiceNeeded as needed:
            how = f" Give it as `resume {needed.answer('N')}`." if self.rolls else ""
            self.stopped = f"#{number} needs a new roll: {needed}{how}"
        except (Refused, Ambiguous, Invalid) as refusal:
            if isinstance(refusal, Invalid) and given and (given.roll or given.called):
                raise
            self.stopped = f"#{number} no longer stands: {getattr(refusal, 'reason', refusal)}"

    def _reread(self, command: Declaration) -> Declaration:
        """A name that it uses may be gone."""
        for each in command.members if isinstance(command, Together) else (command,):
            assert isinstance(each, Declaration)
            self.desk.read(each, self.state)
        return command

    def _meets_a_new_decision(self, entry: Entry, command: Declaration) -> bool:
        if not self.state.pending:
            return False
        if isinstance(command, OnTurn | Together):
            return True
        asked = self.desk.timeline.state_before(entry).stack[-1:]
        now = self.state.stack[-1]
        return not asked or (type(asked[0]), asked[0].asks) != (type(now), now.asks)

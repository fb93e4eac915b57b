"""Deciding recorded declarations again, each with the dice that it had."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve, fields

from fightlog.engine.commands.base import Answer, Declaration, Together
from fightlog.engine.dice import Pool
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid, Refused
from fightlog.engine.notation import write
from fightlog.engine.refereeing.desk import Desk, Draft
from fightlog.engine.refereeing.pools import actions_among, pool_of
from fightlog.events.entry import Entry
from fightlog.events.errors import LogDamaged
from fightlog.events.frames import Defending, unwaived
from fightlog.events.refereeing import SeedSet, Throw
from fightlog.events.rolls import DiceLeftOver, Roll
from fightlog.events.setup import FightBegan
from fightlog.events.shapes import Event
from fightlog.events.turns import ActionPaused
from fightlog.projections.state import State
from fightlog.projections.timeline import throws_in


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
        again = outcome(desk.play(before, declared(entry), Pool(throws_in(entry)), rolls=False).events)
    except DiceNeeded as needed:
        return f"it would need another roll: {needed}"
    except (Refused, Ambiguous, Invalid) as refusal:
        return f"it would be refused: {refusal}"
    recorded = outcome(entry.events)
    for old, new in zip([*recorded, None], [*again, None], strict=False):
        if not _agree(old, new):
            return _contrast(old, new)
    return ""


def _agree(old: Event | None, new: Event | None) -> bool:
    if isinstance(old, FightBegan) and isinstance(new, FightBegan):
        # A later release records more settings, which changes nothing that was decided.
        return all(new.settings.get(name, value) == value for name, value in old.settings.items())
    if isinstance(old, ActionPaused) and isinstance(new, ActionPaused):
        return old.frames in (new.frames, tuple(map(unwaived, new.frames)))
    return old == new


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


def _is_an_answer(command: Declaration) -> bool:
    return isinstance(command.members[0] if isinstance(command, Together) else command, Answer)


def _decision(state: State) -> tuple[object, ...]:
    """What tells one pending decision from another. A defense is against one attack of perhaps several."""
    frame = state.stack[-1] if state.stack else None
    if isinstance(frame, Defending):
        attacker = state.fighters[frame.hit.attacker]
        return frame.asks, attacker.name, len(attacker.turn.attacked_with)
    return type(frame), state.pending


def amended(command: Declaration, ruling: Declaration, modifier: int | None) -> Declaration:
    """The command with the dice, waivers and modifier that a ruling gives it."""
    judged = modifier is not None or ruling.waive
    return evolve(
        command,
        modifier=command.modifier if modifier is None else modifier,
        waive=tuple(dict.fromkeys((*command.waive, *ruling.waive))),
        reason=(ruling.reason if judged else "") or command.reason,
        roll=ruling.roll or command.roll,
        called=(*ruling.called, *command.called),
    )


class Replay:
    """A replay under way. With `rolls` off it stops at the first new roll, so that nobody can peek."""

    def __init__(self, desk: Desk, state: State, queue: Sequence[int], *, rolls: bool = True) -> None:
        self.state = state
        self.queue = list(queue)
        self.actions = actions_among(desk.timeline, queue)
        self.drafts: list[Draft] = []
        self.skipped: list[int] = []
        self.thrown: list[Throw] = []
        self.stopped = ""
        self.needed: DiceNeeded | None = None
        # What an earlier ruling made of a declaration that is still queued.
        waiting = desk.timeline.amended
        self.amended = {desk.timeline.queue[0]: waiting} if isinstance(waiting, Declaration) else {}
        self._desk = desk
        self._rolls = rolls
        self._action_of = {number: action for action in self.actions for number in action}
        self._pools = {action[0]: pool_of(desk.timeline, action) for action in self.actions}
        self._in_use = Pool()

    @property
    def spare(self) -> tuple[Throw, ...]:
        """The dice left over from an action that still awaits an answer."""
        return tuple(self._in_use.left) if self.state.pending else ()

    def take_up(self, spare: Sequence[Throw]) -> None:
        """Go on with the dice that an earlier replay left, if it stopped in the middle of an action."""
        self._in_use = Pool(spare)
        if spare and self.queue and self._asked(self.queue[0]).pending:
            self._pools[self.queue[0]] = self._in_use

    def decide(self, command: Declaration, line: str = "", more: tuple[int, ...] = ()) -> None:
        """Decide the head of the queue as this command. Raises whatever declaring it would.

        `more` are the table's totals for rolls that it never had.
        """
        number = self.queue[0]
        pool = self._pool(number)
        trial = Pool(pool.left)
        draft = self._desk.play(self.state, command, trial, rolls=self._rolls, more=more)
        assert draft.state is not None
        made = Counter(Throw.of(event) for event in draft.events if isinstance(event, Roll))
        taken = Counter(pool.left) - Counter(trial.left)
        self.thrown += (made - taken).elements()
        pool.left, self._in_use = trial.left, pool
        self.drafts.append(
            evolve(draft, replaces=number, line=line or self._desk.timeline.entry(number).line)
        )
        self.state = draft.state
        del self.queue[0]

    def skip(self) -> None:
        number = self.queue.pop(0)
        self._pool(number).put_last(throws_in(self._desk.timeline.entry(number)))
        self.skipped.append(number)

    def stop_for(self, needed: DiceNeeded) -> None:
        how = f" Give it as `resume {needed.answer('N')}`." if self._rolls else ""
        self.stopped, self.needed = f"#{self.queue[0]} needs a new roll. {needed}{how}", needed

    def go_on(self, given: Declaration | None = None) -> None:
        """As far as it can. `given` has dice and the GM's options for the first declaration decided."""
        while self.queue and not self.stopped:
            number = self.queue[0]
            command = self.amended.get(number) or declared(self._desk.timeline.entry(number))
            if _is_an_answer(command) and self._no_longer_arises():
                self.skip()
            elif self._meets_a_new_decision():
                self.stopped = f"{self.state.pending} has a new decision to make."
            else:
                self._try(command, given)
                given = None

    def _pool(self, number: int) -> Pool:
        return self._pools[self._action_of[number][0]]

    def _asked(self, number: int) -> State:
        timeline = self._desk.timeline
        return timeline.state_before(timeline.entry(number))

    def _try(self, command: Declaration, given: Declaration | None) -> None:
        try:
            self._check_names(command)
            line = write(command) if self.queue[0] in self.amended else ""
            if given:
                command = amended(command, evolve(given, roll=()), given.modifier or None)
            self.decide(command, line, given.roll if given else ())
        except DiceNeeded as needed:
            self.stop_for(needed)
        except (Refused, Ambiguous, Invalid) as refusal:
            if isinstance(refusal, Invalid) and given and (given.roll or given.called):
                raise
            self.stopped = f"#{self.queue[0]} no longer stands. {getattr(refusal, 'reason', refusal)}"

    def _check_names(self, command: Declaration) -> None:
        """A fighter or item that it names may be gone."""
        for each in command.members if isinstance(command, Together) else (command,):
            assert isinstance(each, Declaration)
            self._desk.read(each, self.state)

    def _no_longer_arises(self) -> bool:
        """Nothing is asked, or play has already come to what a later answer was for."""
        if not self.state.pending:
            return True
        action = self._action_of[self.queue[0]]
        answered = [_decision(self._asked(number)) for number in action[action.index(self.queue[0]) :]]
        return _decision(self.state) != answered[0] and _decision(self.state) in answered

    def _meets_a_new_decision(self) -> bool:
        return bool(self.state.pending) and _decision(self._asked(self.queue[0])) != _decision(self.state)

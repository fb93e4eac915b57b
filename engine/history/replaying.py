"""Deciding recorded declarations again, each with the dice that it had."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from fightlog.engine.commands.base import Answer, Declaration, first_of, less_totals
from fightlog.engine.commands.setup import Join, sheet_in
from fightlog.engine.dice import Pool
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid, Refused
from fightlog.engine.history.drafter import Draft, Drafter, play
from fightlog.engine.history.drift import declared
from fightlog.engine.history.following import followed
from fightlog.engine.history.played_order import with_turns_as_played
from fightlog.engine.history.pools import pool_of, under_way_at
from fightlog.engine.notation import write
from fightlog.engine.notation.forms import form_of
from fightlog.engine.rules.setup.joining import names_for
from fightlog.events.copying import but
from fightlog.events.errors import FightlogError
from fightlog.events.frames import Defending
from fightlog.events.history import BareRoll
from fightlog.events.progress import tracked
from fightlog.events.rolls import Roll
from fightlog.projections.dice_ledger import (
    actions_among,
    as_stored,
    serials_of,
    under_new_names,
    with_serials,
)
from fightlog.projections.roster import Roster, joined, renamed
from fightlog.projections.state import State


def is_an_answer(command: Declaration) -> bool:
    return isinstance(first_of(command), Answer)


def _decision(state: State, names: Mapping[str, str]) -> tuple[object, ...]:
    """What tells one pending decision from another. A defense is against one attack of perhaps several."""
    frame, who = state.stack[-1] if state.stack else None, names.get(state.pending or "", state.pending)
    if isinstance(frame, Defending):
        attacker = state.fighters[frame.hit.attacker]
        return who, names.get(attacker.name, attacker.name), len(attacker.turn.attacked_with)
    return type(frame), who


def amended(command: Declaration, ruling: Declaration, modifier: int | None) -> Declaration:
    """The command with the dice, waivers and modifier that a ruling gives it."""
    form = form_of(type(first_of(command)))
    for call in ruling.called:
        key = f"{call.who}.{call.purpose}" if call.who else call.purpose
        if form.reads_as_its_own(key):
            raise Invalid(
                f"On a `{form.verb}` line, {key}= is not the total of a roll. "
                'Give a total with roll=, or change the line with instead="DECLARATION".'
            )
    judged = modifier is not None or ruling.waive
    return but(
        command,
        modifier=command.modifier if modifier is None else modifier,
        waive=tuple(dict.fromkeys((*command.waive, *ruling.waive))),
        reason=(ruling.reason if judged else "") or command.reason,
        roll=ruling.roll or command.roll,
        called=(*ruling.called, *command.called),
        turns=ruling.turns or command.turns,
    )


class Replay:
    """A replay under way, from the live entry `base`.

    With `rolls` off it stops at the first new roll, so that nobody can peek. With `keeps_order`, turns
    go as they did in the entries before that number.
    """

    def __init__(
        self, drafter: Drafter, base: int, queue: Sequence[int], *, rolls: bool = True, keeps_order: int = 0
    ) -> None:
        timeline = drafter.timeline
        self.base = base
        self.state = timeline.state_at(base)
        self.roster = timeline.roster(base)
        self.queue = list(queue)
        self.actions = actions_among(timeline, queue)
        self.drafts: list[Draft] = []
        self.skipped: list[int] = []
        self.thrown: list[BareRoll] = []
        self.stopped = ""
        # The die that is wanted, or the refusal. A new decision is neither.
        self.cause: FightlogError | None = None
        # What an earlier ruling made of a declaration that is still queued.
        waiting = timeline.amended
        self.amended = {timeline.queue[0]: waiting} if isinstance(waiting, Declaration) else {}
        self._drafter = drafter
        self._rolls = rolls
        self._keeps_order = keeps_order
        self._action_of = {number: action for action in self.actions for number in action}
        self._left_out: set[int] = set()
        self._pools: dict[int, Pool] = {}
        self._in_use = Pool()
        set_aside = (
            throw for number in timeline.live_after(base) for throw in drafter.ledger.dice_of(number)
        )
        self._taken = {*drafter.ledger.taken(timeline.branch.step), *serials_of(set_aside)}
        if base == timeline.head:
            self._take_up(drafter.ledger.spare(timeline.branch.step))

    @property
    def needed(self) -> DiceNeeded | None:
        return self.cause if isinstance(self.cause, DiceNeeded) else None

    @property
    def spare(self) -> tuple[BareRoll, ...]:
        """The dice left over from an action that still awaits an answer."""
        return as_stored(self.state, self._in_use.left) if self.state.pending else ()

    def decide(self, command: Declaration, line: str = "", more: tuple[int, ...] = ()) -> None:
        """Decide the head of the queue as this command. Raises whatever declaring it would.

        `more` are the table's totals for rolls that it never had.
        """
        timeline, number = self._drafter.timeline, self.queue[0]
        roster = self._roster_after(command, timeline.versions(number)[0])
        if roster is not self.roster:
            self._taken |= under_new_names(self._taken, renamed(timeline.roster(number), roster))
        if self._keeps_order:
            kept = with_turns_as_played(timeline, number, self._keeps_order, command, roster)
            line = line if kept == command or sheet_in(kept) else write(less_totals(kept))
            command = kept
        pool = self._pool(number, roster)
        self._play(command, line or timeline.entry(number).line, pool, more, number)
        self.roster, self._in_use = roster, pool
        del self.queue[0]

    def insert(self, command: Declaration, line: str) -> None:
        """Decide a new declaration ahead of the queue. Raises whatever declaring it would."""
        self._play(command, line, Pool(), (), None)
        self.roster = self._roster_after(command, 0)

    def leave_out(self, numbers: Iterable[int]) -> None:
        """They never happened, so their dice are for nobody."""
        self._left_out.update(numbers)
        self.queue = [number for number in self.queue if number not in self._left_out]

    def skip(self, number: int) -> None:
        self.queue.remove(number)
        self._pool(number, self.roster).put_last(self._drafter.ledger.dice_of(number, self.roster))
        self.skipped.append(number)

    def stop_for(self, needed: DiceNeeded, number: int = 0) -> None:
        how = f" Give it as `resume {needed.answer('N')}`." if self._rolls else ""
        what = f"#{number}" if number else "The new line"
        self.stopped, self.cause = f"{what} needs a new roll. {needed}{how}", needed

    def go_on(self, until: int = 0) -> None:
        """As far as it can, or up to that entry."""
        for number in tracked(self.queue.copy(), len(self.queue), "Deciding what followed"):
            if self.stopped or not self.queue or self.queue[0] == until:
                return
            # It may have been skipped along with an earlier one.
            if number == self.queue[0]:
                self.decide_next()

    def decide_next(self, given: Declaration | None = None) -> None:
        """Past any answers that no longer arise. `given` has dice and the GM's options for it."""
        while self.queue and is_an_answer(self._command(self.queue[0])) and self._no_longer_arises():
            self.skip(self.queue[0])
        if self.queue and self.state.pending and not self._came_at_this_point(self.queue[0]):
            self.stopped = f"{self.state.pending} has a new decision to make."
        elif self.queue:
            self._try(given)

    def has_the_answer(self) -> bool:
        """Whether the decision that is pending was already made, in an entry that is queued."""
        action = self._action_of[self.queue[0]] if self.queue and self.state.pending else ()
        return any(
            n in self.queue and is_an_answer(self._command(n)) and self._was_asked_this(n) for n in action
        )

    def _take_up(self, spare: Sequence[BareRoll]) -> None:
        """Go on with the dice that an earlier replay left, if it stopped in the middle of an action."""
        self._in_use = Pool(spare)
        if spare and self.queue and self._asked(self.queue[0]).pending:
            self._pools[self.queue[0]] = self._in_use

    def _play(
        self, command: Declaration, line: str, pool: Pool, more: tuple[int, ...], replaces: int | None
    ) -> None:
        trial = Pool(pool.left)
        dice = self._drafter.dice_for(command, trial, rolls=self._rolls, more=more, taken=self._taken)
        draft = play(self.state, command, dice)
        assert draft.state is not None
        made = with_serials(
            self.state, (BareRoll.of(event) for event in draft.events if isinstance(event, Roll))
        )
        new = Counter(made) - (Counter(pool.left) - Counter(trial.left))
        self.thrown += (but(throw, serial=None) for throw in new.elements())
        self._taken |= serials_of(made)
        self.drafts.append(but(draft, replaces=replaces, line=line))
        self.state, pool.left = draft.state, trial.left

    def _roster_after(self, command: Declaration, first_declared: int) -> Roster:
        if isinstance(command, Join):
            return joined(self.roster, names_for(self.state, command), first_declared)
        return self.roster

    def _pool(self, number: int, roster: Roster) -> Pool:
        """Made when its action comes up, by when its fighters have their new names."""
        action = self._action_of[number]
        if action[0] not in self._pools:
            under_way = (
                [*under_way_at(self._drafter.timeline, self.base)] if action is self.actions[0] else []
            )
            kept = [each for each in action if each not in self._left_out]
            self._pools[action[0]] = pool_of(self._drafter, kept, roster, under_way)
        return self._pools[action[0]]

    def _command(self, number: int) -> Declaration:
        return self.amended.get(number) or declared(self._drafter.timeline.entry(number))

    def _asked(self, number: int) -> State:
        timeline = self._drafter.timeline
        return timeline.state_before(timeline.entry(number))

    def _was_asked_this(self, number: int) -> bool:
        names = renamed(self._drafter.timeline.roster(number), self.roster)
        return _decision(self._asked(number), names) == _decision(self.state, {})

    def _came_at_this_point(self, number: int) -> bool:
        """A note made while this was pending may since have been decided with nothing pending."""
        versions = [number] if is_an_answer(self._command(number)) else self._drafter.timeline.lineage(number)
        return any(map(self._was_asked_this, versions))

    def _try(self, given: Declaration | None) -> None:
        number = self.queue[0]
        try:
            if number in self.amended:
                command, line = self.amended[number], write(self.amended[number])
            else:
                command, line = followed(
                    self._drafter, self._drafter.timeline.entry(number), self.state, self.roster
                )
            if given:
                command = amended(command, but(given, roll=()), given.modifier or None)
            self.decide(command, line, given.roll if given else ())
        except DiceNeeded as needed:
            self.stop_for(needed, number)
        except (Refused, Ambiguous, Invalid) as refusal:
            if isinstance(refusal, Invalid) and given and (given.roll or given.called):
                raise
            self.stopped = f"#{number} no longer stands. {getattr(refusal, 'reason', refusal)}"
            self.cause = refusal

    def _no_longer_arises(self) -> bool:
        """Nothing is asked, or play has already come to what a later answer was for."""
        if not self.state.pending:
            return True
        action = self._action_of[self.queue[0]]
        later = [number for number in action[action.index(self.queue[0]) + 1 :] if number in self.queue]
        return not self._was_asked_this(self.queue[0]) and any(map(self._was_asked_this, later))

"""What a rule works with while one declaration is decided: the state so far, the dice and the stack."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, NamedTuple, NoReturn, Protocol, runtime_checkable

from fightlog.engine.commands.base import MAX_COUNT, Declaration, Purpose
from fightlog.engine.errors import Breach, Refused
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.rulebook import RULES, THE_ROLL, Number, Rule, rule, setting
from fightlog.events.frames import Frame
from fightlog.events.freezing import frozen
from fightlog.events.rolls import DiceRolled, Modifier, Outcome, Source, SuccessRolled
from fightlog.events.shapes import Event
from fightlog.projections.folds import evolve
from fightlog.projections.state import Fighter, Item, State

SUCCESS = rule(
    "roll.success",
    "Roll 3d at or under the target; {fails} or more always fails. A critical success is {critical} or "
    "less, or up to {best} if made by {margin}. A critical failure is 18, 17 against {shaky} or less, or a "
    "miss by {fumble}.",
    "B343",
    fixed=THE_ROLL,
    fails=Number(17, 11, 18),
    critical=Number(4, 0, 10),
    best=Number(6, 0, 10),
    margin=Number(10),
    shaky=Number(15),
    fumble=Number(10, 1),
)
TOO_HARD = rule(
    "roll.minimum", "Nothing but a defense can be tried at a target below {least}.", "B345", least=Number(3)
)
GM_MODIFIER = rule(
    "gm.modifier", "The GM's `modifier=` goes on the declaration's first roll.", standing="house"
)
DICE = setting("dice", "engine", "Who rolls: the engine, or the table.", ("engine", "table"), of=SUCCESS)
# These have had their say once a line is accepted, so no action keeps a waiver of them.
_ON_DECLARING = ("turn.order", "turn.maneuver")
_AS_IT_IS = nullcontext()


@frozen
class Ask:
    """A roll that is wanted. `serial` counts the fighter's earlier rolls for that purpose."""

    who: str
    purpose: str
    label: str
    serial: int
    at_table: bool
    dice: int = 3
    sides: int = 6
    target: int | None = None
    adds: int = 0
    times: int = 1


class Total(NamedTuple):
    """The bare dice. An engine roll has a `serial` only where that is not the one asked for."""

    total: int
    source: Source = "engine"
    serial: int | None = None


class Dice(Protocol):
    def roll(self, ask: Ask) -> Total: ...


@runtime_checkable
class KeptDice(Protocol):
    """Dice that know whether a total of the table's is still unused."""

    def has_from_the_table(self, who: str, purpose: str, *, in_order: bool) -> bool: ...


class WouldRoll(Exception):
    """A dry run has reached its first real roll, so the declaration is legal."""


@frozen
class Score:
    """What is rolled against, before the dice. A skill is `based_on` DX unless it says otherwise."""

    label: str
    base: int
    modifiers: tuple[Modifier, ...] = ()
    based_on: str = ""

    def plus(self, modifiers: Iterable[Modifier]) -> "Score":
        return Score(self.label, self.base, (*self.modifiers, *modifiers), self.based_on)


def gm_modifier(command: Declaration) -> tuple[Modifier, ...]:
    return (GM_MODIFIER(command.modifier, command.reason or "the GM's call"),) if command.modifier else ()


def lasting(waived: Iterable[str]) -> tuple[str, ...]:
    """Those that an action must keep. A fixed rule is waived only in a line stored before it was fixed."""
    kept = [id for id in waived if id not in _ON_DECLARING and id in RULES and RULES[id].waivable]
    return tuple(dict.fromkeys(kept))


def roller(state: State, side: str) -> str:
    """`engine` or `table`: who rolls for that side, or for any that has no setting of its own."""
    return state.settings.get(f"dice.{side}", DICE.of(state))


def outcome_of(state: State, total: int, target: int) -> Outcome:
    numbers = SUCCESS[state]
    if total <= numbers.critical or total <= min(numbers.best, target - numbers.margin):
        return "critical success"
    if total == 18 or (total == 17 and target <= numbers.shaky) or total >= target + numbers.fumble:
        return "critical failure"
    return "success" if total <= min(target, numbers.fails - 1) else "failure"


class Referee:
    """Rules read `state`, object with `refuse`, and record with `emit`. With no dice it is a dry run.

    Objections gather until the first roll, so that a refusal names every rule broken and costs no dice.
    """

    def __init__(
        self,
        state: State,
        command: Declaration,
        dice: Dice | None = None,
        dry_run: Callable[[], object] | None = None,
    ) -> None:
        self.state = state
        self.command = command
        self.dice = dice
        self.events: list[Event] = []
        self.stack: list[Frame] = []
        self.breaches: list[Breach] = []
        # Past this point the declaration stands, and what turns out impossible is abandoned instead.
        self.accepted = False
        # How deep in the stack the declared action lies, while it does.
        self.declared_at: int | None = None
        # Set while a fighter acts out of turn, to whoever set them off.
        self.answering: str | None = None
        # The ids of the rules that the GM has waived just now: the line's, or those of the action under way.
        self.waivers = command.waive
        # The GM's modifiers that the next roll will take.
        self.owed = gm_modifier(command)
        # What is to be recorded straight after the roll in hand.
        self.after_roll: tuple[Event, ...] = ()
        self._dry_run = dry_run
        self._incidental = False

    def __getitem__(self, name: str) -> Fighter:
        return self.state.fighters[name]

    @property
    def waived(self) -> tuple[str, ...]:
        """The ids of the rules that are set aside just now, by a waiver or by a house rule."""
        return self.waivers + self.state.rules_off

    def item(self, id: str) -> Item:
        return self.state.items[id]

    def emit(self, *events: Event) -> None:
        for event in events:
            self.state = evolve(self.state, event)
            self.events.append(event)
            if held := self.after_roll:
                self.after_roll = ()
                self.emit(*held)
            if point := WATCHERS.get(type(event)):
                for watch in point.each(self.state):
                    watch(self, event)

    def applies(self, rule: Rule) -> bool:
        return rule.id not in self.waived

    def under(self, waived: tuple[str, ...]) -> AbstractContextManager[None]:
        """Decide part of an action by its own waivers, so that the line's reach no other action."""
        return self._under(waived) if waived or self.waivers else _AS_IT_IS

    @contextmanager
    def _under(self, waived: tuple[str, ...]) -> Iterator[None]:
        before, kept = self.waivers, lasting(self.command.waive)
        self.waivers = (*waived, *(id for id in self.command.waive if id not in kept))
        try:
            yield
        finally:
            self.waivers = before

    @contextmanager
    def owing(self, modifiers: tuple[Modifier, ...]) -> Iterator[None]:
        """The GM's modifiers for one attack. If that makes no roll, no later one takes them."""
        before = self.owed
        self.owed += modifiers
        try:
            yield
        finally:
            self.owed = before if self.owed else ()

    def impose(self, event: Event) -> None:
        """Record a consequence, unless the GM has waived its rule."""
        if event.rule not in self.waived:
            self.emit(event)

    def refuse(self, rule: Rule, reason: str) -> None:
        breach = Breach(rule.id, reason)
        if self.applies(rule) and breach not in self.breaches:
            self.breaches.append(breach)

    def stop(self, rule: Rule, reason: str) -> NoReturn:
        """Refuse something that no waiver could make sense of."""
        if rule.id in self.state.rules_off:
            reason += " That holds even with the rule off."
        elif not self.applies(rule):
            reason += " No waiver can set that aside."
        raise Refused([*self.breaches, Breach(rule.id, reason)])

    def settle(self) -> None:
        if self.breaches:
            raise Refused(self.breaches)

    def confirm_legal(self) -> None:
        """Make sure that the whole declaration is legal, before anything is rolled or paused part-way."""
        self.settle()
        if not self.accepted and self._dry_run:
            self._dry_run()
            self.accepted = True

    def allows(self, check: Callable[["Referee"], object]) -> bool:
        """Whether a check passes, tried on a scratch copy."""
        scratch = Referee(self.state, self.command)
        scratch.stack, scratch.waivers, scratch.owed = list(self.stack), self.waivers, self.owed
        try:
            check(scratch)
        except Refused:
            return False
        except WouldRoll:
            return True
        return not scratch.breaches

    @contextmanager
    def incidentally(self) -> Iterator[None]:
        """Rolls made on the way to the declared action. A dry run takes them to go well."""
        before, self._incidental = self._incidental, True
        try:
            yield
        finally:
            self._incidental = before

    def counted(self, modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
        waived = self.waived
        return tuple([modifier for modifier in modifiers if modifier.value and modifier.rule not in waived])

    def target(self, score: Score) -> int:
        return score.base + sum([modifier.value for modifier in self.counted(score.modifiers)])

    def take_owed(self) -> tuple[Modifier, ...]:
        owed, self.owed = self.owed, ()
        return owed

    def with_gm_modifier(self, score: Score) -> Score:
        """Spends `modifier=` now, for a roll whose total is capped or has a floor."""
        return score.plus(self._gm_modifier())

    def check_can_try(self, who: str, target: int, verb: str = "roll") -> None:
        if target < (least := TOO_HARD[self.state].least):
            self.refuse(
                TOO_HARD, f"{who} would {verb} against {target}, and nothing below {least} can be tried."
            )

    def roll(
        self,
        who: str,
        purpose: Purpose,
        score: Score,
        rule: Rule,
        *,
        optional: bool = False,
        complete: bool = False,
        ceiling: Modifier | None = None,
        secret: bool = False,
    ) -> SuccessRolled:
        """A success roll. An `optional` one is an attempt that cannot be made if it is too hard.

        The score of an attack or defense, or a `complete` one, already has what the hooks add.
        The target is cut to the value of a `ceiling`. Other sides learn nothing of a `secret` roll.
        """
        if purpose not in ("hit", "defense") and not complete:
            for more in TO_OTHER_ROLLS.each(self.state):
                score = score.plus(more(self.state, self[who], purpose))
        for adjust in ROLLING.each(self.state):
            adjusted = adjust(self, who, purpose, score, rule)
            if isinstance(adjusted, SuccessRolled):
                return adjusted
            score = adjusted
        modifiers = self.counted((*score.modifiers, *self._gm_modifier()))
        target = score.base + sum([modifier.value for modifier in modifiers])
        if ceiling and target > ceiling.value and self.counted([ceiling]):
            modifiers += (Modifier(ceiling.value - target, ceiling.label, ceiling.rule),)
            target = ceiling.value
        if optional:
            self.check_can_try(who, target)
        total, source, serial = self.throw(who, purpose, score.label, target=target)
        rolled = SuccessRolled(
            who=who,
            purpose=purpose,
            label=score.label,
            total=total,
            source=source,
            serial=serial,
            modifiers=modifiers,
            base=score.base,
            target=target,
            margin=target - total,
            outcome=outcome_of(self.state, total, target),
            secret=secret,
            rule=rule.id,
        )
        self.emit(rolled)
        return rolled

    def contest(self, first: str, mine: Score, second: str, theirs: Score, rule: Rule) -> int:
        """A Quick Contest: by how much the first fighter wins, or below 0, loses."""
        return (
            self.roll(first, "contest", mine, rule).margin - self.roll(second, "contest", theirs, rule).margin
        )

    def amount(
        self,
        who: str,
        purpose: Purpose,
        label: str,
        rule: Rule,
        dice: int = 3,
        modifiers: Iterable[Modifier] = (),
        *,
        sides: int = 6,
        times: int = 1,
        secret: bool = False,
    ) -> int:
        """A roll for an amount, or on a table."""
        counted = self.counted((*modifiers, *(self._gm_modifier() if purpose == "damage" else ())))
        adds = sum([modifier.value for modifier in counted])
        if not dice:
            return adds * times
        total, source, serial = self.throw(who, purpose, label, dice, sides, adds=adds, times=times)
        result = (total + adds) * times
        self.emit(
            DiceRolled(
                who=who,
                purpose=purpose,
                label=label,
                total=total,
                dice=dice,
                sides=sides,
                source=source,
                serial=serial,
                modifiers=counted,
                result=result,
                secret=secret,
                rule=rule.id,
            )
        )
        return result

    def throw(
        self,
        who: str,
        purpose: str,
        label: str,
        dice: int = 3,
        sides: int = 6,
        *,
        target: int | None = None,
        adds: int = 0,
        times: int = 1,
    ) -> Total:
        """The bare dice. The caller records the roll."""
        self.settle()
        if self.dice is None:
            if self._incidental:
                return Total(dice)
            raise WouldRoll
        if self._incidental:
            self.confirm_legal()
        self.accepted = True
        fighter = self[who]
        at_table = roller(self.state, fighter.side) == "table"
        serial = fighter.rolls.get(purpose, 0)
        ask = Ask(who, purpose, label, serial, at_table, dice, sides, target, adds, times)
        total = self.dice.roll(ask)
        for again in RETHROWING.each(self.state):
            total = again(self, ask, total)
        return total

    def _gm_modifier(self) -> tuple[Modifier, ...]:
        return () if self._incidental else self.take_owed()


def repeats(count: int) -> int:
    """How often to do something. No line can ask for more, so only a forged log does."""
    if count > MAX_COUNT:
        raise ValueError(f"{count} repeats")
    return count


# Modifiers on a success roll that is no attack or defense, by its purpose.
TO_OTHER_ROLLS: Hook[[State, Fighter, str], Iterable[Modifier]] = Hook()
# Any success roll, by who and for what: the score to roll against, or a result in place of 3d.
ROLLING: Hook[[Referee, str, str, Score, Rule], Score | SuccessRolled] = Hook()
# The throw that counts, given the first.
RETHROWING: Hook[[Referee, Ask, Total], Total] = Hook()
WATCHERS: dict[type[Event], Hook[[Referee, Any], None]] = {}

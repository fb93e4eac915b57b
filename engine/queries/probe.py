"""Trying a declaration with loaded dice. `decide` supplies every rule, and this only reads its events."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby, takewhile
from typing import NamedTuple

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.combat import Decline, Take
from fightlog.engine.errors import Ambiguous, Refused
from fightlog.engine.kernel.decide import decide
from fightlog.engine.kernel.referee import Ask, Total, outcome_of
from fightlog.events.combat import AttackMade, HitLanded
from fightlog.events.copying import but
from fightlog.events.frames import Defending, Reacting
from fightlog.events.rolls import Roll, SuccessRolled
from fightlog.events.shapes import Event
from fightlog.events.turns import TurnEnded
from fightlog.events.wounds import Injured
from fightlog.projections.state import State

# A roll of more dice than this is tried at only some of its totals.
EXACT_DICE = 20
_SAMPLES = 40
_MOST_DICE = 200
# The work that one attack's injury may take, counted in events.
_MOST_EVENTS = 40_000
_LOCATION = ("hit-location", "which-side")

# Who rolls, for what purpose, and how many such rolls they have made before.
RollKey = tuple[str, str, int]
Fixed = tuple[tuple[RollKey, int], ...]
Values = tuple[Fraction, ...]
Answering = Callable[[State], Declaration]


class TooMuchWork(Exception):
    """An attack can wound in too many ways to count."""


class _Loaded:
    """Gives the totals that are fixed. Otherwise the play goes on, and shows the most that it can."""

    def __init__(self, fixed: Fixed, actor: str) -> None:
        self._fixed = dict(fixed)
        self._actor = actor

    def roll(self, ask: Ask) -> Total:
        return Total(self._fixed.get((ask.who, ask.purpose, ask.serial)) or self._usual(ask))

    def _usual(self, ask: Ask) -> int:
        least, most = ask.dice, ask.dice * ask.sides
        if ask.target is None:
            return most if ask.purpose == "damage" else (least + most) // 2
        if ask.purpose == "defense" and ask.who != self._actor:
            return min(most - 1, max(ask.target + 1, least + 2))
        return max(least, min(ask.target, most - 2))


class Trial(NamedTuple):
    """One way that a declaration can go. `declined` are those whose Waits or stances it set off."""

    before: State
    events: list[Event]
    after: State
    declined: tuple[str, ...]

    def key(self, roll: Roll) -> RollKey:
        earlier = takewhile(lambda event: event is not roll, self.events)
        alike = sum(isinstance(e, Roll) and (e.who, e.purpose) == (roll.who, roll.purpose) for e in earlier)
        fighter = self.before.fighters.get(roll.who)
        return roll.who, roll.purpose, alike + (fighter.rolls.get(roll.purpose, 0) if fighter else 0)

    def first_open(self, events: Iterable[Event], fixed: Fixed) -> Roll | None:
        """The first roll among them whose total is not fixed."""
        settled = dict(fixed)
        return next((e for e in events if isinstance(e, Roll) and self.key(e) not in settled), None)


def try_out(state: State, command: Declaration, actor: str, fixed: Fixed = ()) -> Trial:
    """Whoever could interrupt the actor declines, so that the odds never give a Wait away."""
    dice, declined = _Loaded(fixed, actor), []
    events, after = decide(state, command, dice)
    while after.pending and isinstance(top := after.stack[-1], Reacting) and top.cause == actor:
        declined.append(after.pending)
        more, after = decide(after, Decline(after.pending), dice)
        events += more
    return Trial(state, events, after, tuple(declined))


@cache
def _chances(dice: int, sides: int) -> dict[int, Fraction]:
    import icepool

    if dice > _MOST_DICE:
        raise TooMuchWork
    die = dice @ icepool.d(sides)
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items()}


@lru_cache(maxsize=32)
def _sampled(dice: int, sides: int) -> dict[int, Fraction]:
    """Each run of neighboring totals, with all its chance put on its mean."""
    chances, width = _chances(dice, sides), dice * (sides - 1) // _SAMPLES
    sampled = {}
    for _, run in groupby(chances.items(), lambda pair: pair[0] // width):
        pairs = list(run)
        weight = sum((chance for _, chance in pairs), Fraction())
        sampled[round(sum(total * chance for total, chance in pairs) / weight)] = weight
    return sampled


def weigh(state: State, roll: Roll, values_at: Callable[[int], Values]) -> Values:
    """The expected values over a roll's totals."""
    chances = (_chances if roll.dice <= EXACT_DICE else _sampled)(roll.dice, roll.sides)
    values_at = cache(values_at)
    weighed = [
        [weight * value for value in values_at(alike[0])]
        for run in _runs(state, roll, list(chances))
        for alike in _bisected(run, values_at)
        if (weight := sum(chances[total] for total in alike))
    ]
    return tuple([sum(column, Fraction()) for column in zip(*weighed, strict=True)])


def _runs(state: State, roll: Roll, totals: list[int]) -> list[list[int]]:
    """The stretches of totals along which things only get better, or only worse. A table has none."""
    if isinstance(roll, SuccessRolled):
        target = roll.target
        return [list(run) for _, run in groupby(totals, lambda total: outcome_of(state, total, target))]
    return [totals] if roll.purpose == "damage" else [[total] for total in totals]


def _bisected(run: list[int], values_at: Callable[[int], Values]) -> Iterator[list[int]]:
    """Where both ends of a stretch come to the same, so does all between."""
    if values_at(run[0]) == values_at(run[-1]):
        yield run
    else:
        yield from _bisected(run[: len(run) // 2], values_at)
        yield from _bisected(run[len(run) // 2 :], values_at)


def course_of(events: Sequence[Event], attacker: str, *, made: bool = False) -> Sequence[Event]:
    """The events up to the end of the attacker's first attack, or with `made`, of the one under way."""
    for index, event in enumerate(events):
        anothers = isinstance(event, HitLanded) and event.attacker != attacker
        if made and (anothers or isinstance(event, AttackMade | TurnEnded)):
            return events[:index]
        made = made or (isinstance(event, AttackMade) and event.who == attacker)
    return events


class Attacking:
    """Every way that one attack can go, up to its injury. With `injury` off, only up to its landing."""

    def __init__(self, state: State, command: Declaration, made: AttackMade, *, injury: bool) -> None:
        self._state, self._command = state, command
        self._attacker, self._target = made.who, made.target
        self._injury = injury
        self._work = 0
        self._openings: dict[Fixed, Trial] = {}
        self._answers: dict[object, Values] = {}
        self._wounds: dict[tuple[Event, ...], Values] = {}
        # A state in which the hit waits for its answer, if the attack can come to one.
        self.asked: State | None = None
        self.exact = True

    def through(self, answer: Answering) -> Values:
        """The chance to land and the expected injury. `answer` speaks for the defender, each time asked."""
        return self._expect(self._state, self._command, (), answer)

    def _try(self, state: State, command: Declaration, fixed: Fixed) -> tuple[Trial, Sequence[Event]]:
        opening = command is self._command
        trial = self._openings.get(fixed) if opening else None
        if trial is None:
            trial = try_out(state, command, self._attacker, fixed)
            self._work += len(trial.events)
        if opening:
            self._openings[fixed] = trial
        if self._injury and self._work > _MOST_EVENTS:
            raise TooMuchWork
        return trial, course_of(trial.events, self._attacker, made=not opening)

    def _expect(self, state: State, command: Declaration, fixed: Fixed, answer: Answering) -> Values:
        trial, course = self._try(state, command, fixed)
        if roll := trial.first_open(self._on_the_way_in(course), fixed):
            key = trial.key(roll)
            return weigh(
                state, roll, lambda total: self._expect(state, command, (*fixed, (key, total)), answer)
            )
        if blows := self._blows(course):
            counted = range(len(blows) if self._injury else 0)
            wounds = [self._wound(state, command, fixed, nth, (trial, blows[nth]))[0] for nth in counted]
            return Fraction(1), sum(wounds, Fraction())
        top = trial.after.stack[-1] if trial.after.stack else None
        if isinstance(top, Defending) and len(course) == len(trial.events):
            return self._answered(trial.after, top, answer)
        return Fraction(), Fraction()

    def _answered(self, state: State, frame: Defending, answer: Answering) -> Values:
        self.asked = self.asked or state
        # Only a Stop Hit reads the margin. All else that it decides is in the hit already.
        key = (answer, but(frame, hit=but(frame.hit, margin=0)), state.fighters[self._target])
        if key not in self._answers:
            try:
                self._answers[key] = self._expect(state, answer(state), (), answer)
            except (Refused, Ambiguous):
                # A defense that is open to most hits may not be to this one.
                self._answers[key] = self._expect(state, Take(self._target), (), answer)
        return self._answers[key]

    def _wound(
        self, state: State, command: Declaration, fixed: Fixed, nth: int, tried: tuple[Trial, list[Event]]
    ) -> Values:
        """The expected injury of one blow, which is the same however the blow came to land."""
        trial, blow = tried
        roll = trial.first_open(blow, fixed)
        if roll is None:
            return (Fraction(sum(event.hp for event in blow if isinstance(event, Injured))),)
        key, rest = trial.key(roll), tuple(blow[blow.index(roll) :])

        def wound_at(total: int) -> Values:
            more = (*fixed, (key, total))
            again, course = self._try(state, command, more)
            return self._wound(state, command, more, nth, (again, self._blows(course)[nth]))

        if rest not in self._wounds:
            self.exact &= roll.dice <= EXACT_DICE
            self._wounds[rest] = weigh(state, roll, wound_at)
        return self._wounds[rest]

    def _on_the_way_in(self, course: Sequence[Event]) -> Iterator[Roll]:
        """The rolls that decide whether it lands. What a fumble costs does not."""
        for index, event in enumerate(course):
            if isinstance(event, Roll):
                aims = event.purpose in _LOCATION and any(isinstance(e, AttackMade) for e in course[index:])
                if event.who == self._attacker and (aims or event.purpose == "hit"):
                    yield event
                if event.who == self._target and event.purpose in ("acrobatics", "defense", "breakage"):
                    yield event

    def _blows(self, course: Sequence[Event]) -> list[list[Event]]:
        """Each hit that lands, with the rolls that bear on its wound. Knockdown and death come too late."""
        blows: list[list[Event]] = []
        placing: list[Event] = []
        for event in course:
            purpose = event.purpose if isinstance(event, Roll) and event.who == self._attacker else ""
            wounds = isinstance(event, Injured) and event.type and event.who == self._target
            if isinstance(event, AttackMade):
                blows, placing = [], []
            elif purpose in _LOCATION:
                placing.append(event)
            elif isinstance(event, HitLanded):
                blows.append([*placing, event])
                placing = []
            elif blows and (wounds or purpose in ("critical", "damage")):
                blows[-1].append(event)
        return blows

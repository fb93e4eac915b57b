"""The chances of a declaration, before it is made. Nothing here rolls, reads the seed or appends."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product, takewhile
from typing import NamedTuple

from fightlog.engine.commands.base import Declaration, OnTheRecord, Together, less_totals
from fightlog.engine.commands.combat import ActiveDefense, Take
from fightlog.engine.errors import Ambiguous, Refused
from fightlog.engine.kernel.referee import outcome_of
from fightlog.engine.notation import write
from fightlog.engine.notation.permissions import player_of
from fightlog.engine.queries.probe import (
    Answering,
    Attacking,
    Fixed,
    TooMuchWork,
    Trial,
    Values,
    course_of,
    try_out,
    weigh,
)
from fightlog.engine.queries.readable import Checkable
from fightlog.engine.queries.screen import checked, screened
from fightlog.engine.rules.offers import candidates
from fightlog.events.combat import AttackMade, DefenseMade, Feinted, HitLanded
from fightlog.events.copying import but
from fightlog.events.frames import Action, Defending, Strike
from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.rolls import DiceRolled, Modifier, SuccessRolled
from fightlog.events.shapes import Event
from fightlog.projections.narration.rolls import ROUTINE
from fightlog.projections.reports.house_rules import house_rules, in_a_line
from fightlog.projections.state import State

__all__ = ["Chance", "Contest", "FirstRoll", "Landing", "Odds", "first_roll", "odds", "odds_lines"]


class FirstRoll(NamedTuple):
    label: str
    target: int
    modifiers: tuple[Modifier, ...]
    chance: Fraction


@frozen
class Chance:
    """One success roll. `success` includes `critical`."""

    who: str
    label: str
    base: int
    modifiers: tuple[Modifier, ...]
    target: int
    success: Fraction
    critical: Fraction
    critical_failure: Fraction


@frozen
class Contest:
    """The opposing roll, and the chance to beat it."""

    who: str
    label: str
    target: int
    wins: Fraction


@frozen
class Landing:
    """How an attack fares against one answer, from before the roll to hit. `target` is the defense's.

    `injury` is the mean in HP, misses included, or None where it was not counted.
    """

    answer: str
    target: int | None
    lands: Fraction
    injury: Fraction | None


@frozen
class Odds:
    """`roll` is the declaration's own, given that those `on_the_way` succeed. `notes` say what is left out.

    `exact` is false where an injury is a close estimate. The chances are always exact.
    `house` has the house rules in force, by id.
    """

    line: str
    roll: Chance | None = None
    on_the_way: tuple[Chance, ...] = ()
    contest: Contest | None = None
    landings: tuple[Landing, ...] = ()
    exact: bool = True
    notes: tuple[str, ...] = ()
    house: FrozenMap[str, str] = EMPTY


def first_roll(state: State, command: Declaration) -> FirstRoll | None:
    """The declaration's own roll, if it has one, at the cost of one `decide`. Raises what that would."""
    if isinstance(command, OnTheRecord):
        return None
    actor = _actor(state, command)
    roll = _own_roll(try_out(state, command, actor).events, actor)
    if roll is None:
        return None
    return FirstRoll(roll.label, roll.target, roll.modifiers, _success(state, roll))


def odds(fight: Checkable, line: str | Declaration, by: str | None) -> Odds:
    """Raises what declaring the line would. A player, `by`, gets only their own fighter's rolls."""
    with screened(fight, line, player_of(fight.state, by)):
        return _reckoned(fight, line, by)


def _reckoned(fight: Checkable, line: str | Declaration, by: str | None) -> Odds:
    command, state = checked(fight, line, player_of(fight.state, by))
    notes = ["The totals on the line are not used."] if command.roll or command.called else []
    command = less_totals(command)
    if isinstance(command, OnTheRecord):
        return Odds(write(command))
    actor = _actor(state, command)
    trial = try_out(state, command, actor)
    roll, made = _own_roll(trial.events, actor), _attack(trial.events, actor)
    earlier = takewhile(lambda event: event is not (roll or made), trial.events) if roll or made else ()
    on_the_way = [event for event in earlier if isinstance(event, SuccessRolled) and event.who == actor]
    notes += _own_notes(command, trial, actor, made)
    found = Odds(
        write(command),
        _chance(command, trial, roll) if roll else None,
        tuple(_chance(command, trial, each) for each in on_the_way),
        notes=tuple(notes),
        house=FrozenMap(house_rules(state)),
    )
    if player_of(state, by):
        return found
    for who in trial.declined:
        found = _noting(found, f"{who} can interrupt this, and is taken to decline.")
    if roll and roll.purpose in ("contest", "check") and (other := _opposing(trial.events, roll)):
        return but(found, contest=_contest(command, trial, roll, other))
    return _with_landings(found, command, trial, made) if made else found


def _noting(found: Odds, note: str) -> Odds:
    return but(found, notes=(*found.notes, note))


def _actor(state: State, command: Declaration) -> str:
    """Of a group, whoever rolls first."""
    if not isinstance(command, Together):
        return getattr(command, "who", "")
    group = [getattr(member, "who", "") for member in command.members]
    rolls = (event for event in try_out(state, command, "").events if isinstance(event, SuccessRolled))
    return next((roll.who for roll in rolls if roll.who in group and roll.purpose not in ROUTINE), group[0])


def _attack(events: Sequence[Event], actor: str) -> AttackMade | None:
    return next((event for event in events if isinstance(event, AttackMade) and event.who == actor), None)


def _own_roll(events: Sequence[Event], actor: str) -> SuccessRolled | None:
    """An attack's roll, or else the actor's first. One that waits on a roll for damage is no sure thing."""
    made = _attack(events, actor)
    course = course_of(events, actor)[events.index(made) :] if made else events
    sure = takewhile(lambda event: not isinstance(event, DiceRolled | HitLanded), course)
    own = [event for event in sure if isinstance(event, SuccessRolled) and event.who == actor]
    return min(own, key=lambda roll: roll.purpose in (*ROUTINE, "acrobatics"), default=None)


def _success(state: State, roll: SuccessRolled) -> Fraction:
    totals = [sum(faces) for faces in product(range(1, roll.sides + 1), repeat=roll.dice)]
    good = {total for total in totals if total <= roll.target}
    if (roll.dice, roll.sides) == (3, 6):
        good = {total for total in set(totals) if outcome_of(state, total, roll.target).endswith("success")}
    return Fraction(sum(total in good for total in totals), len(totals))


def _again(command: Declaration, trial: Trial, roll: SuccessRolled, fixed: Fixed) -> list[Event]:
    """The events from that roll on, had the dice been these."""
    events = try_out(trial.before, command, roll.who, fixed).events
    return events[next(at for at, event in enumerate(trial.events) if event is roll) :]


def _chance(command: Declaration, trial: Trial, roll: SuccessRolled) -> Chance:
    key = trial.key(roll)

    def outcome(total: int) -> Values:
        rolled = _again(command, trial, roll, ((key, total),))[0]
        assert isinstance(rolled, SuccessRolled)
        good, critical = rolled.succeeded, rolled.critical
        return Fraction(good), Fraction(good and critical), Fraction(critical and not good)

    return Chance(
        roll.who, roll.label, roll.base, roll.modifiers, roll.target, *weigh(trial.before, roll, outcome)
    )


def _opposing(events: Sequence[Event], roll: SuccessRolled) -> SuccessRolled | None:
    after = events.index(roll) + 1
    other = events[after] if after < len(events) else None
    opposes = isinstance(other, SuccessRolled) and other.purpose in ("contest", "check")
    return other if opposes and isinstance(other, SuccessRolled) and other.who != roll.who else None


def _contest(command: Declaration, trial: Trial, mine: SuccessRolled, theirs: SuccessRolled) -> Contest:
    my_key, their_key = trial.key(mine), trial.key(theirs)

    def wins(my_total: int, their_total: int) -> Values:
        first, second, *rest = _again(command, trial, mine, ((my_key, my_total), (their_key, their_total)))
        if rest and isinstance(rest[0], Feinted):
            return (Fraction(rest[0].penalty > 0),)
        assert isinstance(first, SuccessRolled)
        return (Fraction(not isinstance(second, SuccessRolled) or first.margin > second.margin),)

    (chance,) = weigh(
        trial.before, mine, lambda my_total: weigh(trial.before, theirs, lambda total: wins(my_total, total))
    )
    return Contest(theirs.who, theirs.label, theirs.target, chance)


def _own_notes(command: Declaration, trial: Trial, actor: str, made: AttackMade | None) -> Iterator[str]:
    if isinstance(command, Together):
        yield f"Only {actor} is counted, as the first of the group."
    if made is None:
        return
    actions = [frame for frame in trial.after.stack if isinstance(frame, Action) and frame.who == actor]
    later = any(isinstance(step, Strike) for action in actions for step in action.steps)
    if later or _attack(trial.events[trial.events.index(made) + 1 :], actor):
        yield "Only the first attack of this maneuver is counted."
    before = trial.events[: trial.events.index(made)]
    if any(isinstance(event, DiceRolled) and event.purpose == "hit-location" for event in before):
        yield f"The location is rolled first, and changes the target. This one is for the {made.location}."


def _with_landings(found: Odds, command: Declaration, trial: Trial, made: AttackMade) -> Odds:
    course = course_of(trial.events, made.who)
    met = any(isinstance(event, DefenseMade | HitLanded) for event in course[course.index(made) :])
    top = trial.after.stack[-1] if trial.after.stack else None
    asked = isinstance(top, Defending) and top.hit.attacker == made.who and len(course) == len(trial.events)
    if not met and not asked:
        return _noting(found, "Whether it lands turns on another attack, and is not counted.")
    attacking = Attacking(trial.before, command, made, injury=True)
    try:
        landings = list(_landings(attacking, course, made))
    except TooMuchWork:
        found = _noting(found, "It can wound in too many ways to count the injury.")
        attacking = Attacking(trial.before, command, made, injury=False)
        landings = [but(landing, injury=None) for landing in _landings(attacking, course, made)]
    if made.kind == "disarm":
        found = _noting(found, "A disarm that lands must still win a contest, which is not counted.")
    return but(found, landings=tuple(landings), exact=attacking.exact)


def _landings(attacking: Attacking, course: Sequence[Event], made: AttackMade) -> Iterator[Landing]:
    lands, injury = attacking.through(lambda state: Take(made.target))
    if attacking.asked is None:
        standing = next((event.defense for event in course if isinstance(event, DefenseMade)), None)
        rolls = (event for event in course if isinstance(event, SuccessRolled) and event.purpose == "defense")
        target = next((roll.target for roll in rolls), None)
        yield Landing(f"{standing} (standing answer)" if standing else "no defense", target, lands, injury)
        return
    for defense, target, second_chance in list(_defenses(attacking.asked)):
        words = write(but(defense, who="")) + (", then the best other" if second_chance else "")
        yield Landing(words, target, *attacking.through(_starting_with(defense)))
    yield Landing("take", None, lands, injury)


def _defenses(state: State) -> Iterator[tuple[ActiveDefense, int, bool]]:
    """Each legal defense, its target, and whether another may follow if it fails."""
    for command in candidates(state):
        # A Riposte is only a worse parry, as far as this blow goes.
        if not isinstance(command, ActiveDefense) or "riposte" in command.extras:
            continue
        try:
            trial = try_out(state, command, "")
        except (Refused, Ambiguous):
            continue
        top = trial.after.stack[-1] if trial.after.stack else None
        if roll := _own_roll(trial.events, command.who):
            yield command, roll.target, isinstance(top, Defending) and bool(top.tried)


def _starting_with(first: ActiveDefense) -> Answering:
    def answer(state: State) -> Declaration:
        frame = state.stack[-1]
        if not (isinstance(frame, Defending) and frame.tried):
            return first
        best = max(_defenses(state), key=lambda defense: defense[1], default=None)
        return best[0] if best else Take(first.who)

    return answer


def odds_lines(found: Odds) -> list[str]:
    """The odds as text, with figures down the left as in a ruling."""
    lines = [found.line]
    for chance in found.on_the_way:
        against = f"{chance.label} against {chance.target}, {_percent(chance.success)}"
        lines.append(f"First comes {against}. The rest is for when that succeeds.")
    lines += _roll_lines(found.roll, found.house) if found.roll else ["It has no success roll of its own."]
    if contest := found.contest:
        against = f"{contest.who} opposes with {contest.label} against {contest.target}"
        lines.append(f"{against}. The chance to win is {_percent(contest.wins)}.")
    if found.landings:
        lines += ["", *_landing_lines(found.landings, found.exact)]
    if found.house:
        lines.append(f"House rules in force: {in_a_line(found.house)}.")
    return [*lines, *found.notes]


def _roll_lines(roll: Chance, house: Mapping[str, str]) -> Iterator[str]:
    width = max((len(modifier.label) for modifier in roll.modifiers), default=0)
    yield f"{roll.base:>6}  {roll.label}"
    for modifier in roll.modifiers:
        mark = f" (house rule: {house[modifier.rule]})" if modifier.rule in house else ""
        yield f"{modifier.value:>+6}  {modifier.label:<{width}}    {modifier.rule}{mark}"
    yield (
        f"{roll.target:>6}  needed: success {_percent(roll.success)}, critical {_percent(roll.critical)},"
        f" critical failure {_percent(roll.critical_failure)}."
    )


def _landing_lines(landings: Sequence[Landing], exact: bool) -> Iterator[str]:
    wounds = any(landing.injury for landing in landings)
    width = max(len(text) for text in ("Answer", *(landing.answer for landing in landings)))
    yield f"{'Answer':<{width}}  Defense    Lands" + ("  Mean injury" if wounds else "")
    for landing in landings:
        target = "" if landing.target is None else landing.target
        injury = f"{'' if exact else 'about '}{float(landing.injury or 0):.1f} HP"
        row = f"{landing.answer:<{width}}  {target:>7}  {_percent(landing.lands):>7}"
        yield f"{row}  {injury:>11}" if wounds else row


def _percent(chance: Fraction) -> str:
    return "<0.1%" if 0 < chance < Fraction(1, 2000) else f"{float(chance):.1%}"

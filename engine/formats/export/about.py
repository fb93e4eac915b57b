"""One ruling as a fixture: the shortest script that can be found in which it comes out the same.

The search starts from a scene that is set by hand just before the ruling, and from ever earlier ones if
that will not do. Then it leaves out every line that it can.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from fightlog.engine.commands.base import Answer, ByFighter, OnTurn, Together, within
from fightlog.engine.commands.improvising import (
    Check,
    Finish,
    GmDamage,
    GmEffect,
    GmEndEffect,
    GmHeal,
    GmSet,
    Note,
)
from fightlog.engine.commands.quoting import quote
from fightlog.engine.commands.setup import Join, sheet_in
from fightlog.engine.errors import Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.formats.export import script
from fightlog.engine.formats.export.fixture import Unfaithful
from fightlog.engine.formats.export.rehearsal import Line, Rehearsal, Take, ruling_in
from fightlog.engine.formats.export.selection import Exported
from fightlog.engine.formats.scripts.script import Script
from fightlog.engine.history.drift import declared
from fightlog.engine.notation import write
from fightlog.engine.notation.tokens import is_blank
from fightlog.engine.rules.gm.value_paths import FIGHTER, ITEM, Address, Value, spelled
from fightlog.events.combat import HitAvoided, HitLanded, HoldTaken
from fightlog.events.copying import but
from fightlog.events.errors import FightlogError
from fightlog.events.rolls import SuccessRolled
from fightlog.events.setup import FighterJoined
from fightlog.events.store.entry import Entry
from fightlog.events.wounds import ConditionGained
from fightlog.projections.reports.live_story import subject_of
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline, throws_in

# Of `Rehearsal.work`, for each half of the search: about 10,000 lines decided.
MOST_WORK = 600_000

# What these left behind is set by hand.
_PLAY = (OnTurn, Answer, Check, Note, GmDamage, GmHeal, Finish)
# Setting one of these works back to the sheet, which the scene's own lines give.
_DERIVED = ("move", "dodge", "parry")
_OUTCOME = ("hp", "fp", "status", "posture", "stunned", "at")
# The totals that a written line is given, and the quoted text that they must not be sought in.
_DICE = re.compile(r'("(?:[^"\\]|\\.)*")| roll=[\d,]+')
_NAMING = ("who", "target", "attacker", "against", "foe", "victim")


def render(fight: Fight, about: int | str) -> Exported:
    timeline, entry = fight.timeline, _entry_of_play(fight, about)
    said = _lines(timeline, entry)
    if len(said) != 1:
        raise Invalid(f"#{entry.number} sets the fight up, and holds no ruling.")
    actors = {each.who for each in within(declared(entry)) if isinstance(each, ByFighter)}
    rehearsal = Rehearsal(said[0], entry.events, timeline.state_at(entry.number), actors)
    takes = next(filter(None, map(rehearsal.same, _scenes(timeline, entry, rehearsal))), None)
    if takes is None:
        raise Unfaithful(
            f"No script gives #{entry.number} as it was recorded. "
            "`fightlog verify` says if the rules have changed since."
        )
    most = rehearsal.work + MOST_WORK
    takes = _shortened(rehearsal, takes, most)
    lines = ["# The search reached its limit, so some of these lines may not be needed."] * (
        rehearsal.work >= most
    )
    lines += [take.written for take in takes]
    lines += _expectations(takes[-2].state if takes[1:] else State(), takes[-1], actors)
    _check_plays(lines, entry)
    heading = script.comment(f"#{entry.number} of a longer fight: {entry.line}")
    return Exported("".join(f"{line}\n" for line in (heading, *lines)))


def _entry_of_play(fight: Fight, about: int | str) -> Entry:
    """A dispute or an overruling stands for the entry that it is about."""
    entry = subject_of(fight.timeline, fight.entry(about))
    if entry.parent is None:
        raise Invalid(f"#{entry.number} is not an entry of play, so it holds no ruling.")
    return entry


def _lines(timeline: Timeline, entry: Entry) -> list[Line]:
    said = script.lines_of(entry, timeline.state_before(entry))
    return [Line(_DICE.sub(r"\1", text), tuple(throws_in(entry))) for text in said if not is_blank(text)]


def _scenes(timeline: Timeline, entry: Entry, rehearsal: Rehearsal) -> Iterator[list[Line]]:
    """Lines that may lead up to the entry, the fewest first. The last try is the whole fight so far."""
    path = [entry]
    while path[-1].parent:
        path.append(timeline.entry(path[-1].parent))
    path.reverse()
    setup = [each for each in path[:-1] if _sets_up(each)]

    def scene(spans: list[list[Entry]], cast: frozenset[str]) -> list[Line]:
        """Each span of play is led up to by hand. The last ends with the entry, which is left off."""
        lines: list[Line] = []
        done = 0
        for span in spans:
            state = timeline.state_before(span[0])
            for each in setup:
                if done < each.number < span[0].number:
                    lines += _setting(timeline, each, state, cast)
            lines += _edits(rehearsal.play(lines), state)
            lines += [line for each in span if each is not entry for line in _one_by_one(timeline, each)]
            done = span[-1].number
        return lines

    back = 1
    while back < len(path) and rehearsal.work < MOST_WORK:
        cut = _action_at(timeline, path, len(path) - back).start
        back = 2 * (len(path) - cut)
        recent, state = path[cut:], timeline.state_before(path[cut])
        yield scene([recent], _named(recent))
        if causes := _causes(timeline, path[:cut], state, _named([entry])):
            yield scene([*causes, recent], _named([*chain(*causes), *recent]))
        yield scene([recent], frozenset(state.fighters))
    yield [line for each in path[:-1] for line in _lines(timeline, each)]


def _action_at(timeline: Timeline, path: list[Entry], index: int) -> slice:
    """From the declaration that began it to the last answer."""
    start = end = index
    while timeline.state_before(path[start]).stack:
        start -= 1
    while end + 1 < len(path) and timeline.state_at(path[end].number).stack:
        end += 1
    return slice(start, end + 1)


def _causes(timeline: Timeline, path: list[Entry], state: State, cast: frozenset[str]) -> list[list[Entry]]:
    """The actions that left the cast with what cannot be set by hand, such as a torn muscle or a hold."""
    fighters = [state.fighters[name] for name in cast & state.fighters.keys()]
    wanted: set[object] = {(f.name, each) for f in fighters for each in f.conditions if each not in FIGHTER}
    wanted |= {hold for hold in state.holds if cast & {hold.holder, hold.victim}}
    actions: dict[int, list[Entry]] = {}
    for index in reversed(range(len(path))):
        events = path[index].events
        gave: set[object] = {(e.who, e.condition) for e in events if isinstance(e, ConditionGained)}
        gave |= {event.hold for event in events if isinstance(event, HoldTaken)}
        if gave & wanted:
            wanted -= gave
            action = _action_at(timeline, path, index)
            actions[action.start] = path[action]
    return [actions[start] for start in sorted(actions)]


def _sets_up(entry: Entry) -> bool:
    command = declared(entry)
    if isinstance(command, GmSet):
        return command.subject.rpartition(".")[2] in _DERIVED
    return not any(isinstance(each, _PLAY) for each in within(command))


def _named(entries: Sequence[Entry]) -> frozenset[str]:
    events = (event for entry in entries for event in ruling_in(entry.events, set()))
    return frozenset(str(getattr(event, field, "")) for event in events for field in _NAMING)


def _setting(timeline: Timeline, entry: Entry, state: State, cast: frozenset[str]) -> list[Line]:
    """What the entry set up for the cast. They join where they stand in that state."""
    command, about = declared(entry), _named([entry]) & state.fighters.keys()
    if isinstance(command, GmEffect | GmEndEffect):
        lasts = any(effect.name == command.name for effect in state.effects)
        if lasts and isinstance(command, GmEffect):
            targets = tuple(name for name in command.targets if name in cast or name not in state.fighters)
            return [Line(write(but(command, targets=targets, rounds=None)))] if targets else []
        return _lines(timeline, entry) if lasts else []
    if isinstance(command, Join) and not sheet_in(command):
        here = cast & about
        joined = [event for event in entry.events if isinstance(event, FighterJoined) and event.who in here]
        return [Line(write(_alone(command, each, state)), tuple(throws_in(entry))) for each in joined]
    if isinstance(command, Together):
        return [line for who, line in _members(entry, command) if who in cast]
    if isinstance(command, Join | ByFighter) and about and not about & cast:
        return []
    return _lines(timeline, entry)


def _alone(command: Join, joined: FighterJoined, state: State) -> Join:
    fighter = state.fighters[joined.who]
    side = joined.side if command.count else command.side
    return but(command, name=joined.who, side=side, count=None, at=fighter.at, facing=fighter.facing)


def _members(entry: Entry, group: Together) -> Iterator[tuple[str, Line]]:
    """A line for each of a group who acted, in their order, so that any can be left out."""
    members = {each.who: each for each in group.members if isinstance(each, ByFighter)}
    for who in dict.fromkeys(getattr(event, "who", "") for event in ruling_in(entry.events, set())):
        if who in members:
            alone = but(members[who], modifier=group.modifier, waive=group.waive, reason=group.reason)
            yield who, Line(write(alone), tuple(throws_in(entry)))


def _one_by_one(timeline: Timeline, entry: Entry) -> list[Line]:
    command = declared(entry)
    if isinstance(command, Together):
        return [line for _, line in _members(entry, command)]
    return _lines(timeline, entry)


def _edits(takes: list[Take], wanted: State) -> Iterator[Line]:
    """`gm set` lines for whatever differs."""
    state = takes[-1].state if takes else State()
    for address in _addresses(state):
        if address.path.set and (value := address.read(wanted)) != address.read(state):
            yield Line(f"gm set {quote(str(address))} {_word(value)}")


def _addresses(state: State) -> Iterator[Address]:
    for name, fighter in state.fighters.items():
        yield from (Address(field, name) for field in FIGHTER if field not in _DERIVED)
        # Those in hand come first, since a hand must be emptied before it is filled.
        for item in dict.fromkeys(state.items[id].name for id in (*fighter.held, *fighter.items)):
            yield from (Address(field, name, item) for field in ITEM if field not in _DERIVED)


def _word(value: Value) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else quote(spelled(value))


def _shortened(rehearsal: Rehearsal, takes: list[Take], most: int) -> list[Take]:
    """Leave out runs of lines, ever shorter, until no line can go or the work is spent."""
    run = len(takes) // 2
    while run:
        length = end = len(takes)
        while (end := min(end, len(takes) - 1)) > 0 and rehearsal.work < most:
            start = max(end - run, 0)
            shorter = rehearsal.same(take.line for take in (*takes[:start], *takes[end:-1]))
            if shorter and len(shorter) < len(takes):
                takes = shorter
            end = start
        run = min(run // 2, len(takes)) or int(len(takes) < length)
    return takes


def _expectations(before: State, take: Take, actors: set[str]) -> Iterator[str]:
    """A value is expected only where the ruling changed it."""
    if targets := [str(event.target) for event in take.events if isinstance(event, SuccessRolled)]:
        yield f"expect target {','.join(targets)}"
    changed = [
        each
        for each in _addresses(take.state)
        if each.who in before.fighters
        and each.field in (("state",) if each.item else _OUTCOME)
        and each.read(take.state) not in (each.read(before), None)
    ]
    yield from (f"expect {quote(str(each))} {_word(each.read(take.state))}" for each in changed)
    if take.state.pending or not changed:
        events = list(ruling_in(take.events, actors))
        told = [event for event in events if isinstance(event, HitAvoided | HitLanded)] or events[-1:]
        if told and not take.state.pending and not isinstance(told[0], SuccessRolled):
            yield f"expect event {type(told[0]).__name__}"
        else:
            yield f"expect pending {_word(take.state.pending)}"


def _check_plays(lines: list[str], entry: Entry) -> None:
    """As any script is played, and not as it was rehearsed."""
    played = Script(Fight())
    try:
        for line in lines:
            played.feed(line)
        played.finish()
    except FightlogError as error:
        raise Unfaithful(f"The script that was found for #{entry.number} stops at {error}") from None

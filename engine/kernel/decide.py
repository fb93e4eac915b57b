"""From a command to its events. Pure: the same state, command and dice give the same events."""

from contextlib import suppress
from typing import Any

from fightlog.engine.commands.base import Answer, ByFighter, Declaration, Maneuver, OnTurn, Together
from fightlog.engine.errors import Ambiguous, DiceNeeded
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Dice, Referee, WouldRoll
from fightlog.engine.kernel.stack import HANDLERS, TurnLost, attempt, carry_on, join_action, let_lapse
from fightlog.events.copying import but
from fightlog.events.shapes import Event
from fightlog.events.turns import ActionPaused, ActionResumed
from fightlog.projections.state import State

# What the GM adds to a group's line holds for each of it.
_SHARED = ("modifier", "waive", "reason", "turns")


def decide(state: State, command: Declaration, dice: Dice | None) -> tuple[list[Event], State]:
    """The events that the command leads to, and the state after them. Raises Refused or Ambiguous."""
    if isinstance(command, Together):
        return _each_in_turn(state, command, dice)
    r = Referee(state, command, dice, (lambda: check(state, command)) if dice else None)
    try:
        _run(r, command)
    except DiceNeeded as needed:
        needed.so_far = tuple(r.events)
        raise
    return r.events, r.state


def check(state: State, command: Declaration) -> None:
    """Raises what `decide` would, and never rolls."""
    with suppress(WouldRoll):
        decide(state, command, None)


def _each_in_turn(state: State, group: Together, dice: Dice | None) -> tuple[list[Event], State]:
    left = {member.who: member for member in group.members if isinstance(member, ByFighter)}
    events: list[Event] = []
    while left:
        up = _up_next(state, left, group)
        if events and not up:
            break
        # If nobody can start, the first one's refusal says why.
        member = left.pop(up[0] if up else next(iter(left)))
        shared: dict[str, Any] = {name: getattr(group, name) for name in _SHARED}
        try:
            more, state = decide(state, but(member, **shared), dice)
        except DiceNeeded as needed:
            needed.so_far = (*events, *needed.so_far)
            raise
        events += more
    return events, state


def _up_next(state: State, left: dict[str, ByFighter], group: Together) -> list[str]:
    """A group goes on for as long as one of it is next. Those who are out of the fight are skipped."""
    order = next(iter(left.values()))
    if isinstance(order, Answer):
        return [name for name in left if name == state.pending]
    if not isinstance(order, OnTurn):
        return [name for name in left if state.fighters[name].status == "fighting"]
    names = [name for whose in hooks.MAY_DECLARE.each(state) for name in whose(state, group)]
    return [name for name in (names[-1:] if isinstance(order, Maneuver) else names) if name in left]


def _run(r: Referee, command: Declaration) -> None:
    if isinstance(command, OnTurn) and not isinstance(command, Answer):
        let_lapse(r)
    paused = r.state.stack
    for opening in hooks.OPENING.each(r.state):
        opening(r, command)
    if paused:
        r.emit(ActionResumed())
        r.stack = list(paused)
    if isinstance(command, Answer) and not command.interrupts:
        join_action(r)
    attempt(r, getattr(command, "who", ""), lambda: _handle(r, command), strictly=True)
    r.waivers = command.waive
    carry_on(r)
    if paused and r.events[-1] == ActionPaused(paused):
        # An aside, such as a GM's edit, left the question standing.
        r.events = r.events[1:-1]
    for closing in hooks.CLOSING.each(r.state):
        closing(r)


def _handle(r: Referee, command: Declaration) -> None:
    try:
        for before in hooks.DECLARING.each(r.state):
            before(r, command)
        HANDLERS[type(command)](r, command)
        for after in hooks.DECLARED.each(r.state):
            after(r, command)
    except TurnLost:
        return
    except Ambiguous:
        r.settle()
        raise
